#include "bind/joint_uses.h"

#include <algorithm>
#include <cmath>

#include "base/scalar.h"
#include "base/triangle.h"
#include "bind/bones.h"
#include "bind/leaves.h"

namespace sinew {
namespace {

// Fractions of the body's height.
constexpr double kBelowTheFloor = 0.05;
constexpr double kLowestHips = 0.1;
// Fractions of its longest side.
constexpr double kSamePlace = 0.002;
constexpr double kClearOfTheSkin = 0.04;

/// Judged by the joints and not by the mesh's lowest point, which may be the tip of a sword.
bool standsBeneathLegs(const Skeleton& skeleton, Frame frame, double height, int root) {
  const auto rise = [&](int joint) { return frame.toUpright(skeleton.positions[joint] - skeleton.positions[root]).y; };
  // For each joint under the root, the height of the first joint off the floor on the way to it.
  std::vector<double> hips(skeleton.size());
  std::vector<bool> under(skeleton.size());
  under[root] = true;
  bool hasLegs = false;
  for (int joint = root + 1; joint < skeleton.size(); ++joint) {
    const int parent = skeleton.parents[joint];
    if (parent == kNoJoint || !under[parent]) continue;
    if (rise(joint) < -kBelowTheFloor * height) return false;
    under[joint] = true;
    hips[joint] = hips[parent] > kSamePlace * height ? hips[parent] : rise(joint);
    hasLegs = hasLegs || (hips[joint] > kLowestHips * height && rise(joint) < hips[joint] / 2);
  }
  return hasLegs;
}

void markFloorRoots(const Skeleton& skeleton, Frame frame, const Skin& skin, std::vector<JointUse>& uses) {
  const double height = std::abs(frame.toUpright(skin.bounds.size()).y);
  for (int j = 0; j < skeleton.size(); ++j) {
    const int parent = skeleton.parents[j];
    const bool atTheTop = parent == kNoJoint || uses[parent] == JointUse::FloorRoot;
    if (atTheTop && standsBeneathLegs(skeleton, frame, height, j)) uses[j] = JointUse::FloorRoot;
  }
}

/// Whether each joint is in the largest tree that is left when the floor roots are taken away.
std::vector<bool> bodyTree(const Skeleton& skeleton, const std::vector<JointUse>& uses) {
  std::vector<int> tops(skeleton.size());
  std::vector<int> sizes(skeleton.size());
  for (int j = 0; j < skeleton.size(); ++j) {
    const int parent = skeleton.parents[j];
    tops[j] = parent == kNoJoint || uses[parent] == JointUse::FloorRoot ? j : tops[parent];
    if (uses[j] != JointUse::FloorRoot) ++sizes[tops[j]];
  }
  const auto largest = std::ranges::max_element(sizes) - sizes.begin();
  std::vector<bool> inBody(skeleton.size());
  for (int j = 0; j < skeleton.size(); ++j) inBody[j] = tops[j] == largest;
  return inBody;
}

bool floatsClear(const Skin& skin, Vec3 point) {
  if (skin.volume.solidAt(point)) return false;
  const double squaredReach = square(kClearOfTheSkin * skin.size());
  const auto near = [&](const Triangle& t) {
    return squaredDistance(closestPoint(skin.proxy.mesh.cornersOf(t), point).position, point) < squaredReach;
  };
  return std::ranges::none_of(skin.proxy.mesh.triangles, near);
}

class ControlFinder {
 public:
  ControlFinder(const Skeleton& skeleton, const Skin& skin, std::vector<JointUse>& uses)
      : skeleton_(skeleton),
        skin_(skin),
        uses_(uses),
        children_(childrenOf(skeleton)),
        inBody_(bodyTree(skeleton, uses)) {}

  /// Children first, so that a joint which only groups controls is one too.
  void mark() {
    const auto isControl = [&](int joint) { return uses_[joint] == JointUse::Control; };
    const auto isIdle = [&](int joint) { return isControl(joint) || children_[joint].empty(); };
    const auto floats = [&](int joint) { return isControl(joint) || floatsClear(skin_, skeleton_.positions[joint]); };
    for (int j = skeleton_.size() - 1; j >= 0; --j) {
      const std::vector<int>& children = children_[j];
      if (uses_[j] != JointUse::Deforming || !std::ranges::all_of(children, isIdle) || !branchesOff(j)) continue;
      const bool onlyGroups = !children.empty() && std::ranges::all_of(children, isControl);
      const bool apart = !inBody_[j] && (onlyGroups || doublesABodyJoint(j));
      if (!apart && !(floats(j) && std::ranges::all_of(children, floats))) continue;
      uses_[j] = JointUse::Control;
      for (const int child : children) uses_[child] = JointUse::Control;
    }
  }

 private:
  /// The tip of a chain is judged with the joint above it.
  bool branchesOff(int joint) const {
    const int parent = skeleton_.parents[joint];
    if (parent != kNoJoint && children_[parent].size() > 1) return true;
    return !inBody_[joint] && (!children_[joint].empty() || parent == kNoJoint || uses_[parent] != JointUse::Deforming);
  }

  /// A foot that hangs from a control stands on a leaf of the body's tree, the end of the shin, and is no double.
  bool doublesABodyJoint(int joint) const {
    for (int other = 0; other < skeleton_.size(); ++other) {
      const bool same = distance(skeleton_.positions[other], skeleton_.positions[joint]) < kSamePlace * skin_.size();
      if (same && inBody_[other] && (!children_[other].empty() || children_[joint].empty())) return true;
    }
    return false;
  }

  const Skeleton& skeleton_;
  const Skin& skin_;
  std::vector<JointUse>& uses_;
  std::vector<std::vector<int>> children_;
  std::vector<bool> inBody_;
};

void markEndMarkers(const Skeleton& skeleton, const Skin& skin, std::vector<JointUse>& uses) {
  const std::vector<Bone> bones = deformingBones(skeleton, uses);
  for (const auto& [joint, segment] : bones) {
    const int parent = skeleton.parents[joint];
    if (parent == kNoJoint || uses[parent] != JointUse::Deforming || segment.from != segment.to) continue;
    const Segment parentBone{skeleton.positions[parent], segment.from};
    if (parentBone.from == parentBone.to || hasSkinBeyond(skin, bones, parentBone)) continue;
    if (!tipBeside(skin, bones, parentBone)) uses[joint] = JointUse::EndMarker;
  }
}

}  // namespace

std::vector<JointUse> findJointUses(const Skeleton& skeleton, Frame frame, const Skin& skin) {
  std::vector<JointUse> uses(skeleton.size(), JointUse::Deforming);
  markFloorRoots(skeleton, frame, skin, uses);
  // A skeleton that is mostly outside its mesh says nothing by where a joint is.
  const auto inside = std::ranges::count_if(skeleton.positions, [&](Vec3 at) { return skin.volume.solidAt(at); });
  if (3 * inside < skeleton.size()) return uses;
  ControlFinder(skeleton, skin, uses).mark();
  markEndMarkers(skeleton, skin, uses);
  return uses;
}

}  // namespace sinew
