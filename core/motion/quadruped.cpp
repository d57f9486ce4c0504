#include "motion/quadruped.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/bounds.h"
#include "motion/two_bone_ik.h"
#include "motion/wing_beat.h"

namespace sinew {

Quadruped::Quadruped(const Body& modelled, const MotionOptions& chosen)
    : rig(modelled.skeleton, *tetrapodOf(modelled.skeleton, modelled.anatomy)),
      options(chosen),
      leg(rig.legLength()),
      feet_(rig.feet()) {
  // A standing leg leans no more than this, in its own lengths.
  constexpr double kMostLean = 0.15;
  // Strides are for the shorter pair.
  leg = std::min(leg, 1.15 * (boneLength(2, 0) + boneLength(2, 1) + boneLength(2, 2)));
  double floor = Bounds::kFar;
  for (const Limb& foot : feet_) floor = std::min(floor, rig.at(rig.soleOf(foot)).y);
  for (std::size_t i = 0; i < feet_.size(); ++i) {
    const Vec3 top = rig.at(feet_[i].upper);
    const Vec3 paw = rig.at(rig.soleOf(feet_[i]));
    const double lean = kMostLean * distance(top, paw);
    neutral_[i] = {paw.x, paw.y - floor < 0.04 * leg ? paw.y : floor, std::clamp(paw.z, top.z - lean, top.z + lean)};
    uprighting_[i] = rotationBetween(paw - top, neutral_[i] - top);
    // A knee bends forward and an elbow back, unless it is clearly built the other way, as under a shoulder blade.
    const double built = cross(normalized(rig.upperBone(feet_[i])), normalized(rig.lowerBone(feet_[i]))).x;
    bends_[i] = built + (i < 2 ? 0.25 : -0.25) > 0 ? 1 : -1;
  }

  const Body body = uprightBody(modelled);
  const Tetrapod& roles = rig.roles;
  floor_ = boundsOf(body.mesh.positions).low.y;
  std::vector<int> hanging;
  for (const Chain& chain : body.anatomy.chains) {
    if (body.anatomy.roles[chain.joints.front()].part == BodyPart::Ear) ears_.push_back(chain.joints.front());
    if (chain.kind != ChainKind::Wing) continue;
    wings_.push_back(chain);
    hanging.push_back(chain.joints.front());
  }
  if (!roles.neck.empty()) {
    hanging.push_back(roles.neck.front());
    head_ = SkinHull(body, std::array{roles.neck.back()}, ears_);
    const std::vector<Vec3> skin = head_.posed(rig.skeleton, std::vector<JointPose>(rig.skeleton.size()));
    const Vec3 muzzle =
        skin.empty() ? kUnitZ
                     : std::ranges::max(skin, {}, [](Vec3 p) { return p.z - 0.5 * p.y; }) - rig.at(roles.neck.back());
    muzzleDip_ = std::atan2(-muzzle.y, std::abs(muzzle.z));
  }
  for (const int root : hanging) loose_.emplace_back(body, std::array{root}, ears_);
  for (const Limb& foot : feet_) {
    loose_.emplace_back(body, std::array{foot.upper, foot.end, rig.soleOf(foot)});
    hanging.insert(hanging.end(), {foot.lower, foot.end, rig.soleOf(foot)});
  }
  if (!roles.tail.empty()) {
    tail_ = SkinHull(body, std::array{roles.tail.front()});
    hanging.push_back(roles.tail.front());
  }
  trunk_ = SkinHull(body, std::array{roles.hips()}, hanging);
}

double Quadruped::sittingDrop() const {
  return std::max(0.0, between(rig.skeleton, rig.roles.legs).y - neutral_[0].y - std::max(boneLength(0, 0), 0.3 * leg));
}

void Quadruped::graze(double share, QuadrupedPose& pose) const {
  const std::vector<int>& neck = rig.roles.neck;
  if (neck.empty() || share <= 0) return;
  QuadrupedPose down = pose;
  down.head = pitch(std::max(0.0, degrees(62) - muzzleDip_)) * pose.head;
  const Vec3 bone = pose.chest * (rig.at(neck.back()) - rig.at(neck.front()));
  std::array range{0.0, std::clamp(degrees(60) + std::atan2(bone.y, bone.z), 0.0, degrees(115))};
  std::vector<JointPose> joints(rig.skeleton.size());
  for (int halving = 0; halving < 14; ++halving) {
    down.neck = std::midpoint(range[0], range[1]);
    strikePose(rig, turnTrunk(down), down.hips, joints);
    range[head_.heightOver(floor_, rig.skeleton, joints) > 0.02 * leg ? 0 : 1] = down.neck;
  }
  pose.neck = share * down.neck;
  pose.head = slerp(pose.head, down.head, share);
}

/// A proud animal carries its head, ears and tail high.
QuadrupedPose Quadruped::inManner(QuadrupedPose pose) const {
  const double pride = options.posture * (1 - pose.lying) * smoothstep(degrees(40), 0, pose.neck);
  pose.neck -= degrees(18) * pride;
  pose.head = pose.head * pitch(degrees(-8) * pride);
  pose.ears += degrees(12) * pride;
  pose.tailLift += degrees(22) * pride;
  return pose;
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
  for (std::size_t i = 0; i + 1 < roles.neck.size() && pose.neck != 0; ++i) {
    const Quat carriage = turns[roles.neck[i]].value_or(Quat{});
    // It bends most at its root.
    const Quat lowered = pose.chest * pitch(pose.neck * (i == 0 && roles.neck.size() > 2 ? 0.8 : 1));
    turns[roles.neck[i]] = slerp(pose.chest * pitch(pose.neck) * conjugate(pose.chest) * carriage, lowered,
                                 smoothstep(degrees(20), degrees(50), pose.neck));
  }
  for (const Chain& wing : wings_)
    beatChain(wing, pose.chest, {pose.wingBeat * (1 - pose.lying), pose.tailCycles}, turns);
  for (const int ear : ears_) turns[ear] = pose.head * pitch(pose.ears);
  for (std::size_t i = 0; i < roles.tail.size(); ++i) {
    const double along = static_cast<double>(i + 1) / static_cast<double>(roles.tail.size());
    const double sweep =
        (0.35 + 0.65 * along) * (pose.tailAside + pose.tailSweep * wave(pose.tailCycles - 0.2 * along));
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
    const Quat carry = slerp({}, i < 2 ? pose.pelvis : pose.chest, pose.carried);
    const Quat heading = carry * yaw(paw.yaw);
    const double bend = bends_[i];
    const Vec3 hinge = heading * yaw(bend * paw.splay * outwardSign(kSides[i % 2])) * kUnitX * bend;
    const Vec3 top = lerp(rig.at(limb.upper, out), rig.at(limb.upper), pose.carried);
    Vec3 span = pasternTop(i, paw) - top;
    // A paw is lifted no higher than the leg can fold, since a leg that is folded flat flips over.
    const double folded =
        std::max(0.5 * lengthOf(rig.skeleton, limb), 1.3 * std::abs(boneLength(i, 0) - boneLength(i, 1)));
    const double excess =
        span.y + std::sqrt(std::max(square(0.5 * folded), square(folded) - square(span.x) - square(span.z)));
    span.y -= std::clamp(excess, 0.0, std::max(0.0, paw.position.y - neutral_[i].y));
    const auto [upper, lower] =
        solveTwoBones(heading * rig.upperBone(limb), heading * rig.lowerBone(limb), carry * span, hinge);
    turns[limb.upper] = upper * heading;
    turns[limb.lower] = lower * heading;
    turns[limb.end] = carry * pasternTurn(i, paw);
    if (limb.tip != kNoJoint) turns[limb.tip] = heading * pitch(paw.curl) * uprighting_[i];
  }
  strikePose(rig, turns, pose.hips, out);
  if (pose.lying > 0) {
    const double height = trunk_.heightOver(floor_, rig.skeleton, out);
    for (JointPose& joint : out) joint.offset.y -= height > 0 ? pose.lying * height : height;
    for (const SkinHull& part : loose_) part.settle(floor_, pose.droop, rig.skeleton, out);
  }
  tail_.settle(floor_, pose.droop, rig.skeleton, out);
}

double Quadruped::dropNeeded(const QuadrupedPose& pose, double raisedPawsExcused) const {
  std::vector<JointPose> joints(rig.skeleton.size());
  strikePose(rig, turnTrunk(pose), pose.hips, joints);
  double drop = 0;
  for (std::size_t i = 0; i < feet_.size(); ++i) {
    drop = std::max(drop, dropToReach(rig.at(feet_[i].upper, joints), pasternTop(i, pose.paws[i]),
                                      kLongestReach * lengthOf(rig.skeleton, feet_[i])) -
                              raisedPawsExcused * (pose.paws[i].position.y - neutral_[i].y));
  }
  return drop;
}

ProceduralMotion Quadruped::riding(double seconds, bool loops,
                                   const std::function<QuadrupedPose(double)>& poseAt) const {
  constexpr int kSamples = 256;
  double drop = 0;
  for (int i = 0; i <= kSamples; ++i) drop = std::max(drop, dropNeeded(poseAt(static_cast<double>(i) / kSamples), 1));
  return {seconds, loops, [=, this](double phase, std::span<JointPose> out) {
            QuadrupedPose pose = inManner(poseAt(phase));
            pose.hips.y -= drop;
            strike(pose, out);
          }};
}

ProceduralMotion Quadruped::standing(double seconds, bool loops,
                                     const std::function<QuadrupedPose(double)>& poseAt) const {
  return {seconds, loops, [=, this](double phase, std::span<JointPose> out) {
            QuadrupedPose pose = inManner(poseAt(phase));
            pose.hips.y -= (1 - pose.carried) * dropNeeded(pose, 3);
            strike(pose, out);
          }};
}

}  // namespace sinew
