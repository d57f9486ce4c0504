#pragma once

#include <array>
#include <optional>

#include "base/vec3.h"
#include "rig/skeleton.h"

namespace sinew {

struct SideLandmarks {
  std::optional<Vec3> collar;
  Vec3 shoulder;
  Vec3 elbow;
  Vec3 wrist;
  Vec3 hip;
  Vec3 knee;
  Vec3 ankle;
  Vec3 toes;
};

/// Where a humanoid's joints are, in model space.
struct HumanoidLandmarks {
  Vec3 root;
  Vec3 hips;
  Vec3 spine;
  Vec3 chest;
  std::optional<Vec3> upperChest;
  Vec3 neck;
  Vec3 head;
  std::array<SideLandmarks, 2> sides;  ///< Indexed by Side.
};

struct LabelledSkeleton {
  Skeleton skeleton;
  JointLabels labels;
};

/// Joins the landmarks into a skeleton, and names its joints as Godot's humanoid profile does.
LabelledSkeleton layOutHumanoid(const HumanoidLandmarks& landmarks);

}  // namespace sinew
