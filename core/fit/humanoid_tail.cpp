#include "fit/humanoid_tail.h"

#include <cmath>

#include "fit/limb_pairs.h"

namespace sinew {

std::optional<Branch> findHumanoidTail(const Figure& figure) {
  const Vec3 core = coreOf(figure);
  std::vector<Branch> branches = findBranches(figure, std::array{heartOf(figure)});
  std::vector<bool> paired(branches.size());
  for (const auto [left, right] : pairBranches(figure, branches, core, kUnitX)) paired[left] = paired[right] = true;
  const double height = figure.height();
  for (std::size_t i = 0; i < branches.size(); ++i) {
    Branch& branch = branches[i];
    if (paired[i]) continue;
    // It may have been found before the legs, and so have the lower trunk for its stem.
    while (branch.exit + 2 < branch.line.size() && figure.depthAt(branch.line[branch.exit]) > 0.06 * height)
      ++branch.exit;
    const Polyline line = branch.free();
    const Vec3 base = line.front();
    const double rise = (base.y - figure.floor()) / height;
    const bool fromTheRump = rise > 0.15 && rise < 0.62 && std::abs(base.x - core.x) < 0.04 * height && base.z < core.z;
    const bool trails = lengthOf(line) > 0.12 * height && pointAlong(line, 0.6).z < base.z - 0.04 * height;
    if (fromTheRump && trails && flatnessOf(figure, branch) < 2) return branch;
  }
  return std::nullopt;
}

}  // namespace sinew
