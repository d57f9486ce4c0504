#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/frame.h"
#include "rig/skeleton.h"

namespace sinew {

enum class BodyType : std::uint8_t { Humanoid, Quadruped, Creature };
constexpr std::array kBodyTypeNames{"humanoid", "quadruped", "creature"};

/// Indexes the pairs of a body. In upright space the left is at +X.
enum Side : std::uint8_t { Left, Right };

constexpr std::array kSides{Left, Right};
constexpr double outwardSign(Side side) { return side == Left ? 1 : -1; }

/// What a joint's bone is. A quadruped's front legs are its arms.
// clang-format off
enum class BodyPart : std::uint8_t {
  None,  ///< A root, a control, or a helper of some other kind.
  Hips, Spine, Neck, Head, Tail,
  Shoulder, UpperArm, LowerArm, Hand, FrontToes,
  PelvicBone, UpperLeg, LowerLeg, Foot, Toes,
  Thumb, Index, Middle, Ring, Little, Ear,
  Leg,  ///< Any joint of a leg that has no one knee, such as a spider's.
  Wing,
  Fin,  ///< Any other thing that sticks out and carries no weight.
  Hair,    ///< Or a long ear, an antenna or a plume.
  Cloth,   ///< Of a cape or a skirt.
  Socket,  ///< It holds a prop.
  Twist,   ///< A leaf along a limb's bone, which takes a share of its twist.
};
// clang-format on

struct Role {
  BodyPart part = BodyPart::None;
  std::optional<Side> side{};  ///< None on the midline.

  bool operator==(const Role&) const = default;
};

/// Every role that a joint can have.
std::vector<Role> allRoles();
/// As files and users spell it, such as "left-upper-arm".
std::string nameOf(Role role);
std::optional<Role> roleNamed(std::string_view name);
/// Whether several joints in a row may have it. Only one is a left knee.
bool isSerial(BodyPart part);

enum class ChainKind : std::uint8_t { Spine, Head, Tail, Leg, Wing, Fin, Arm, Finger, Hair, Cloth };

/// Joints in a row, from the body outward.
struct Chain {
  ChainKind kind = ChainKind::Spine;
  int side = 0;  ///< -1 left, +1 right, 0 middle.
  std::vector<int> joints;

  bool operator==(const Chain&) const = default;
};

/// The one description of a body. A fit writes it, or else it is read when a skeleton is imported. Moving a joint never
/// changes it.
struct Anatomy {
  /// A humanoid or a quadruped always has the roles that make a Tetrapod. A creature may have them too.
  BodyType body = BodyType::Creature;
  Frame upright{};
  std::vector<Role> roles{};    ///< One a joint, or none.
  std::vector<Chain> chains{};  ///< They follow from the roles and the tree. The spine comes first.

  bool operator==(const Anatomy&) const = default;
};

/// With its chains. A body that lacks a role which its type needs is a creature.
Anatomy anatomyOf(const Skeleton& skeleton, BodyType body, Frame upright, std::vector<Role> roles);

void validate(Frame frame);

/// Refuses one that `anatomyOf` would not have given for this skeleton.
void validate(const Anatomy& anatomy, const Skeleton& skeleton);

/// All that motion needs to know of a character.
struct Rig {
  Skeleton skeleton;
  Anatomy anatomy;
};

}  // namespace sinew
