#pragma once

#include <array>
#include <vector>

#include "anatomy/tetrapod.h"
#include "rig/skeleton.h"

namespace sinew {

/// Joints in a row, from the child of a fork out to the farthest end beyond it.
using JointRow = std::vector<int>;

/// Two chains of one fork that are alike enough to be a left and a right.
struct ChainPair {
  int fork = kNoJoint;
  std::array<JointRow, 2> chains;
  Vec3 base;         ///< Between their first joints.
  Vec3 tip;          ///< Between their last joints.
  double reach = 0;  ///< From a first joint to its last, in a straight line.
};

/// The pairs of at least three joints a chain; only the longest, if there are very many.
std::vector<ChainPair> findChainPairs(const Skeleton& skeleton, const std::vector<std::vector<int>>& children);

/// Chooses the hip, knee and ankle of a chain.
Limb readLeg(const Skeleton& skeleton, const JointRow& chain, Vec3 up);

/// Chooses the shoulder, elbow and wrist of a chain. `middle` lies between it and the other arm, and `hipWidth` is
/// the distance between the body's hip joints.
Limb readArm(const Skeleton& skeleton, const std::vector<std::vector<int>>& children, const JointRow& chain,
             Vec3 middle, double hipWidth);

/// The longest row of joints that leaves the pelvis or the hips backward along the mirror plane; or none.
JointRow findTail(const Skeleton& skeleton, const std::vector<std::vector<int>>& children, const Tetrapod& roles);

}  // namespace sinew
