#pragma once

#include <optional>
#include <vector>

#include "voxel/volume.h"

namespace sinew {

/// A line through a point, from skin to skin.
struct Chord {
  Vec3 way;  ///< Of unit length.
  double length = 0;
  double middle = 0;  ///< How far along `way` that is from the point.
};

/// The chords through a point in the flesh that are square to `axis`, less any that run on into something else, as
/// from an arm into the flank that it lies against.
std::vector<Chord> chordsAcross(const Volume& flesh, Vec3 point, Vec3 axis);

/// For a point in the air: the nearest flesh in the plane square to `axis`, if any is within `reach`.
std::optional<Vec3> nearestFleshAcross(const Volume& flesh, Vec3 point, Vec3 axis, double reach);

}  // namespace sinew
