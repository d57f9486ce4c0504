#pragma once

#include <array>
#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <vector>

#include "anatomy/anatomy.h"

namespace sinew {

/// The joints of an arm or a leg. Twist joints may lie between the three that bend.
struct Limb {
  int girdle = kNoJoint;  ///< The collar bone or pelvic bone that it hangs from, if it has one.
  int upper = kNoJoint;   ///< Shoulder or hip.
  int lower = kNoJoint;   ///< Elbow or knee.
  int end = kNoJoint;  ///< Wrist, ankle or hock. In a rig made for IK it may hang from a control, and not from `lower`.
  int tip = kNoJoint;  ///< The toes, if it has any.
};

struct Hand {
  int palm = kNoJoint;  ///< The wrist; or the elbow, in a rig that hangs its fingers from the forearm.
  /// None, or two or more, each from its knuckle outward: the thumb, which may have no joints, and then the others.
  std::vector<std::vector<int>> fingers;
};

/// An Anatomy with four limbs, indexed by role.
struct Tetrapod {
  Frame frame;
  int pelvis = kNoJoint;   ///< Where the legs fork.
  std::vector<int> spine;  ///< From the joint that carries both the legs and the chest, up to where the arms fork.
  std::vector<int> neck;   ///< From above the chest to the head, inclusive. May be empty.
  std::vector<int> tail;
  bool onAllFours = false;
  std::array<Limb, 2> arms;
  std::array<Limb, 2> legs;
  std::array<Hand, 2> hands;
  std::vector<int> attached;  ///< The joints of wings, hair, cloth and sockets.

  int hips() const { return spine.front(); }
  int chest() const { return spine.back(); }
};

/// Or else what stands in the way, such as "no joint is its left-foot".
std::expected<Tetrapod, std::string> tetrapodOf(const Skeleton& skeleton, const Anatomy& anatomy);

/// The other way about.
std::vector<Role> rolesOf(const Tetrapod& tetrapod, int jointCount);

/// Refuses any other body. `subject` begins that sentence.
Tetrapod requireHumanoid(const Skeleton& skeleton, const Anatomy& anatomy, std::string_view subject);

/// From the upper joint through the lower to the end, at bind.
double lengthOf(const Skeleton& skeleton, const Limb& limb);

/// The point between a pair of limbs' upper joints, at bind.
Vec3 between(const Skeleton& skeleton, const std::array<Limb, 2>& limbs);

/// Collar bones and pelvic bones count as trunk. What is attached to a limb or the head counts as that.
enum class Region : std::uint8_t { Trunk, Head, LeftArm, RightArm, LeftLeg, RightLeg, AttachedToTrunk };

constexpr Region armOn(Side side) { return side == Left ? Region::LeftArm : Region::RightArm; }
constexpr Region legOn(Side side) { return side == Left ? Region::LeftLeg : Region::RightLeg; }

Region regionOf(int joint, const Skeleton& skeleton, const Tetrapod& tetrapod);

/// For each joint, whether it moves that part of the body.
std::vector<bool> jointsOf(Region region, const Skeleton& skeleton, const Tetrapod& tetrapod);

}  // namespace sinew
