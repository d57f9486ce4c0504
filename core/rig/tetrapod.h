#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/frame.h"
#include "rig/skeleton.h"

namespace sinew {

/// Indexes the pairs of a body. In upright space the left is at +X.
enum Side : std::uint8_t { Left, Right };

constexpr std::array kSides{Left, Right};
constexpr double outwardSign(Side side) { return side == Left ? 1 : -1; }

/// The joints of an arm or a leg. Twist joints may lie between the three that bend.
struct Limb {
  int girdle = kNoJoint;  ///< The collar bone or pelvic bone that it hangs from, if it has one.
  int upper = kNoJoint;   ///< Shoulder or hip.
  int lower = kNoJoint;   ///< Elbow or knee.
  int end = kNoJoint;  ///< Wrist, ankle or hock. In a rig made for IK it may hang from a control, and not from `lower`.
  int tip = kNoJoint;  ///< The next joint of the hand or foot, if it has one.
};

/// The roles of the joints of a humanoid, or of a quadruped, whose arms are its front legs. Joints with no role, such
/// as props and controls, are not listed.
struct Tetrapod {
  Frame frame;
  int pelvis = kNoJoint;   ///< Where the legs fork.
  std::vector<int> spine;  ///< From the joint that carries both the legs and the chest, up to where the arms fork.
  std::vector<int> neck;   ///< From above the chest to the head, inclusive. May be empty.
  std::vector<int> tail;
  bool onAllFours = false;
  std::array<Limb, 2> arms;
  std::array<Limb, 2> legs;

  int hips() const { return spine.front(); }
  int chest() const { return spine.back(); }
};

/// From the upper joint through the lower to the end, at bind.
double lengthOf(const Skeleton& skeleton, const Limb& limb);

/// The point between a pair of limbs' upper joints, at bind.
Vec3 between(const Skeleton& skeleton, const std::array<Limb, 2>& limbs);

}  // namespace sinew
