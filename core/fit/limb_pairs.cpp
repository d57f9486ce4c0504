#include "fit/limb_pairs.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace sinew {
namespace {

/// In lengths of the longer branch.
constexpr double kWorstMismatch = 0.45;
constexpr double kTipWeight = 0.3;

Vec3 mirrored(Vec3 point, Vec3 core, Vec3 left) { return point - left * (2 * dot(point - core, left)); }

}  // namespace

std::vector<BranchPair> pairBranches(const VoxelBody& voxels, std::span<const Branch> branches, Vec3 core, Vec3 left) {
  std::vector<std::tuple<double, int, int>> candidates;
  for (int a = 0; a < std::ssize(branches); ++a) {
    for (int b = 0; b < std::ssize(branches); ++b) {
      const Branch& first = branches[a];
      const Branch& second = branches[b];
      const auto aside = [&](const Branch& branch) { return dot(pointAlong(branch.free(), 0.7) - core, left); };
      if (aside(first) < voxels.cellSize() || aside(second) > -voxels.cellSize()) continue;
      // Whichever was found first took the stem that they share, so both are measured from their tips.
      const double reach = std::min(lengthOf(first.free()), lengthOf(second.free()));
      const auto base = [&](const Branch& branch) {
        return pointAlong(branch.line, 1 - reach / lengthOf(branch.line));
      };
      const double mismatch = distance(mirrored(base(first), core, left), base(second)) +
                              kTipWeight * distance(mirrored(first.tip(), core, left), second.tip()) +
                              kTipWeight * std::abs(lengthOf(first.line) - lengthOf(second.line));
      if (mismatch < kWorstMismatch * reach + voxels.cellSize()) candidates.emplace_back(mismatch / reach, a, b);
    }
  }
  std::ranges::sort(candidates);
  std::vector<bool> taken(branches.size());
  std::vector<BranchPair> pairs;
  for (const auto& [mismatch, a, b] : candidates) {
    if (taken[a] || taken[b]) continue;
    taken[a] = taken[b] = true;
    pairs.push_back({a, b});
  }
  std::ranges::sort(pairs, {}, [](BranchPair pair) { return std::min(pair[0], pair[1]); });
  return pairs;
}

double symmetryOf(const VoxelBody& voxels, Vec3 core, Vec3 left) {
  double all = 0;
  double kept = 0;
  for (const SolidCell& cell : voxels.cells) {
    all += cell.depth;
    if (voxels.volume.solidAt(mirrored(cell.centre, core, left))) kept += cell.depth;
  }
  return kept / all;
}

}  // namespace sinew
