#pragma once

#include <span>
#include <vector>

#include "fit/sightings.h"
#include "voxel/volume.h"

namespace sinew {

/// Refined landmarks, and how far from right each is expected to be, as a share of the figure's size.
struct Landmarks {
  std::vector<Vec3> places;
  std::vector<double> errors;
};

/// From the spread of each sighting, how far refining had to move it, and whether it then lies in the flesh.
Landmarks judged(std::vector<Vec3> refined, const Sightings& sightings, const Volume& flesh, double size);

/// For each joint, from 0 to 1: a half where the landmark that it is at is expected to be off by `doubtfulError`.
/// Joints that are at none were traced from the mesh, and have 1.
std::vector<double> confidenceAt(std::span<const Vec3> joints, const Landmarks& landmarks, double doubtfulError);

}  // namespace sinew
