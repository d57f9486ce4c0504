#include "anatomy/graft.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "base/bounds.h"
#include "base/scalar.h"

namespace sinew {
namespace {

constexpr int kMostJointsInAFoot = 3;
/// Of the skeleton's longest side. Toes and fingers are shorter.
constexpr double kShortestThigh = 0.06;

/// Of its bone. A leaf this near to a foot only marks the end of the shin.
constexpr double kSamePlace = 0.05;

/// Of a bone: a helper begins this near to it, and all that hangs from the helper stays this near to that.
constexpr double kHelperAside = 0.03;
constexpr double kHelperReach = 0.5;

/// How unlike a foot it is for a joint to be `offset` from a leaf whose own bone is `bone`; over 1 rules it out.
double oddnessOfFoot(Vec3 bone, Vec3 offset) {
  const double ratio = length(offset) / length(bone);
  return ratio < kSamePlace ? 0 : square(angleBetween(bone, offset) / degrees(100)) + square(std::log(ratio) / 1.6);
}

/// The gap, a small tree near the root, and a leaf that it could be the foot of; the nearest first.
std::vector<std::tuple<double, int, int>> likelyGrafts(const Skeleton& skeleton) {
  const std::vector<Vec3>& at = skeleton.positions;
  const std::vector<int>& parents = skeleton.parents;
  std::vector<int> sizes(skeleton.size(), 1);
  std::vector<double> runs(skeleton.size());
  for (int j = skeleton.size() - 1; j >= 0; --j) {
    if (parents[j] == kNoJoint) continue;
    sizes[parents[j]] += sizes[j];
    runs[parents[j]] = std::max(runs[parents[j]], runs[j] + distance(at[j], at[parents[j]]));
  }
  const double shortest = kShortestThigh * boundsOf(at).longestSide();
  std::vector<int> depths(skeleton.size());
  std::vector<int> feet;
  std::vector<int> leaves;
  for (int j = 0; j < skeleton.size(); ++j) {
    const int parent = parents[j];
    depths[j] = parent == kNoJoint ? 0 : depths[parent] + 1;
    if (depths[j] < 2 && sizes[j] <= kMostJointsInAFoot && (parent == kNoJoint || sizes[parent] > kMostJointsInAFoot))
      feet.push_back(j);
    if (depths[j] < 3 || sizes[j] > 1) continue;
    const Vec3 bone = at[j] - at[parent];
    const Vec3 before = at[parent] - at[parents[parent]];
    // A leg with toes has no room for another foot: its last bone turns sharply, and is the shorter.
    const bool toes = length(bone) < 0.7 * length(before) && angleBetween(before, bone) > degrees(35);
    if (length(bone) > shortest && !toes) leaves.push_back(j);
  }

  std::vector<std::tuple<double, int, int>> grafts;
  for (const int leaf : leaves) {
    const Vec3 bone = at[leaf] - at[parents[leaf]];
    for (const int foot : feet) {
      if (runs[foot] <= length(bone) && oddnessOfFoot(bone, at[foot] - at[leaf]) <= 1)
        grafts.emplace_back(distance(at[foot], at[leaf]), foot, leaf);
    }
  }
  std::ranges::sort(grafts);
  return grafts;
}

}  // namespace

Tetrapod GraftedSkeleton::inOriginal(Tetrapod roles) const {
  const auto restore = [&](int& joint) { joint = joint == kNoJoint ? kNoJoint : original[joint]; };
  restore(roles.pelvis);
  for (std::vector<int>* chain : {&roles.spine, &roles.neck, &roles.tail}) std::ranges::for_each(*chain, restore);
  for (const Side side : kSides) {
    for (Limb* limb : {&roles.arms[side], &roles.legs[side]}) {
      for (int* joint : {&limb->girdle, &limb->upper, &limb->lower, &limb->end, &limb->tip}) restore(*joint);
    }
  }
  return roles;
}

GraftedSkeleton withoutBoneHelpers(const Skeleton& skeleton) {
  const std::vector<Vec3>& at = skeleton.positions;
  const std::vector<std::vector<int>> children = childrenOf(skeleton);
  std::vector<double> runs(skeleton.size());
  for (int j = skeleton.size() - 1; j >= 0; --j) {
    for (const int child : children[j]) runs[j] = std::max(runs[j], runs[child] + distance(at[child], at[j]));
  }
  const auto helpsAlong = [&](int joint, int sibling) {
    const Segment bone{at[skeleton.parents[joint]], at[sibling]};
    const double size = distance(bone.from, bone.to);
    return skeleton.parents[skeleton.parents[joint]] != kNoJoint && distance(bone, at[joint]) < kHelperAside * size &&
           closestFraction(bone, at[joint]) < 0.9 && runs[joint] < kHelperReach * size;
  };
  GraftedSkeleton kept;
  std::vector<int> places(skeleton.size(), kNoJoint);
  for (int j = 0; j < skeleton.size(); ++j) {
    const int parent = skeleton.parents[j];
    const auto helps = [&](int sibling) { return helpsAlong(j, sibling); };
    if (parent != kNoJoint && (places[parent] == kNoJoint || std::ranges::any_of(children[parent], helps))) continue;
    places[j] = kept.skeleton.size();
    kept.original.push_back(j);
    kept.skeleton.parents.push_back(parent == kNoJoint ? kNoJoint : places[parent]);
    kept.skeleton.positions.push_back(at[j]);
  }
  return kept;
}

GraftedSkeleton graftFeet(const Skeleton& skeleton) {
  const std::vector<Vec3>& at = skeleton.positions;
  std::vector<int> parents = skeleton.parents;
  std::vector<bool> taken(skeleton.size());
  std::vector<std::pair<int, int>> feetAndLeaves;
  for (const auto& [gap, foot, leaf] : likelyGrafts(skeleton)) {
    if (taken[foot] || taken[leaf]) continue;
    taken[foot] = taken[leaf] = true;
    auto& [ownFoot, ownLeaf] = feetAndLeaves.emplace_back(foot, leaf);
    // Where two feet are both off to one side, the nearest to a leg is the other leg's.
    for (auto& [otherFoot, otherLeaf] : feetAndLeaves) {
      if (dot(at[ownFoot] - at[otherFoot], at[ownLeaf] - at[otherLeaf]) < 0) std::swap(ownFoot, otherFoot);
    }
  }
  for (const auto& [foot, leaf] : feetAndLeaves) {
    const bool marker = distance(at[foot], at[leaf]) < kSamePlace * distance(at[leaf], at[skeleton.parents[leaf]]);
    parents[foot] = marker ? skeleton.parents[leaf] : leaf;
  }

  GraftedSkeleton grafted;
  std::vector<int> places(skeleton.size(), kNoJoint);
  while (std::ssize(grafted.original) < skeleton.size()) {
    for (int j = 0; j < skeleton.size(); ++j) {
      if (places[j] != kNoJoint || (parents[j] != kNoJoint && places[parents[j]] == kNoJoint)) continue;
      places[j] = grafted.skeleton.size();
      grafted.original.push_back(j);
      grafted.skeleton.parents.push_back(parents[j] == kNoJoint ? kNoJoint : places[parents[j]]);
      grafted.skeleton.positions.push_back(at[j]);
    }
  }
  return grafted;
}

}  // namespace sinew
