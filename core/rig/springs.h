#pragma once

#include <span>
#include <string>
#include <vector>

#include "rig/skeleton.h"

namespace sinew {

/// A capsule that rides on a joint. At bind, in model space and metres.
struct Collider {
  int joint = 0;
  Vec3 from;
  Vec3 to;
  double radius = 0;

  bool operator==(const Collider&) const = default;
};

/// How one bone of a chain swings. None of it depends on the bone's length or on a frame rate.
struct SpringJoint {
  int joint = 0;
  double frequency = 0;  ///< Hertz, at which it would ring if it were not damped.
  double damping = 0;    ///< The share of its speed that it loses, per second.
  double gravity = 0;    ///< From 0, where it keeps its angle to its parent, to 1, where it keeps that to the floor.
  double radius = 0;     ///< Metres that it keeps clear of colliders.

  bool operator==(const SpringJoint&) const = default;
};

/// Bones in a row that swing on top of any animation.
struct SpringChain {
  std::string name;                 ///< The chains of one skirt or cape share it.
  std::vector<SpringJoint> joints;  ///< At least one, each beneath the one before.
  Vec3 tip;                         ///< Where the last bone ends, at bind.
  std::vector<int> colliders{};
  /// The way that gravity pulls it out of its modelled shape, as a VRM's does. Zero for one that is modelled as it
  /// hangs.
  Vec3 sag{};

  /// Where a bone of it ends.
  Vec3 tailOf(const Skeleton& skeleton, std::size_t bone) const {
    return bone + 1 < joints.size() ? skeleton.positions[joints[bone + 1].joint] : tip;
  }

  bool operator==(const SpringChain&) const = default;
};

struct Springs {
  std::vector<SpringChain> chains;
  std::vector<Collider> colliders;

  bool operator==(const Springs&) const = default;
};

/// Refuses a joint that is missing, out of order or in two chains, and a number outside its range.
void validate(const Springs& springs, const Skeleton& skeleton);

/// For each joint, whether it is in a chain.
std::vector<bool> swingingJoints(const Springs& springs, int jointCount);

/// For an edited skeleton. `sources` has the joint that each of its own was, or kNoJoint. A chain goes without the
/// joints that are gone, ends where one no longer hangs from it, and takes its tip along with its last joint.
Springs carrySprings(const Springs& springs, const Skeleton& before, const Skeleton& after,
                     std::span<const int> sources);

}  // namespace sinew
