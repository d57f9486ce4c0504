#pragma once

#include <array>
#include <span>
#include <vector>

#include "fit/centre_lines.h"

namespace sinew {

/// Two branches, by their places, of which the first is the farther along `left`.
using BranchPair = std::array<int, 2>;

/// Matches branches that start at mirrored places and are about as long. Their tips need not mirror, as legs in
/// mid-stride do not. The mirror plane passes through `core`, square to `left`.
std::vector<BranchPair> pairBranches(const VoxelBody& voxels, std::span<const Branch> branches, Vec3 core, Vec3 left);

/// The share of the figure that is still inside it when mirrored, with deep cells counting for more.
double symmetryOf(const VoxelBody& voxels, Vec3 core, Vec3 left);

}  // namespace sinew
