#include "motion/biped_arm.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/segment.h"
#include "motion/hand_posture.h"

namespace sinew {
namespace {

constexpr double kRelaxedElbow = degrees(14);
constexpr double kRelaxedPronation = degrees(12);
/// A hand round a handle is not quite a fist.
constexpr double kPropGrip = 0.8;

}  // namespace

BipedArm::BipedArm(const Body& body, const UprightRig& rig, Side side, const ArmBuild& build)
    : limb_(rig.roles.arms[side]),
      build_(build),
      sign_(outwardSign(side)),
      upper_(length(rig.upperBone(limb_))),
      lower_(length(rig.lowerBone(limb_))),
      hasWrist_(rig.roles.hands[side].palm == limb_.end) {
  holdsProp = std::ranges::any_of(rig.roles.attached, [&](int joint) {
    return body.anatomy.roles[joint].part == BodyPart::Socket && isWithin(rig.skeleton, joint, limb_.end);
  });
  const auto shaped = [&](HandShape shape) { return postureOf(rig.skeleton, rig.roles.hands[side], side, shape); };
  for (const auto& [open, relaxed, closed] :
       std::views::zip(shaped(HandShape::Open), shaped(HandShape::Relaxed), shaped(HandShape::Fist)))
    phalanges_.push_back({open.first, rig.skeleton.parents[open.first], open.second, relaxed.second, closed.second});
}

Quat BipedArm::collarTurn(const ArmPose& pose) const {
  const double overhead = smoothstep(degrees(60), degrees(160), std::hypot(pose.swing, pose.raise));
  return yaw(-sign_ * 0.13 * pose.swing) * roll(sign_ * (0.1 * pose.raise + degrees(12) * overhead + pose.shrug));
}

ArmAim BipedArm::aim(const ArmPose& pose, Quat chest) const {
  const double hanging = smoothstep(degrees(100), degrees(25), std::hypot(pose.swing, pose.raise));
  const Vec3 swing{-pose.swing, 0, sign_ * (pose.raise + build_.spread * hanging)};
  return {chest * axisAngle(normalized(swing), length(swing)) * yaw(sign_ * pose.turn),
          std::clamp(kRelaxedElbow + pose.elbow, degrees(2), degrees(145))};
}

ArmAim BipedArm::reaching(ArmAim aim, Vec3 span, double share) const {
  if (share <= 0 || upper_ * lower_ == 0) return aim;
  const double cosine = (dot(span, span) - square(upper_) - square(lower_)) / (2 * upper_ * lower_);
  aim.elbow = std::lerp(aim.elbow, std::acos(std::clamp(cosine, -0.8, 0.97)), share);
  const Vec3 wrist = aim.upper * kUnitY * -upper_ + aim.forearm() * kUnitY * -lower_;
  aim.upper = slerp({}, rotationBetween(wrist, span), share) * aim.upper;
  return aim;
}

ArmAim BipedArm::opened(ArmAim aim, Quat chest, double share) const {
  const Vec3 clear = chest * Vec3{sign_, 0, 0.25};
  aim.upper = slerp({}, rotationBetween(aim.upper * -kUnitY, clear), share) * aim.upper;
  aim.elbow *= 1 - share;
  return aim;
}

Quat BipedArm::wristTurn(const ArmPose& pose) const {
  const Quat twist = yaw(-sign_ * (kRelaxedPronation + pose.pronation));
  return hasWrist_ ? twist * roll(-sign_ * pose.flexion) * pitch(-pose.deviation) : twist;
}

double BipedArm::gripOf(const ArmPose& pose) const { return holdsProp ? kPropGrip : std::clamp(pose.grip, -1.0, 1.0); }

double BipedArm::depthIn(const ArmPose& pose, ArmAim aim, const Obstacles& obstacles) const {
  const Vec3 elbow = aim.upper * kUnitY * -upper_;
  const Vec3 wrist = elbow + aim.forearm() * kUnitY * -lower_;
  const double curled = phalanges_.empty() ? 0 : std::max(0.0, gripOf(pose));
  const Vec3 hand = aim.forearm() * wristTurn(pose) * kUnitY * (-build_.handLength * (1 - 0.4 * curled));
  // Flesh gives, the more so towards the elbow.
  const std::array<std::pair<Vec3, double>, 4> balls{{{midpoint(elbow, wrist), 0.4 * build_.forearmRadius},
                                                      {wrist, 0.8 * build_.forearmRadius},
                                                      {wrist + hand * 0.45, build_.handRadius},
                                                      {wrist + hand * 0.85, build_.handRadius}}};
  double depth = obstacles.floor - std::min(wrist.y - build_.forearmRadius,
                                            (wrist + hand).y - build_.handRadius * (1 - 1.3 * pose.toFloor));
  for (const Collider& capsule : obstacles.capsules) {
    for (const auto& [centre, radius] : balls)
      depth = std::max(depth, capsule.radius + radius - distance(Segment{capsule.from, capsule.to}, centre));
  }
  return depth;
}

double BipedArm::openingToClear(const ArmPose& pose, ArmAim aim, Quat chest, const Obstacles& obstacles) const {
  constexpr int kSteps = 20;
  double last = depthIn(pose, aim, obstacles);
  std::pair shallowest{last, 0.0};
  for (int step = 1; step <= kSteps && last > 0; ++step) {
    const double share = static_cast<double>(step) / kSteps;
    const double depth = depthIn(pose, opened(aim, chest, share), obstacles);
    if (depth <= 0) return share + depth / (last - depth) / kSteps;
    shallowest = std::min(shallowest, {depth, share});
    last = depth;
  }
  return shallowest.second;
}

void BipedArm::turn(const ArmPose& pose, ArmAim aim, Quat earlier, Quat thigh, Turns& turns) const {
  constexpr double kMostTrail = degrees(30);
  const double grip = gripOf(pose);
  const Quat behind = rotationBetween(aim.forearm() * kUnitY, earlier * kUnitY);
  // A fist is held on a firm wrist.
  const double loose = hasWrist_ ? (1 - 0.8 * std::max(grip, 0.0)) / std::hypot(1, angleOf(behind) / kMostTrail) : 0;
  const Quat hand = slerp(slerp({}, behind, loose) * aim.forearm() * wristTurn(pose), thigh * yaw(-sign_ * degrees(80)),
                          hasWrist_ ? pose.toKnee : 0);
  turns[limb_.upper] = aim.upper;
  // The elbow and the wrist share the twist, so that neither is wrung.
  turns[limb_.lower] = hasWrist_ ? aim.forearm() * yaw(-sign_ * 0.45 * (kRelaxedPronation + pose.pronation)) : hand;
  turns[limb_.end] = hand;
  for (const auto& [joint, parent, open, relaxed, closed] : phalanges_) {
    const Quat above = parent == kNoJoint || parent == limb_.lower ? hand : turns[parent].value_or(hand);
    turns[joint] = above * slerp(relaxed, grip > 0 ? closed : open, std::abs(grip));
  }
}

}  // namespace sinew
