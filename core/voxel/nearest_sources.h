#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "voxel/volume.h"

namespace sinew {

/// A source and the cost of its shortest path to some cell. They order by cost, then by source.
class Reach {
 public:
  static constexpr std::uint32_t kSourceBits = 11;
  /// A longer path counts as none. It is 400 times across the largest grid.
  static constexpr std::uint32_t kLargestCost = (UINT32_MAX >> kSourceBits) - 1;

  /// No path; it orders last.
  constexpr Reach() = default;
  constexpr Reach(std::uint32_t cost, int source) : packed_(cost << kSourceBits | static_cast<std::uint32_t>(source)) {}

  constexpr bool exists() const { return packed_ != UINT32_MAX; }
  constexpr std::uint32_t cost() const { return packed_ >> kSourceBits; }
  constexpr int source() const { return static_cast<int>(packed_ & ((1U << kSourceBits) - 1)); }
  constexpr auto operator<=>(const Reach&) const = default;

 private:
  std::uint32_t packed_ = UINT32_MAX;
};

/// For every solid cell, the four sources with the shortest paths to it through solid cells.
///
/// One search with Dial's bucket queue serves all sources. A source that is not among a cell's four cannot be among
/// the four of any cell whose path passes through it, so it stops there. The result equals a full search from each
/// source, and its cost does not grow with their number.
class NearestSources {
 public:
  using Nearest = std::array<Reach, 4>;

  /// `seeds` lists, for each source, the solid cells at distance 0 from it.
  NearestSources(const Volume& volume, std::span<const std::vector<CellIndex>> seeds);

  /// Nearest first. Nothing reaches an exterior cell.
  Nearest at(CellIndex cell) const { return slots_[cell] < 0 ? Nearest{} : nearest_[slots_[cell]]; }

  /// How many times a source's path to a cell was made final, and how many were queued after the seeds.
  std::size_t settled() const { return settled_; }
  std::size_t pushes() const { return pushes_; }

 private:
  std::vector<std::int32_t> slots_;  ///< For each cell of the grid, its place in `nearest_`, or -1.
  std::vector<Nearest> nearest_;
  std::size_t settled_ = 0;
  std::size_t pushes_ = 0;
};

}  // namespace sinew
