#pragma once

#include <span>
#include <vector>

#include "base/polyline.h"
#include "fit/voxel_body.h"

namespace sinew {

/// For every cell of a figure, the next one on its way to some seeds. The ways keep to the middle of limbs.
class Routes {
 public:
  /// Cells are known by their places in `voxels.cells`.
  Routes(const VoxelBody& voxels, std::span<const int> seeds);

  /// From a seed out to `cell`.
  std::vector<int> to(int cell) const;

 private:
  std::vector<int> next_;
};

/// Something that sticks out of a figure: a limb, an ear, a toe.
struct Branch {
  static constexpr int kNone = -1;

  Polyline line;           ///< All the way from the seeds to its tip.
  int parent = kNone;      ///< The earlier branch that it sticks out of; kNone for the flesh around the seeds.
  std::size_t exit = 0;    ///< The place in `line` where it leaves that flesh.
  double prominence = 0;   ///< How far it sticks out.
  std::vector<int> cells;  ///< Those that are nearer to it than to any other, beyond the flesh that it leaves.
  std::size_t bulk = 0;    ///< How many those are, with the cells of the lesser branches on it.

  Vec3 tip() const { return line.back(); }
  Polyline free() const { return stretchOf(line, exit, line.size() - 1); }
};

/// Grows centre lines from the seeds, each to the cell that is farthest outside the flesh around those so far, until
/// nothing sticks out by much. The most prominent come first.
std::vector<Branch> findBranches(const VoxelBody& voxels, std::span<const int> seeds);

/// The cells' centres, with the grid's steps smoothed away.
Polyline lineThrough(const VoxelBody& voxels, std::span<const int> cells);

/// The place in `voxels.cells` of a deep cell near the middle of its bulk.
int heartOf(const VoxelBody& voxels);

/// How many times wider than thick a branch is: about 1 for a leg, and several for a wing or a cape.
double flatnessOf(const VoxelBody& voxels, const Branch& branch);

}  // namespace sinew
