#include "rig/graft.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/bounds.h"
#include "base/scalar.h"

namespace sinew {
namespace {

constexpr int kMostJointsInAFoot = 3;
/// Of the skeleton's longest side. Toes and fingers are shorter.
constexpr double kShortestThigh = 0.06;

/// How unlike a foot it is for a joint to be `offset` from a leaf whose own bone is `bone`; over 1 rules it out.
double oddnessOfFoot(Vec3 bone, Vec3 offset) {
  const double ratio = length(offset) / length(bone);
  return ratio < 0.05 ? 0 : square(angleBetween(bone, offset) / degrees(100)) + square(std::log(ratio) / 1.6);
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

GraftedSkeleton graftFeet(const Skeleton& skeleton) {
  const std::vector<Vec3>& at = skeleton.positions;
  std::vector<int> sizes(skeleton.size(), 1);
  for (int j = skeleton.size() - 1; j >= 0; --j) {
    if (skeleton.parents[j] != kNoJoint) sizes[skeleton.parents[j]] += sizes[j];
  }
  const auto depthUnder = [&](int joint, int most) { return std::ssize(pathBelow(skeleton, kNoJoint, joint)) <= most; };
  std::vector<int> loose;
  for (int j = 0; j < skeleton.size(); ++j) {
    const int parent = skeleton.parents[j];
    if (sizes[j] <= kMostJointsInAFoot && (parent == kNoJoint || sizes[parent] > kMostJointsInAFoot) &&
        depthUnder(j, 2))
      loose.push_back(j);
  }

  std::vector<int> parents = skeleton.parents;
  const double shortest = kShortestThigh * boundsOf(at).longestSide();
  for (int leaf = 0; leaf < skeleton.size() && !loose.empty(); ++leaf) {
    if (sizes[leaf] > 1 || depthUnder(leaf, 3)) continue;
    const Vec3 bone = at[leaf] - at[parents[leaf]];
    if (length(bone) <= shortest) continue;
    const auto oddness = [&](int joint) {
      const auto reachesFar = [&](int j) {
        return isWithin(skeleton, j, joint) && distance(at[j], at[joint]) > length(bone);
      };
      return std::ranges::any_of(std::views::iota(joint, skeleton.size()), reachesFar)
                 ? Bounds::kFar
                 : oddnessOfFoot(bone, at[joint] - at[leaf]);
    };
    const auto foot = std::ranges::min_element(
        loose, {}, [&](int j) { return oddness(j) > 1 ? Bounds::kFar : distance(at[j], at[leaf]); });
    // A whole leg of its own has no room for another foot: its last bone turns sharply, and is the shorter.
    const Vec3 before = at[parents[leaf]] - at[parents[parents[leaf]]];
    const bool isToes = length(bone) < 0.7 * length(before) && angleBetween(before, bone) > degrees(35);
    if (oddness(*foot) > 1 || isToes) continue;
    // A leaf in the same place only marks the end of the shin.
    parents[*foot] = oddness(*foot) == 0 ? parents[leaf] : leaf;
    loose.erase(foot);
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
