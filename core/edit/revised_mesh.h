#pragma once

#include "character/placement.h"

namespace sinew {

/// How a model was brought from its file's coordinates: by this stance, with one point of the file going to another.
struct Filing {
  Stance stance;
  Vec3 filed;
  Vec3 placed;
};

struct RevisedMesh {
  Character character;
  Filing filing;
  bool matches = false;  ///< Whether most of it lies on the old surface.
};

/// Lays a revised model over the one that it replaces: either just as that was placed, which is right whatever was
/// added or cut away, or stood up by `found`, for one that was saved with other axes or another origin.
RevisedMesh layOver(const Character& revised, const Stance& found, const Body& old, const Filing& filing);

}  // namespace sinew
