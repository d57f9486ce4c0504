#pragma once

#include <optional>

#include "base/bounds.h"
#include "base/frame.h"
#include "character/character.h"

namespace sinew {

/// How a model stands in the coordinates of its file.
struct Stance {
  Frame frame;
  double metresPerUnit = 1;
  /// The point of upright space that goes to the origin. Without it, that of the whole mesh, scenery and all.
  std::optional<Vec3> footing{};
};

/// Of a figure with these upright bounds. One that already stands over the origin keeps its horizontal place, since its
/// author chose that pivot, and so placing twice equals placing once.
Vec3 footingOf(const Bounds& bounds);

/// The character stood upright, in metres, facing +Z, centred over the origin and with its soles at 0.
/// Its normals, morphs, joints, anchors, springs and clips go with it.
Character standUpright(Character character, const Stance& stance);

}  // namespace sinew
