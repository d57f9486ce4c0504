#include "motion/quadruped.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/bounds.h"
#include "motion/two_bone_ik.h"

namespace sinew {

Quadruped::Quadruped(UprightRig upright, const Anatomy& anatomy)
    : rig(std::move(upright)), leg(rig.legLength()), feet_(rig.feet()) {
  // A standing leg leans no more than this, in its own lengths.
  constexpr double kMostLean = 0.15;
  double floor = Bounds::kFar;
  for (const Limb& foot : feet_) floor = std::min(floor, rig.at(rig.soleOf(foot)).y);
  for (std::size_t i = 0; i < feet_.size(); ++i) {
    const Vec3 top = rig.at(feet_[i].upper);
    const Vec3 paw = rig.at(rig.soleOf(feet_[i]));
    const double lean = kMostLean * distance(top, paw);
    neutral_[i] = {paw.x, paw.y - floor < 0.04 * leg ? paw.y : floor, std::clamp(paw.z, top.z - lean, top.z + lean)};
    uprighting_[i] = rotationBetween(paw - top, neutral_[i] - top);
  }
  for (const Chain& chain : anatomy.chains) {
    if (anatomy.roles[chain.joints.front()].part == BodyPart::Ear) ears_.push_back(chain.joints.front());
  }
}

QuadrupedPose Quadruped::stand() const {
  QuadrupedPose pose;
  for (std::size_t i = 0; i < feet_.size(); ++i) pose.paws[i].position = neutral_[i];
  return pose;
}

double Quadruped::boneLength(std::size_t paw, int bone) const {
  const std::array joints{feet_[paw].upper, feet_[paw].lower, feet_[paw].end, rig.soleOf(feet_[paw])};
  return distance(rig.at(joints[bone]), rig.at(joints[bone + 1]));
}

double Quadruped::pasternWhenLying(std::size_t paw) const {
  const Vec3 rise = uprighting_[paw] * (rig.at(feet_[paw].end) - rig.at(rig.soleOf(feet_[paw])));
  return degrees(-86) - std::atan2(rise.z, rise.y);
}

Turns Quadruped::turnTrunk(const QuadrupedPose& pose) const {
  const Tetrapod& roles = rig.roles;
  Turns turns(rig.skeleton.size());
  turnAlong(roles.spine, pose.pelvis, pose.chest, turns);
  turns[roles.pelvis] = pose.pelvis;
  turnAlong(roles.neck,
            slerp(pose.chest, pose.head, 1.0 / static_cast<double>(std::max<std::size_t>(roles.neck.size(), 1))),
            pose.head, turns);
  for (const int ear : ears_) turns[ear] = pose.head * pitch(pose.ears);
  for (std::size_t i = 0; i < roles.tail.size(); ++i) {
    const double along = static_cast<double>(i + 1) / static_cast<double>(roles.tail.size());
    const double sweep = pose.tailSweep * (0.35 + 0.65 * along) * wave(pose.tailCycles - 0.2 * along);
    // A tail that stands up sweeps by rolling, and one that trails by yawing.
    const Vec3 bone = rig.at(roles.tail.back()) - rig.at(roles.pelvis);
    turns[roles.tail[i]] =
        pose.pelvis * pitch(pose.tailLift * (0.4 + 0.6 * along)) * axisAngle(normalized(cross(kUnitX, bone)), sweep);
  }
  return turns;
}

Quat Quadruped::pasternTurn(std::size_t paw, const PawPose& pose) const {
  return yaw(pose.yaw) * pitch(pose.pastern) * uprighting_[paw];
}

Vec3 Quadruped::pasternTop(std::size_t paw, const PawPose& pose) const {
  return pose.position + pasternTurn(paw, pose) * (rig.at(feet_[paw].end) - rig.at(rig.soleOf(feet_[paw])));
}

void Quadruped::strike(const QuadrupedPose& pose, std::span<JointPose> out) const {
  Turns turns = turnTrunk(pose);
  strikePose(rig, turns, pose.hips, out);
  for (std::size_t i = 0; i < feet_.size(); ++i) {
    const Limb& limb = feet_[i];
    const PawPose& paw = pose.paws[i];
    const Quat heading = yaw(paw.yaw);
    // A knee bends forward and an elbow back.
    const double bend = i < 2 ? 1 : -1;
    const Vec3 hinge = yaw(paw.yaw + bend * paw.splay * outwardSign(kSides[i % 2])) * kUnitX * bend;
    const auto [upper, lower] = solveTwoBones(heading * rig.upperBone(limb), heading * rig.lowerBone(limb),
                                              pasternTop(i, paw) - rig.at(limb.upper, out), hinge);
    turns[limb.upper] = upper * heading;
    turns[limb.lower] = lower * heading;
    turns[limb.end] = pasternTurn(i, paw);
    if (limb.tip != kNoJoint) turns[limb.tip] = heading * pitch(paw.curl) * uprighting_[i];
  }
  strikePose(rig, turns, pose.hips, out);
}

ProceduralMotion Quadruped::riding(double seconds, bool loops,
                                   const std::function<QuadrupedPose(double)>& poseAt) const {
  constexpr int kSamples = 256;
  double drop = 0;
  std::vector<JointPose> joints(rig.skeleton.size());
  for (int sample = 0; sample <= kSamples; ++sample) {
    const QuadrupedPose pose = poseAt(static_cast<double>(sample) / kSamples);
    strikePose(rig, turnTrunk(pose), pose.hips, joints);
    for (std::size_t i = 0; i < feet_.size(); ++i) {
      drop = std::max(drop, dropToReach(rig.at(feet_[i].upper, joints), pasternTop(i, pose.paws[i]),
                                        kLongestReach * lengthOf(rig.skeleton, feet_[i])));
    }
  }
  return {seconds, loops, [self = *this, poseAt, drop](double phase, std::span<JointPose> out) {
            QuadrupedPose pose = poseAt(phase);
            pose.hips.y -= drop;
            self.strike(pose, out);
          }};
}

}  // namespace sinew
