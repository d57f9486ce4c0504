#pragma once

#include <array>
#include <optional>
#include <vector>

#include "anatomy/labelled_skeleton.h"
#include "base/vec3.h"

namespace sinew {

/// From the knuckle outward.
using FingerLandmarks = std::array<Vec3, 3>;

struct SideLandmarks {
  std::optional<Vec3> collar;
  Vec3 shoulder;
  Vec3 elbow;
  Vec3 wrist;
  Vec3 hip;
  Vec3 knee;
  Vec3 ankle;
  Vec3 toes;
  std::vector<FingerLandmarks> fingers{};  ///< Up to five, from the thumb.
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
  std::vector<Vec3> tail{};
};

/// What Godot's humanoid profile, and VRM, call a joint. `ordinal` counts up to three along a spine or a finger.
std::string humanBoneName(Role role, std::size_t ordinal = 0);

/// Joins the landmarks into a skeleton, with those names.
LabelledSkeleton layOutHumanoid(const HumanoidLandmarks& landmarks);

}  // namespace sinew
