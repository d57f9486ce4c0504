#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/frame.h"
#include "rig/skeleton.h"

namespace sinew {

/// Indexes the pairs of a humanoid. In upright space the left is at +X.
enum Side : std::uint8_t { Left, Right };

constexpr std::array kSides{Left, Right};
constexpr double outwardSign(Side side) { return side == Left ? 1 : -1; }

/// The joints of an arm or a leg. Twist joints may lie between the three that bend.
struct Limb {
  int girdle = kNoJoint;  ///< The collar bone or pelvic bone that it hangs from, if it has one.
  int upper = kNoJoint;   ///< Shoulder or hip.
  int lower = kNoJoint;   ///< Elbow or knee.
  int end = kNoJoint;     ///< Wrist or ankle.
  int tip = kNoJoint;     ///< The next joint of the hand or foot, if it has one.
};

/// The roles of a skeleton's joints. Joints with no role, such as fingers, props and controls, are not listed.
struct Humanoid {
  Frame frame;
  int pelvis = kNoJoint;   ///< Where the legs fork.
  std::vector<int> spine;  ///< From the joint that carries both the legs and the chest, up to where the arms fork.
  std::vector<int> neck;   ///< From above the chest to the head, inclusive. May be empty.
  std::array<Limb, 2> arms;
  std::array<Limb, 2> legs;

  int hips() const { return spine.front(); }
  int chest() const { return spine.back(); }
};

/// Finds the roles from topology and proportion alone, in any axes and at any scale. Which way it faces comes from
/// its feet, or from `declared` if it has none. Nothing, unless it has two arms and two legs of three joints each.
std::optional<Humanoid> findHumanoid(const Skeleton& skeleton, Frame declared);

/// The same, but refuses a skeleton that is no humanoid. `subject` begins that sentence.
Humanoid requireHumanoid(const Skeleton& skeleton, Frame declared, std::string_view subject);

/// From the upper joint through the lower to the end, at bind.
double lengthOf(const Skeleton& skeleton, const Limb& limb);

/// The point between a pair of limbs' upper joints, at bind.
Vec3 between(const Skeleton& skeleton, const std::array<Limb, 2>& limbs);

}  // namespace sinew
