#pragma once

#include <cstdint>
#include <vector>

#include "rig/skeleton.h"

namespace sinew {

enum class ChainKind : std::uint8_t {
  Spine,
  Head,  ///< The neck too.
  Tail,
  Leg,
  Wing,
  Fin,  ///< Any other thing that sticks out and carries no weight: an ear, a feeler, a small arm.
};

/// Joints in a row, from the body outward.
struct MarkedChain {
  ChainKind kind = ChainKind::Spine;
  int side = 0;  ///< -1 left, +1 right, 0 middle.
  std::vector<int> joints;

  bool operator==(const MarkedChain&) const = default;
};

/// Reads any upright skeleton as a backbone with limbs, from topology and position alone. The spine comes first, from
/// the hips forward, and each left limb is followed by its right.
std::vector<MarkedChain> findChains(const Skeleton& upright);

}  // namespace sinew
