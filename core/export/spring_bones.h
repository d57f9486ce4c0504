#pragma once

// VRM's springs take one step a frame, and so change with the frame rate. These match Sinew's at 60 frames a second.

#include <string>
#include <vector>

#include "character/character.h"

namespace sinew {

/// The fields of a joint of VRMC_springBone.
struct SpringBone {
  int joint = 0;
  double stiffness = 0;
  double dragForce = 0;
  double gravityPower = 0;
  double hitRadius = 0;
};

struct SpringBoneChain {
  std::string name;
  std::vector<SpringBone> bones;
  Vec3 tip;               ///< At bind, in model space.
  int tail = kNoJoint;    ///< The joint there, unless version 0 puts its own there.
  int centre = kNoJoint;  ///< The root above them, whose own travel is not to shake them.
  Vec3 gravityDir;
  std::vector<int> colliders{};
};

struct SpringBones {
  std::vector<SpringBoneChain> chains;
  std::vector<Collider> colliders;
};

/// Takes the character's springs out of it, and puts two joints in place of each anchor that can move. It must be
/// upright, with axes for its joints and no poses. Each collider is given in its joint's own space.
///
/// Version 0 has only spheres to collide with, and adds a bone of its own beyond a chain's leaf.
SpringBones hangSpringBones(Character& character, int version);

/// A VRM's own, whose colliders are in model space. A joint that is in two chains swings in the first.
Springs springsOf(const SpringBones& avatars, const Skeleton& skeleton);

}  // namespace sinew
