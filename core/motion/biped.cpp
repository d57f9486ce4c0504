#include "motion/biped.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/bounds.h"
#include "character/capsules.h"
#include "motion/neutral_stance.h"
#include "motion/two_bone_ik.h"
#include "motion/wing_beat.h"

namespace sinew {
namespace {

/// Samples of one motion, with the last at its end, made smooth and nowhere less. `radius` is in samples.
std::vector<double> smoothedAbove(std::vector<double> values, int radius, bool loops) {
  const int last = static_cast<int>(values.size()) - 1;
  const auto filter = [&](const auto& fold) {
    std::vector<double> next(values.size());
    for (int i = 0; i <= last; ++i) {
      for (int k = -radius; k <= radius; ++k)
        next[i] = fold(next[i], values[loops ? ((i + k) % last + last) % last : std::clamp(i + k, 0, last)], k);
    }
    values = std::move(next);
  };
  filter([](double most, double value, int /*k*/) { return std::max(most, value); });
  filter(
      [&](double sum, double value, int k) { return sum + value * (radius + 1 - std::abs(k)) / square(radius + 1); });
  return values;
}

double sampledAt(const std::vector<double>& values, double phase) {
  const double place = phase * static_cast<double>(values.size() - 1);
  const std::size_t i = std::min(static_cast<std::size_t>(place), values.size() - 2);
  return std::lerp(values[i], values[i + 1], place - static_cast<double>(i));
}

}  // namespace

Biped::Biped(const Body& modelled, const MotionOptions& chosen)
    : rig(modelled.skeleton, requireHumanoid(modelled.skeleton, modelled.anatomy, "The rig")), options(chosen) {
  Body body = uprightBody(modelled);
  neutral_ = neutralStance(body, rig);
  body = remodelled(std::move(body), neutral_);
  rig.skeleton = body.skeleton;
  physique = measurePhysique(body, rig);
  leg = rig.legLength();

  const Tetrapod& roles = rig.roles;
  std::vector<int> hanging;
  for (const Side side : kSides) {
    arms_.emplace_back(body, rig, side, physique.arms[side]);
    hanging.push_back(roles.arms[side].upper);
  }
  for (const Chain& chain : body.anatomy.chains) {
    if (chain.kind == ChainKind::Wing) wings_.push_back(chain);
    if (chain.kind == ChainKind::Wing || chain.kind == ChainKind::Tail) hanging.push_back(chain.joints.front());
  }
  if (!roles.neck.empty()) hanging.push_back(roles.neck.front());
  for (const int& root : hanging) loose_.emplace_back(body, std::span(&root, 1));
  hanging.insert(hanging.end(), {roles.legs[Left].upper, roles.legs[Right].upper});
  // A skirt gives way.
  trunk_ = SkinHull(body, std::array{roles.hips()}, hanging, between(rig.skeleton, roles.legs).y - 0.15 * leg);

  capsules_ = fitCapsules(body);
  std::erase_if(capsules_, [&](const Collider& capsule) {
    const Region region = regionOf(capsule.joint, rig.skeleton, roles);
    return region == Region::LeftArm || region == Region::RightArm;
  });
}

BipedPose Biped::stand() const {
  BipedPose pose;
  for (const Side side : kSides) pose.feet[side] = footing(side, 0);
  return pose;
}

FootState Biped::footing(Side side, double radians, Vec3 move, double turn) const {
  const FootShape& flat = physique.feet[side];
  const Vec3 pivot = radians < 0 ? flat.heel : flat.ball;
  const Vec3 rocked = pivot + pitch(radians) * (flat.ankle - pivot);
  // The floor holds the toes flat.
  const double room = std::max(0.0, move.y) / (flat.tip.z - flat.ball.z + 0.1 * leg + 1e-12);
  const double toes = radians < 0 ? radians : radians * room / std::hypot(room, 0.8 * radians + 1e-12);
  return {flat.ball + yaw(turn) * (rocked - flat.ball) + move, yaw(turn) * pitch(radians), yaw(turn) * pitch(toes)};
}

/// A slouch rounds the back and the shoulders and drops the chin, and the arms still hang plumb.
BipedPose Biped::inManner(BipedPose pose) const {
  const double slouch = -options.posture * (options.posture < 0 ? 1 : 0.5) * (1 - pose.lying);
  pose.pelvis = pose.pelvis * pitch(degrees(-3) * slouch);
  pose.chest = pose.chest * pitch(degrees(20) * slouch);
  pose.head = pose.head * pitch(degrees(12) * slouch);
  for (ArmPose& arm : pose.arms) {
    arm.swing += degrees(18) * slouch;
    arm.shrug -= degrees(4) * slouch;
  }
  return pose;
}

Turns Biped::turnTrunk(const BipedPose& pose) const {
  const Tetrapod& roles = rig.roles;
  Turns turns(rig.skeleton.size());
  turnAlong(roles.spine, pose.pelvis, pose.chest, turns);
  turnAlong(roles.neck, slerp(pose.chest, pose.head, 0.4), pose.head, turns);
  for (std::size_t i = 0; i < roles.tail.size(); ++i) {
    const double along = static_cast<double>(i + 1) / static_cast<double>(roles.tail.size());
    turns[roles.tail[i]] = pose.pelvis * yaw(degrees(22) * along * (1 - pose.lying) * wave(pose.sway - 0.3 * along));
  }
  for (const Chain& wing : wings_) beatChain(wing, pose.chest, {pose.wingBeat * (1 - pose.lying), pose.sway}, turns);
  for (const Side side : kSides) {
    const int collar = roles.arms[side].girdle;
    if (collar != kNoJoint) turns[collar] = pose.chest * arms_[side].collarTurn(pose.arms[side]);
  }
  return turns;
}

/// All but the arms.
Turns Biped::strikeBody(const BipedPose& pose, std::span<JointPose> out) const {
  Turns turns = turnTrunk(pose);
  strikePose(rig, turns, pose.hips, out);
  for (const Side side : kSides) {
    const Limb& limb = rig.roles.legs[side];
    const FootState& foot = pose.feet[side];
    const Vec3 across = foot.foot * kUnitX * 2 + pose.pelvis * kUnitX;
    const Quat heading = yaw(std::atan2(-across.z, across.x));
    const Vec3 span = foot.ankle - rig.at(limb.upper, out);
    // The leg is swung to the ankle before it is bent, so that a knee can come right up without the thigh twisting.
    const Quat swung = heading * rotationBetween(-kUnitY, conjugate(heading) * span);
    const Quat swivel = axisAngle(normalized(span), -outwardSign(side) * pose.kneesOut[side]) * swung;
    const auto [thigh, shin] =
        solveTwoBones(swivel * rig.upperBone(limb), swivel * rig.lowerBone(limb), span, swivel * kUnitX);
    turns[limb.upper] = thigh * swivel;
    turns[limb.lower] = shin * swivel;
    turns[limb.end] = foot.foot;
    if (limb.tip != kNoJoint)
      turns[limb.tip] = physique.feet[side].ball != physique.feet[side].tip ? foot.toes : foot.foot;
  }
  strikePose(rig, turns, pose.hips, out);
  return turns;
}

ArmAim Biped::aimArm(Side side, const BipedPose& pose, std::span<const JointPose> joints) const {
  const ArmPose& arm = pose.arms[side];
  const ArmBuild& build = physique.arms[side];
  const Limb& ownLeg = rig.roles.legs[side];
  const Vec3 shoulder = rig.at(rig.roles.arms[side].upper, joints);
  // A long arm reaches farther ahead.
  const double down = shoulder.y - physique.floor - build.handLength;
  const double ahead = square(0.9 * lengthOf(rig.skeleton, rig.roles.arms[side])) - square(std::max(down, 0.0));
  const Vec3 toFloor{0, -std::max(down, 0.0), std::sqrt(std::max(ahead, square(0.1 * leg)))};
  double thighRadius = 0;
  for (const Collider& capsule : capsules_) {
    if (capsule.joint == ownLeg.upper) thighRadius = std::max(thighRadius, capsule.radius);
  }
  const Vec3 onKnee = rig.at(ownLeg.lower, joints) +
                      joints[ownLeg.upper].rotation * Vec3{0, std::min(build.handLength + 0.04 * leg, 0.25 * leg),
                                                           thighRadius + 0.7 * build.handRadius};
  const ArmAim aim = arms_[side].reaching(arms_[side].aim(arm, pose.chest), toFloor, arm.toFloor);
  return arms_[side].reaching(aim, onKnee - shoulder, arm.toKnee);
}

std::array<double, 2> Biped::openingsToClear(const BipedPose& pose) const {
  std::vector<JointPose> joints(rig.skeleton.size());
  strikeBody(pose, joints);
  std::array<double, 2> openings{};
  for (const Side side : kSides) {
    std::vector<Collider> placed = capsules_;
    for (Collider& capsule : placed) {
      const Vec3 origin = rig.at(capsule.joint, joints) - rig.at(rig.roles.arms[side].upper, joints);
      for (Vec3* end : {&capsule.from, &capsule.to})
        *end = origin + joints[capsule.joint].rotation * (*end - rig.at(capsule.joint));
      // A hand is meant to touch the thigh that it rests on.
      if (capsule.joint == rig.roles.legs[side].upper) capsule.radius *= 1 - 0.2 * pose.arms[side].toKnee;
    }
    const double floor = pose.lying > 0 ? -Bounds::kFar : physique.floor - rig.at(rig.roles.arms[side].upper, joints).y;
    openings[side] =
        arms_[side].openingToClear(pose.arms[side], aimArm(side, pose, joints), pose.chest, {placed, floor});
  }
  return openings;
}

void Biped::strike(const BipedPose& pose, const BipedPose& earlier, std::array<double, 2> openings,
                   std::span<JointPose> out) const {
  Turns turns = strikeBody(pose, out);
  for (const Side side : kSides) {
    const BipedArm& arm = arms_[side];
    ArmAim aim = arm.opened(aimArm(side, pose, out), pose.chest, openings[side]);
    const Quat behind = arm.aim(earlier.arms[side], earlier.chest).forearm() *
                        conjugate(arm.aim(pose.arms[side], pose.chest).forearm());
    // Out is down for an arm that is overhead, and nowhere for one that is level.
    const Vec3 bone = conjugate(pose.chest) * aim.upper * -kUnitY;
    const double low = std::clamp(-2 * bone.y, -1.0, 1.0);
    aim.upper = axisAngle(pose.chest * kUnitZ, outwardSign(side) * degrees(options.armSpace) * low) * aim.upper;
    arm.turn(pose.arms[side], aim, behind * aim.forearm(), out[rig.roles.legs[side].upper].rotation, turns);
  }
  strikePose(rig, turns, pose.hips, out);
  if (pose.lying > 0) {
    for (const SkinHull& part : loose_) part.settle(physique.floor, pose.droop, rig.skeleton, out);
  }
  for (std::size_t j = 0; j < out.size(); ++j)
    out[j] = {normalized(out[j].rotation * neutral_[j].rotation), out[j].offset + neutral_[j].offset};
}

double Biped::headroom(const BipedPose& pose, double raisedFeetExcused) const {
  std::vector<JointPose> joints(rig.skeleton.size());
  strikePose(rig, turnTrunk(pose), pose.hips, joints);
  double room = Bounds::kFar;
  for (const Side side : kSides) {
    const Limb& limb = rig.roles.legs[side];
    const FootShape& flat = physique.feet[side];
    const FootState& foot = pose.feet[side];
    const auto riseOf = [&](Vec3 point) { return (foot.ankle + foot.foot * (point - flat.ankle) - point).y; };
    const double raised = std::max(0.0, std::min(riseOf(flat.heel), riseOf(flat.ball)));
    room = std::min(room, raisedFeetExcused * raised - dropToReach(rig.at(limb.upper, joints), foot.ankle,
                                                                   kLongestReach * lengthOf(rig.skeleton, limb)));
  }
  return room;
}

ProceduralMotion Biped::performed(double seconds, bool loops, const BipedPoses& poseAt) const {
  constexpr double kSamplesPerSecond = 30;
  constexpr int kEasing = 4;
  constexpr double kWristLag = 0.06;  // Seconds.
  // Even, so that both halves of a gait are sampled alike.
  const int steps = 2 * static_cast<int>(std::ceil(seconds * kSamplesPerSecond / 2));
  std::array<std::vector<double>, 2> openings;
  for (int i = 0; i <= steps; ++i) {
    const std::array<double, 2> needed = openingsToClear(poseAt(static_cast<double>(i) / steps));
    for (const Side side : kSides) openings[side].push_back(needed[side]);
  }
  for (std::vector<double>& opening : openings) opening = smoothedAbove(opening, kEasing, loops);
  return {seconds, loops, [=, this](double phase, std::span<JointPose> out) {
            const double before = phase - kWristLag / seconds * (loops ? 1 : smoothstep(1, 0.9, phase));
            strike(poseAt(phase), poseAt(loops ? before - std::floor(before) : std::max(before, 0.0)),
                   {sampledAt(openings[Left], phase), sampledAt(openings[Right], phase)}, out);
          }};
}

ProceduralMotion Biped::riding(double seconds, bool loops, const BipedPoses& poseAt) const {
  constexpr int kSamples = 256;
  double lift = Bounds::kFar;
  for (int i = 0; i <= kSamples; ++i)
    lift = std::min(lift, headroom(inManner(poseAt(static_cast<double>(i) / kSamples)), 0));
  return performed(seconds, loops, [=, this](double phase) {
    BipedPose pose = inManner(poseAt(phase));
    pose.hips.y += lift;
    return pose;
  });
}

ProceduralMotion Biped::standing(double seconds, bool loops, const BipedPoses& poseAt) const {
  const double lift = headroom(stand(), 0) - 0.002 * leg;
  return performed(seconds, loops, [=, this](double phase) {
    BipedPose pose = inManner(poseAt(phase));
    pose.hips.y += lift;
    pose.hips.y += std::min(0.0, headroom(pose, 3));
    if (pose.lying <= 0) return pose;
    std::vector<JointPose> joints(rig.skeleton.size());
    strikeBody(pose, joints);
    const double height = trunk_.heightOver(physique.floor, rig.skeleton, joints);
    pose.hips.y -= height > 0 ? pose.lying * height : height;
    return pose;
  });
}

}  // namespace sinew
