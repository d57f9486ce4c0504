#include "motion/walk.h"

#include <algorithm>
#include <cmath>

#include "base/scalar.h"
#include "motion/physique.h"
#include "motion/two_bone_ik.h"

namespace sinew {
namespace {

constexpr int kKeysPerCycle = 64;

// In leg lengths.
constexpr double kStride = 1.36;
constexpr double kBob = 0.014;
constexpr double kSway = 0.018;
constexpr double kLongestReach = 0.998;  ///< A knee that locks straight snaps.

constexpr double kPelvisYaw = degrees(5);
constexpr double kPelvisRoll = degrees(3);
constexpr double kChestYaw = degrees(4);
constexpr double kLean = degrees(2);
constexpr double kArmSwing = degrees(17);

/// A leg swings like a pendulum, so the cycle grows with the root of its length, within what reads as walking.
double cycleSeconds(double legLength) { return std::clamp(1.18 * std::sqrt(legLength), 0.8, 1.4); }

class Walker {
 public:
  Walker(const Body& body, const UprightRig& rig, Side leading)
      : rig_(rig), physique_(measurePhysique(body, rig)), leading_(leading), stride_(kStride * rig.legLength()) {
    for (const Side side : kSides) narrowTrack(side);
    hipsHeight_ = highestHips();
  }

  /// `phase` runs from 0, as the leading heel lands, to 1.
  void pose(double phase, std::span<JointPose> out) const {
    Turns turns = turnTrunk(phase);
    const Vec3 hips = hipsOffset(phase) + kUnitY * hipsHeight_;
    strikePose(rig_, turns, hips, out);
    for (const Side side : kSides) {
      turnLeg(side, phase, rig_.at(rig_.roles.legs[side].upper, out), turns);
      turnArm(side, phase, turns);
    }
    strikePose(rig_, turns, hips, out);
  }

 private:
  double phaseOf(Side side, double phase) const { return side == leading_ ? phase : phase + 0.5; }

  /// 1 as this side's heel lands and -1 half a cycle later, `lag` cycles late.
  double wave(Side side, double phase, double lag = 0) const {
    return std::cos(2 * kPi * (phaseOf(side, phase) - lag));
  }

  /// Feet that rest wide apart walk under the hips. The arch of each lands where its hip will be in mid-stance.
  void narrowTrack(Side side) {
    FootShape& foot = physique_.feet[side];
    const Vec3 hip = rig_.at(rig_.roles.legs[side].upper);
    const double sign = outwardSign(side);
    const double inward = std::max(0.0, (foot.ankle.x - hip.x) * sign);
    const Vec3 shift{-sign * inward, 0, hip.z - midpoint(foot.ankle, foot.ball).z + stride_ * kStanceShare / 2};
    for (Vec3* point : {&foot.ankle, &foot.heel, &foot.ball, &foot.tip}) *point += shift;
  }

  FootState foot(Side side, double phase) const {
    const double own = phaseOf(side, phase);
    const double cycles = std::floor(own);
    FootState state = footAt(physique_.feet[side], stride_, own - cycles);
    state.ankle.z += stride_ * (cycles - phaseOf(side, 0));
    return state;
  }

  /// Lowest while both feet are down, and over each foot in turn.
  Vec3 hipsOffset(double phase) const {
    const double leg = rig_.legLength();
    return {kSway * leg * wave(Left, phase, 0.3), -kBob * leg * std::cos(4 * kPi * (phase - 0.03)), stride_ * phase};
  }

  /// As high as the hips can ride with each ankle still in reach at every key.
  double highestHips() const {
    double height = rig_.legLength();
    std::vector<JointPose> pose(rig_.skeleton.size());
    for (int key = 0; key < kKeysPerCycle; ++key) {
      const double phase = static_cast<double>(key) / kKeysPerCycle;
      strikePose(rig_, turnTrunk(phase), hipsOffset(phase), pose);
      for (const Side side : kSides) {
        const Limb& leg = rig_.roles.legs[side];
        const Vec3 span = rig_.at(leg.upper, pose) - foot(side, phase).ankle;
        const double reach = kLongestReach * lengthOf(rig_.skeleton, leg);
        height = std::min(height, std::sqrt(std::max(0.0, square(reach) - square(span.x) - square(span.z))) - span.y);
      }
    }
    return height;
  }

  /// The pelvis follows the forward leg, the chest turns against it, and the head stays level.
  Turns turnTrunk(double phase) const {
    const Humanoid& roles = rig_.roles;
    const Quat pelvis =
        axisAngle(kUnitY, -kPelvisYaw * wave(Left, phase)) * axisAngle(kUnitZ, kPelvisRoll * wave(Left, phase, 0.18));
    const Quat chest = axisAngle(kUnitY, kChestYaw * wave(Left, phase, 0.03)) *
                       axisAngle(kUnitZ, -0.3 * kPelvisRoll * wave(Left, phase, 0.2)) * axisAngle(kUnitX, kLean);
    Turns turns(rig_.skeleton.size());
    for (std::size_t i = 0; i < roles.spine.size(); ++i) {
      turns[roles.spine[i]] =
          slerp(pelvis, chest, static_cast<double>(i) / static_cast<double>(roles.spine.size() - 1));
    }
    for (std::size_t i = 0; i < roles.neck.size(); ++i) {
      turns[roles.neck[i]] =
          slerp(chest, {}, 0.85 * static_cast<double>(i + 1) / static_cast<double>(roles.neck.size()));
    }
    return turns;
  }

  void turnLeg(Side side, double phase, Vec3 hip, Turns& turns) const {
    const Limb& leg = rig_.roles.legs[side];
    const FootState state = foot(side, phase);
    const auto [thigh, shin] = solveTwoBones(rig_.upperBone(leg), rig_.lowerBone(leg), state.ankle - hip, {});
    turns[leg.upper] = thigh;
    turns[leg.lower] = shin;
    turns[leg.end] = state.foot;
    if (leg.tip != kNoJoint) turns[leg.tip] = state.toes;
  }

  /// Each arm hangs clear of the body and swings against its own leg, the forearm a little late.
  void turnArm(Side side, double phase, Turns& turns) const {
    const Limb& arm = rig_.roles.arms[side];
    const Quat chest = turns[rig_.roles.chest()].value_or(Quat{});
    const double sign = outwardSign(side);
    const auto hanging = [&](double spread, double forward) {
      return axisAngle(kUnitX, -forward) * axisAngle(kUnitZ, sign * spread) * -kUnitY;
    };
    const double spread = physique_.armSpread[side];
    const double swing = -kArmSwing * wave(side, phase, 0.02) - degrees(4);
    const double elbow = degrees(20) - degrees(11) * wave(side, phase, 0.07);

    // The arm is lowered before it is swung, so that its twist is the same in any rest pose.
    const Quat lowered = rotationBetween(rig_.upperBone(arm), hanging(spread, 0));
    const Quat upper = axisAngle(kUnitX, -swing) * lowered;
    const Quat lower = rotationBetween(upper * rig_.lowerBone(arm), hanging(spread, swing + elbow)) * upper;
    // Shoulders that were modelled with the arms raised come down with them.
    if (arm.girdle != kNoJoint) turns[arm.girdle] = chest * slerp({}, lowered, 0.12);
    turns[arm.upper] = chest * upper;
    turns[arm.lower] = chest * lower;
  }

  const UprightRig& rig_;
  Physique physique_;
  Side leading_;
  double stride_;
  double hipsHeight_ = 0;
};

}  // namespace

Clip generateWalk(const Body& body, const MotionOptions& options) {
  requireSkin(body);
  const UprightRig rig(body.skeleton, requireHumanoid(body.skeleton, body.frame, "The rig's skeleton"));
  const Walker walker(body, rig, options.mirror ? Right : Left);

  Clip clip{"walk", true, std::vector<double>(kKeysPerCycle + 1), {}};
  clip.poses.resize(clip.times.size() * rig.skeleton.size());
  for (int key = 0; key <= kKeysPerCycle; ++key) {
    const double phase = static_cast<double>(key) / kKeysPerCycle;
    clip.times[key] = phase * cycleSeconds(rig.legLength());
    walker.pose(phase, clip.key(key));
  }
  return finishClip(rig, std::move(clip), options.inPlace);
}

}  // namespace sinew
