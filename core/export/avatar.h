#pragma once

#include <string>
#include <vector>

#include "character/character.h"
#include "export/spring_bones.h"

namespace sinew {

struct HumanBone {
  std::string name;  ///< As Godot's humanoid profile has it, such as LeftUpperArm. VRM's begins in lower case.
  int joint = 0;
};

/// Of a humanoid. Other joints may lie between them.
std::vector<HumanBone> humanBonesOf(const Rig& rig);

struct AvatarForm {
  int version = 1;        ///< Version 0 faces -Z, and its joints have the axes of model space.
  bool upgrades = false;  ///< From version 0. It gets those axes too, and the thumbs and feet of version 1's T.
  bool ownPose = false;   ///< It came as an avatar, so its pose is kept as long as its arms are held out.
  bool face = true;       ///< See `rigFace`.
};

/// A humanoid as VRM wants it.
struct Avatar {
  /// Upright on the floor, in a T, with axes for its joints, and with no poses, anchors or springs.
  Character character;
  std::vector<HumanBone> bones;
  SpringBones springs;
  std::vector<Quat> ownAxes;  ///< Those that its joints would have, had they not been made plain.
};

/// Refuses a character that is not a skinned humanoid with a head.
Avatar asAvatar(Character character, const AvatarForm& form = {});

}  // namespace sinew
