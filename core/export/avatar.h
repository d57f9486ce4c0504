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

/// A humanoid as VRM 1.0 wants it.
struct Avatar {
  /// Upright on the floor, in a T, with axes for its joints, and with no poses, anchors or springs.
  Character character;
  std::vector<HumanBone> bones;
  SpringBones springs;
};

/// Refuses a character that is not a skinned humanoid with a head.
Avatar asAvatar(Character character);

}  // namespace sinew
