#include "anatomy/tetrapod.h"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

#include "base/error.h"

namespace sinew {
namespace {

constexpr std::array kLimbJoints{&Limb::girdle, &Limb::upper, &Limb::lower, &Limb::end, &Limb::tip};
constexpr int kFingers = 5;

/// A limb's parts, and a hand's fingers, follow one another in BodyPart.
Role roleAfter(BodyPart first, std::size_t steps, Side side) {
  return {static_cast<BodyPart>(std::to_underlying(first) + steps), side};
}

/// The first joint of that role, and those of it that go on from there.
std::vector<int> rowOf(const Skeleton& skeleton, const std::vector<Role>& roles, Role role, int from = kNoJoint) {
  std::vector<int> row;
  for (int j = from + 1; j < std::ssize(roles); ++j) {
    if (roles[j] == role && (from == kNoJoint || isWithin(skeleton, j, from))) row.push_back(from = j);
  }
  return row;
}

Hand handOf(const Skeleton& skeleton, const std::vector<Role>& roles, const Limb& arm, Side side) {
  Hand hand{arm.end, {}};
  for (int finger = 0; finger < kFingers; ++finger) {
    std::vector<int> joints = rowOf(skeleton, roles, roleAfter(BodyPart::Thumb, finger, side));
    if (!joints.empty() && !isWithin(skeleton, joints.front(), arm.end)) hand.palm = arm.lower;
    if (finger == 0 || !joints.empty()) hand.fingers.push_back(std::move(joints));
  }
  // With no wrist, a knuckle has taken its role.
  for (std::vector<int>& finger : hand.fingers) {
    if (hand.palm != arm.end && !finger.empty() && isWithin(skeleton, finger.front(), arm.end))
      finger.insert(finger.begin(), arm.end);
  }
  if (hand.fingers.size() < 2) hand.fingers.clear();
  return hand;
}

bool hangTogether(const Skeleton& skeleton, const Tetrapod& body) {
  const std::array limbs{body.arms[Left], body.arms[Right], body.legs[Left], body.legs[Right]};
  return std::ranges::all_of(limbs, [&](const Limb& limb) {
    return isWithin(skeleton, limb.upper, body.hips()) && isWithin(skeleton, limb.lower, limb.upper) &&
           std::ranges::none_of(limbs, [&](const Limb& other) { return isWithin(skeleton, limb.lower, other.end); });
  });
}

}  // namespace

std::expected<Tetrapod, std::string> tetrapodOf(const Skeleton& skeleton, const Anatomy& anatomy) {
  const std::vector<Role>& roles = anatomy.roles;
  std::string missing;
  const auto jointOf = [&](Role role, bool needed) {
    const auto found = std::ranges::find(roles, role);
    if (found != roles.end()) return static_cast<int>(found - roles.begin());
    if (needed) missing += (missing.empty() ? "" : ", ") + nameOf(role);
    return kNoJoint;
  };

  Tetrapod body;
  body.frame = anatomy.upright;
  body.onAllFours = anatomy.body == BodyType::Quadruped;
  const int hips = jointOf({BodyPart::Hips}, true);
  for (const Side side : kSides) {
    for (const auto [i, joint] : std::views::zip(std::views::iota(0U), kLimbJoints)) {
      const bool bends = joint != &Limb::girdle && joint != &Limb::tip;
      body.arms[side].*joint = jointOf(roleAfter(BodyPart::Shoulder, i, side), bends);
      body.legs[side].*joint = jointOf(roleAfter(BodyPart::PelvicBone, i, side), bends);
    }
  }
  if (!missing.empty()) return std::unexpected(std::format("no joint is its {}", missing));

  body.spine = rowOf(skeleton, roles, {BodyPart::Spine}, hips);
  body.spine.insert(body.spine.begin(), hips);
  if (!hangTogether(skeleton, body))
    return std::unexpected("each limb must hang from the hips, with its joints in order");
  body.pelvis = commonAncestor(skeleton, body.legs[Left].upper, body.legs[Right].upper);
  body.neck = rowOf(skeleton, roles, {BodyPart::Neck});
  if (const int head = jointOf({BodyPart::Head}, false); head != kNoJoint) body.neck.push_back(head);
  body.tail = rowOf(skeleton, roles, {BodyPart::Tail});
  for (const Side side : kSides) body.hands[side] = handOf(skeleton, roles, body.arms[side], side);
  for (int j = 0; j < std::ssize(roles); ++j) {
    const BodyPart part = roles[j].part;
    if (part == BodyPart::Wing || (part >= BodyPart::Hair && part <= BodyPart::Socket)) body.attached.push_back(j);
  }
  return body;
}

std::vector<Role> rolesOf(const Tetrapod& tetrapod, int jointCount) {
  std::vector<Role> roles(jointCount);
  const auto give = [&](int joint, Role role) {
    if (joint != kNoJoint) roles[joint] = role;
  };
  for (const int joint : tetrapod.tail) give(joint, {BodyPart::Tail});
  for (const int joint : tetrapod.neck) give(joint, {joint == tetrapod.neck.back() ? BodyPart::Head : BodyPart::Neck});
  for (const int joint : tetrapod.spine) give(joint, {joint == tetrapod.hips() ? BodyPart::Hips : BodyPart::Spine});
  for (const Side side : kSides) {
    for (const auto& [i, finger] : std::views::zip(std::views::iota(0, kFingers), tetrapod.hands[side].fingers)) {
      for (const int joint : finger) give(joint, roleAfter(BodyPart::Thumb, i, side));
    }
    for (const auto [i, joint] : std::views::zip(std::views::iota(0U), kLimbJoints)) {
      if (tetrapod.onAllFours || joint != &Limb::tip)
        give(tetrapod.arms[side].*joint, roleAfter(BodyPart::Shoulder, i, side));
      give(tetrapod.legs[side].*joint, roleAfter(BodyPart::PelvicBone, i, side));
    }
  }
  return roles;
}

Tetrapod requireHumanoid(const Skeleton& skeleton, const Anatomy& anatomy, std::string_view subject) {
  validate(anatomy, skeleton);
  if (anatomy.body == BodyType::Humanoid) return *tetrapodOf(skeleton, anatomy);
  throw Error(ErrorCode::Unsupported, "{} is not a humanoid but a {}; if that is wrong, correct its body type.",
              subject, kBodyTypeNames[std::to_underlying(anatomy.body)]);
}

double lengthOf(const Skeleton& skeleton, const Limb& limb) {
  const std::vector<Vec3>& at = skeleton.positions;
  return distance(at[limb.upper], at[limb.lower]) + distance(at[limb.lower], at[limb.end]);
}

Vec3 between(const Skeleton& skeleton, const std::array<Limb, 2>& limbs) {
  return midpoint(skeleton.positions[limbs[Left].upper], skeleton.positions[limbs[Right].upper]);
}

Region regionOf(int joint, const Skeleton& skeleton, const Tetrapod& tetrapod) {
  const auto isOn = [&](const Limb& limb) {
    return isWithin(skeleton, joint, limb.upper) || isWithin(skeleton, joint, limb.end);
  };
  for (const Side side : kSides) {
    if (isOn(tetrapod.arms[side])) return armOn(side);
    if (isOn(tetrapod.legs[side])) return legOn(side);
  }
  if (!tetrapod.neck.empty() && isWithin(skeleton, joint, tetrapod.neck.front())) return Region::Head;
  return std::ranges::binary_search(tetrapod.attached, joint) ? Region::AttachedToTrunk : Region::Trunk;
}

std::vector<bool> jointsOf(Region region, const Skeleton& skeleton, const Tetrapod& tetrapod) {
  std::vector<bool> joints(skeleton.size());
  for (int j = 0; j < skeleton.size(); ++j) joints[j] = regionOf(j, skeleton, tetrapod) == region;
  return joints;
}

}  // namespace sinew
