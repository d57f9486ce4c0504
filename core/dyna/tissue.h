#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "character/character.h"
#include "rig/anchor.h"
#include "rig/clip.h"

namespace sinew {

/// How one anchor's tissue moves through a clip. Before skinning, each vertex moves by its share of the offset.
struct TissueMotion {
  std::vector<std::uint32_t> vertices;  ///< Rising.
  std::vector<float> shares;            ///< From 0 to 1, one for each of `vertices`.
  int ticksPerSecond = 0;
  std::vector<Vec3> offsets;  ///< At each tick from the clip's start to just past its end.
};

/// Whether there is any skin for it to move.
bool reachesSkin(const Body& body, const Anchor& anchor);

/// Simulates what `anchors` declare, and nothing else. A clip that loops has already been playing for a while.
std::vector<TissueMotion> simulateTissue(const Body& body, std::span<const Anchor> anchors, const Clip& clip);

}  // namespace sinew
