#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "voxel/volume.h"

namespace sinew {

/// For each cell of a grid, a path's cost in tenths of a cell.
using DistanceField = std::vector<std::uint32_t>;

constexpr std::uint32_t kUnreached = UINT32_MAX;

/// Shortest paths through solid cells from the nearest of `seeds`.
DistanceField distancesFrom(const Volume& volume, std::span<const CellIndex> seeds);

/// How far each solid cell lies beneath the outermost ones.
DistanceField depthsOf(const Volume& volume);

}  // namespace sinew
