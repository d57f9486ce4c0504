#include "bind/drawn_bones.h"

#include <algorithm>
#include <cmath>

#include "bind/leaves.h"

namespace sinew {
namespace {

/// Siblings are a pair if their distances from their parent differ by less than this fraction.
constexpr double kPairTolerance = 0.002;

std::vector<bool> pairedJoints(const Skeleton& skeleton, const std::vector<std::vector<int>>& children) {
  std::vector<bool> paired(skeleton.size());
  for (int parent = 0; parent < skeleton.size(); ++parent) {
    const auto reach = [&](int child) { return distance(skeleton.positions[child], skeleton.positions[parent]); };
    for (const int child : children[parent]) {
      paired[child] = std::ranges::any_of(children[parent], [&](int other) {
        return skeleton.positions[other] != skeleton.positions[child] &&
               std::abs(reach(other) - reach(child)) < kPairTolerance * reach(child);
      });
    }
  }
  return paired;
}

/// Where the bone that follows `parentBone` ends, if no joint says.
Vec3 leafEnd(const Skin& skin, std::span<const Bone> bones, const Segment& parentBone) {
  // Solid cells reach up to a cell past the skin, and a bone should end beneath it.
  constexpr double kCellsShort = 1.5;
  constexpr double kWayThrough = 0.8;
  // A bone in a thin wing soon leaves the volume.
  constexpr double kLeastOfParent = 0.2;
  constexpr double kWayToTip = 0.3;
  constexpr double kSidewaysIfLonger = 1.5;
  const Vec3 start = parentBone.to;
  const Vec3 direction = normalized(start - parentBone.from);
  const double run =
      std::max(kWayThrough * skin.volume.runFrom(start, direction) - kCellsShort * skin.volume.grid.cellSize,
               kLeastOfParent * distance(start, parentBone.from));
  const std::optional<Vec3> tip = tipBeside(skin, bones, parentBone);
  return tip && distance(*tip, start) > kSidewaysIfLonger * run ? lerp(start, *tip, kWayToTip)
                                                                : start + direction * run;
}

}  // namespace

std::vector<DrawnBone> drawBones(const Skeleton& skeleton, std::span<const JointUse> uses, const Skin& skin) {
  std::vector<std::vector<int>> children = childrenOf(skeleton);
  for (std::vector<int>& some : children)
    std::erase_if(some, [&](int child) { return uses[child] == JointUse::Control; });
  const std::vector<bool> paired = pairedJoints(skeleton, children);
  const std::vector<Bone> plainBones = deformingBones(skeleton, uses);

  std::vector<DrawnBone> bones;
  for (const auto& [joint, plain] : plainBones) {
    const auto drawTo = [&](Vec3 end) {
      const Segment segment{plain.from, end};
      const double width = paired[joint] ? 2 * fleshRadius(skin.volume, segment, 0.25) : Bounds::kFar;
      bones.push_back({{joint, segment}, distance(plain.from, end) / width});
    };
    const auto pairs = std::ranges::count_if(children[joint], [&](int child) { return paired[child]; });
    const bool onlyPairs = pairs == std::ssize(children[joint]);
    if (!children[joint].empty() && (pairs == 0 || onlyPairs)) drawTo(plain.to);
    const int parent = skeleton.parents[joint];
    if (onlyPairs)
      drawTo(leafEnd(skin, plainBones, {skeleton.positions[parent == kNoJoint ? joint : parent], plain.from}));
    for (const int child : children[joint]) {
      if (pairs > 0 && !paired[child]) drawTo(skeleton.positions[child]);
    }
  }
  return bones;
}

}  // namespace sinew
