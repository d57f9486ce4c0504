#include "motion/biped.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/bounds.h"
#include "motion/two_bone_ik.h"

namespace sinew {

Biped::Biped(const Body& body, UprightRig upright)
    : rig(std::move(upright)), physique(measurePhysique(body, rig)), leg(rig.legLength()) {
  for (const Side side : kSides) {
    FootShape& foot = physique.feet[side];
    const Vec3 hip = rig.at(rig.roles.legs[side].upper);
    const double sign = outwardSign(side);
    const Vec3 shift{-sign * std::max(0.0, (foot.ankle.x - hip.x) * sign), 0,
                     hip.z - lerp(foot.ankle, foot.ball, 0.25).z};
    for (Vec3* point : {&foot.ankle, &foot.heel, &foot.ball, &foot.tip}) *point += shift;
  }
}

BipedPose Biped::stand() const {
  BipedPose pose;
  pose.feet = {onBall(Left, 0), onBall(Right, 0)};
  return pose;
}

FootState Biped::onBall(Side side, double radians, Vec3 move) const {
  const FootShape& flat = physique.feet[side];
  return {flat.ball + pitch(radians) * (flat.ankle - flat.ball) + move, pitch(radians), {}};
}

Turns Biped::turnTrunk(const BipedPose& pose) const {
  const Tetrapod& roles = rig.roles;
  Turns turns(rig.skeleton.size());
  turnAlong(roles.spine, pose.pelvis, pose.chest, turns);
  turnAlong(roles.neck, slerp(pose.chest, pose.head, 0.5), pose.head, turns);
  for (std::size_t i = 0; i < roles.tail.size(); ++i) {
    const double along = static_cast<double>(i + 1) / static_cast<double>(roles.tail.size());
    turns[roles.tail[i]] = pose.pelvis * yaw(degrees(22) * along * wave(pose.tail - 0.3 * along));
  }
  return turns;
}

void Biped::turnArm(Side side, const BipedPose& pose, Turns& turns) const {
  const Limb& arm = rig.roles.arms[side];
  const auto [swing, raise, elbow, turn] = pose.arms[side];
  const double sign = outwardSign(side);
  // The arm is lowered before it is moved, so that its twist is the same in any rest pose.
  const Quat lowered = rotationBetween(rig.upperBone(arm), -kUnitY);
  const Quat straightened = rotationBetween(lowered * rig.lowerBone(arm), -kUnitY) * lowered;
  const Quat shoulder = pitch(-swing) * roll(sign * (physique.armSpread[side] + raise)) * yaw(sign * turn);
  // A collar bone goes a little of the way with its arm.
  if (arm.girdle != kNoJoint)
    turns[arm.girdle] = pose.chest * slerp({}, rotationBetween(rig.upperBone(arm), shoulder * -kUnitY), 0.12);
  turns[arm.upper] = pose.chest * shoulder * lowered;
  turns[arm.lower] = pose.chest * shoulder * pitch(-elbow) * straightened;
}

void Biped::strike(const BipedPose& pose, std::span<JointPose> out) const {
  Turns turns = turnTrunk(pose);
  strikePose(rig, turns, pose.hips, out);
  for (const Side side : kSides) {
    const Limb& limb = rig.roles.legs[side];
    const FootState& foot = pose.feet[side];
    const Vec3 across = foot.foot * kUnitX + pose.pelvis * kUnitX;
    const Quat heading = yaw(std::atan2(-across.z, across.x));
    const auto [thigh, shin] = solveTwoBones(heading * rig.upperBone(limb), heading * rig.lowerBone(limb),
                                             foot.ankle - rig.at(limb.upper, out), heading * kUnitX);
    turns[limb.upper] = thigh * heading;
    turns[limb.lower] = shin * heading;
    turns[limb.end] = foot.foot;
    if (limb.tip != kNoJoint) turns[limb.tip] = foot.toes;
    turnArm(side, pose, turns);
  }
  strikePose(rig, turns, pose.hips, out);
}

double Biped::headroom(const BipedPose& pose) const {
  std::vector<JointPose> joints(rig.skeleton.size());
  strikePose(rig, turnTrunk(pose), pose.hips, joints);
  double room = Bounds::kFar;
  for (const Side side : kSides) {
    const Limb& limb = rig.roles.legs[side];
    room = std::min(room, -dropToReach(rig.at(limb.upper, joints), pose.feet[side].ankle,
                                       kLongestReach * lengthOf(rig.skeleton, limb)));
  }
  return room;
}

ProceduralMotion Biped::lifted(double seconds, bool loops, const std::function<BipedPose(double)>& poseAt,
                               double lift) const {
  return {seconds, loops, [self = *this, poseAt, lift](double phase, std::span<JointPose> out) {
            BipedPose pose = poseAt(phase);
            pose.hips.y += lift;
            self.strike(pose, out);
          }};
}

ProceduralMotion Biped::riding(double seconds, bool loops, const std::function<BipedPose(double)>& poseAt) const {
  constexpr int kSamples = 256;
  double lift = Bounds::kFar;
  for (int i = 0; i <= kSamples; ++i) lift = std::min(lift, headroom(poseAt(static_cast<double>(i) / kSamples)));
  return lifted(seconds, loops, poseAt, lift);
}

ProceduralMotion Biped::standing(double seconds, bool loops, const std::function<BipedPose(double)>& poseAt) const {
  return lifted(seconds, loops, poseAt, headroom(stand()) - 0.004 * leg);
}

}  // namespace sinew
