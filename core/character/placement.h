#pragma once

#include "base/frame.h"
#include "character/character.h"

namespace sinew {

/// How a model stands in the coordinates of its file.
struct Stance {
  Frame frame;
  double metresPerUnit = 1;
};

/// The character stood upright, in metres, facing +Z, centred over the origin and with its soles at 0.
/// Its normals, morphs, joints, anchors and clips go with it.
Character standUpright(Character character, const Stance& stance);

}  // namespace sinew
