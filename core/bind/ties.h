#pragma once

#include <vector>

#include "bind/diffusion.h"

namespace sinew {

/// Holds a node of a loose piece to the nearest place on a larger one: a shirt to the skin, a buckle to its belt.
struct Tie {
  std::uint32_t node = 0;
  Barycentric host;
  double conductance = 0;  ///< As an Edge's. It grows as the gap closes.
};

std::vector<Tie> findTies(const Skin& skin);

/// The terms, and the heat that each tie brings from its host. Ties work one way, so a buckle stiffens no belly.
std::vector<SourceTerm> withTies(std::vector<SourceTerm> terms, std::span<const Tie> ties,
                                 std::span<const TopWeights> heats);

}  // namespace sinew
