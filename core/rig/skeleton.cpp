#include "rig/skeleton.h"

#include <algorithm>

#include "base/error.h"
#include "base/limits.h"
#include "base/reach.h"

namespace sinew {

void validate(const Skeleton& skeleton) {
  checkLimit(skeleton.parents.size(), kLimits.joints, "joints");
  if (skeleton.positions.size() != skeleton.parents.size()) {
    throw Error(ErrorCode::BadInput, "The skeleton does not have one position for each joint.");
  }
  for (int j = 0; j < skeleton.size(); ++j) {
    if (skeleton.parents[j] < kNoJoint || skeleton.parents[j] >= j) {
      throw Error(ErrorCode::BadInput, "Joint {} has parent {}, but a parent must come before its child.", j,
                  skeleton.parents[j]);
    }
    if (!isFinite(skeleton.positions[j])) {
      throw Error(ErrorCode::BadInput, "The position of joint {} is not a number; export the rig again.", j);
    }
    checkReach(skeleton.positions[j]);
  }
}

void requireJoints(const Skeleton& skeleton) {
  validate(skeleton);
  if (skeleton.size() == 0) throw Error(ErrorCode::Unsupported, "The model has no skeleton; rig it first.");
}

std::vector<std::vector<int>> childrenOf(const Skeleton& skeleton) {
  std::vector<std::vector<int>> children(skeleton.size());
  for (int j = 0; j < skeleton.size(); ++j) {
    if (skeleton.parents[j] != kNoJoint) children[skeleton.parents[j]].push_back(j);
  }
  return children;
}

bool isWithin(const Skeleton& skeleton, int joint, int ancestor) {
  while (joint > ancestor) joint = skeleton.parents[joint];
  return joint == ancestor;
}

int commonAncestor(const Skeleton& skeleton, int a, int b) {
  while (a != b) {
    int& later = a > b ? a : b;
    later = skeleton.parents[later];
  }
  return a;
}

std::vector<int> pathBelow(const Skeleton& skeleton, int ancestor, int joint) {
  std::vector<int> path;
  for (; joint > ancestor; joint = skeleton.parents[joint]) path.push_back(joint);
  std::ranges::reverse(path);
  return path;
}

std::vector<Segment> bonesOf(const Skeleton& skeleton) {
  const std::vector<std::vector<int>> children = childrenOf(skeleton);
  std::vector<Segment> bones;
  bones.reserve(children.size());
  for (int j = 0; j < skeleton.size(); ++j) {
    Vec3 sum;
    for (const int child : children[j]) sum += skeleton.positions[child];
    const Vec3 start = skeleton.positions[j];
    bones.push_back({start, children[j].empty() ? start : sum / static_cast<double>(children[j].size())});
  }
  return bones;
}

std::vector<int> successorsOf(const Skeleton& before, const Skeleton& after, std::span<const int> sources) {
  requireJoints(before);
  requireJoints(after);
  const auto known = [&](int source) { return source >= kNoJoint && source < before.size(); };
  if (std::ssize(sources) != after.size() || !std::ranges::all_of(sources, known))
    throw Error(ErrorCode::BadInput, "The edited skeleton does not have one source for each joint.");
  std::vector<int> successors(before.size(), kNoJoint);
  for (int j = 0; j < after.size(); ++j) {
    if (sources[j] != kNoJoint) successors[sources[j]] = j;
  }
  return successors;
}

Skeleton toUpright(Skeleton skeleton, Frame frame) {
  for (Vec3& position : skeleton.positions) position = frame.toUpright(position);
  return skeleton;
}

}  // namespace sinew
