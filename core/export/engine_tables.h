#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "anatomy/anatomy.h"

namespace sinew {

enum class Engine : std::uint8_t { Unreal, UnrealThroughGltf, Mixamo, Godot };

/// A joint of an engine's own figure at rest, in upright space and metres.
struct EngineJoint {
  std::string name;
  int parent = kNoJoint;
  int next = kNoJoint;    ///< The child that its bone runs to.
  int leader = kNoJoint;  ///< For an IK target and the like: the joint that it is always at.
  Role role;
  Vec3 position;
  Quat axes;
};

/// Parents and leaders come first.
std::vector<EngineJoint> jointsOf(Engine engine);

}  // namespace sinew
