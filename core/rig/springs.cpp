#include "rig/springs.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/limits.h"
#include "base/reach.h"

namespace sinew {
namespace {

bool isUpTo(double value, double most) { return value >= 0 && value <= most; }
bool inReach(Vec3 point) { return isUpTo(length(point), kFarthest); }

bool isSound(const SpringJoint& spring) {
  return isUpTo(spring.frequency, 1e4) && isUpTo(spring.damping, 1e4) && isUpTo(spring.gravity, 1) &&
         isUpTo(spring.radius, kFarthest);
}

void validate(const SpringChain& chain, const Skeleton& skeleton, std::size_t colliderCount, std::vector<bool>& taken) {
  int above = kNoJoint;
  for (const SpringJoint& spring : chain.joints) {
    const int joint = spring.joint;
    if (joint < 0 || joint >= skeleton.size() || taken[joint] || !isWithin(skeleton, joint, above))
      throw Error(ErrorCode::BadInput, "A spring chain has a joint that is missing, out of order or in another chain.");
    taken[above = joint] = true;
  }
  const auto known = [&](int collider) { return collider >= 0 && std::cmp_less(collider, colliderCount); };
  if (chain.joints.empty() || !std::ranges::all_of(chain.colliders, known))
    throw Error(ErrorCode::BadInput, "A spring chain has no joints, or names a collider that is not there.");
  if (!std::ranges::all_of(chain.joints, isSound) || !inReach(chain.tip) || !isUpTo(length(chain.sag), 1.001))
    throw Error(ErrorCode::BadInput, "A spring chain has a number outside its range.");
}

SpringChain carried(const SpringChain& chain, const Skeleton& before, const Skeleton& after,
                    std::span<const int> successors) {
  SpringChain kept{chain.name, {}, chain.tip, {}, chain.sag};
  for (SpringJoint spring : chain.joints) {
    const Vec3 was = before.positions[spring.joint];
    spring.joint = successors[spring.joint];
    if (spring.joint == kNoJoint) continue;
    if (!kept.joints.empty() && !isWithin(after, spring.joint, kept.joints.back().joint)) {
      kept.tip = was;
      break;
    }
    kept.joints.push_back(spring);
    kept.tip = chain.tip + (after.positions[spring.joint] - was);
  }
  return kept;
}

}  // namespace

void validate(const Springs& springs, const Skeleton& skeleton) {
  checkLimit(springs.colliders.size(), kLimits.joints, "colliders");
  for (const auto& [joint, from, to, radius] : springs.colliders) {
    if (joint < 0 || joint >= skeleton.size() || !inReach(from) || !inReach(to) || !isUpTo(radius, kFarthest))
      throw Error(ErrorCode::BadInput, "A collider is on a joint that is missing, or has a number outside its range.");
  }
  std::vector<bool> taken(skeleton.size());
  for (const SpringChain& chain : springs.chains) validate(chain, skeleton, springs.colliders.size(), taken);
}

std::vector<bool> swingingJoints(const Springs& springs, int jointCount) {
  std::vector<bool> swinging(jointCount);
  for (const SpringChain& chain : springs.chains) {
    for (const SpringJoint& spring : chain.joints) swinging[spring.joint] = true;
  }
  return swinging;
}

Springs carrySprings(const Springs& springs, const Skeleton& before, const Skeleton& after,
                     std::span<const int> sources) {
  validate(springs, before);
  const std::vector<int> successors = successorsOf(before, after, sources);
  Springs kept;
  std::vector<int> places;
  for (Collider collider : springs.colliders) {
    collider.joint = successors[collider.joint];
    places.push_back(collider.joint == kNoJoint ? -1 : static_cast<int>(kept.colliders.size()));
    if (collider.joint != kNoJoint) kept.colliders.push_back(collider);
  }
  for (const SpringChain& chain : springs.chains) {
    SpringChain left = carried(chain, before, after, successors);
    for (const int collider : chain.colliders) {
      if (places[collider] >= 0) left.colliders.push_back(places[collider]);
    }
    if (!left.joints.empty()) kept.chains.push_back(std::move(left));
  }
  return kept;
}

}  // namespace sinew
