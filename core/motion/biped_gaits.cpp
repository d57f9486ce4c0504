#include "motion/biped_gaits.h"

#include <algorithm>
#include <cmath>

#include "motion/gait.h"

namespace sinew {
namespace {

/// A leg swings like a pendulum, so the cycle grows with the root of its length, within what reads as walking.
double walkSeconds(double legLength) { return std::clamp(1.18 * std::sqrt(legLength), 0.8, 1.4); }

double landingOf(Side side, Side leading) { return side == leading ? 0 : -0.5; }

}  // namespace

ProceduralMotion bipedWalk(const Biped& biped, Side leading) {
  const double stride = 1.36 * biped.leg;
  return biped.riding(walkSeconds(biped.leg), true, [=, &biped](double phase) {
    // 1 as that side's heel lands, `lag` cycles late.
    const auto beat = [&](Side side, double lag) { return wave(phase - landingOf(side, leading) - lag); };
    BipedPose pose;
    // Lowest while both feet are down, and over each foot in turn.
    pose.hips = {0.018 * biped.leg * beat(Left, 0.3), -0.014 * biped.leg * wave(2 * (phase - 0.03)), stride * phase};
    // The pelvis follows the forward leg, the chest turns against it, and the head stays nearly level.
    pose.pelvis = yaw(degrees(-5) * beat(Left, 0)) * roll(degrees(3) * beat(Left, 0.18));
    pose.chest = yaw(degrees(4) * beat(Left, 0.03)) * roll(degrees(-1) * beat(Left, 0.2)) * pitch(degrees(2));
    pose.head = slerp(pose.chest, {}, 0.85);
    pose.tail = phase - landingOf(Left, leading);
    for (const Side side : kSides) {
      const FootShape& flat = biped.physique.feet[side];
      const double own = phase - landingOf(side, leading);
      pose.feet[side] = footAt(flat, stride, own - std::floor(own));
      // The arch lands where its hip will be in mid-stance.
      pose.feet[side].ankle.z += stride * (std::floor(own) + landingOf(side, leading) + kStanceShare / 2) -
                                 0.25 * (flat.ball.z - flat.ankle.z);
      pose.arms[side] = {.swing = degrees(-17) * beat(side, 0.02) - degrees(4),
                         .elbow = degrees(20) - degrees(11) * beat(side, 0.07)};
    }
    return pose;
  });
}

ProceduralMotion bipedRun(const Biped& biped, Side leading) {
  const double stride = 2.5 * biped.leg;
  const Gait gait{[=](double cycles) { return Heading{{}, 0, kUnitZ * (stride * cycles)}; }, 0.3, 0};
  return biped.riding(0.64 * walkSeconds(biped.leg), true, [=, &biped](double phase) {
    const auto beat = [&](Side side, double lag) { return wave(phase - landingOf(side, leading) - lag); };
    BipedPose pose;
    // A runner is lowest in mid-stance and highest in the air, the opposite of a walker.
    pose.hips = {0.01 * biped.leg * beat(Left, 0.15), -0.04 * biped.leg * wave(2 * (phase - 0.14)), stride * phase};
    pose.pelvis = yaw(degrees(-8) * beat(Left, -0.1)) * roll(degrees(4) * beat(Left, 0.1)) * pitch(degrees(6));
    pose.chest = yaw(degrees(12) * beat(Left, -0.12)) * pitch(degrees(11) + degrees(1.5) * wave(2 * (phase - 0.2)));
    pose.head = slerp(pose.chest, {}, 0.75);
    pose.tail = phase - landingOf(Left, leading);
    for (const Side side : kSides) {
      const Step step = stepAt(gait, {}, landingOf(side, leading), phase);
      const double t = step.swing;
      const double pushOff = degrees(55) * square(smoothstep(0.3, 1.15, step.stance));
      const double tipped =
          t > 0 ? pushOff * smoothstep(0.9, 0.3, t) + degrees(50) * square(std::sin(kPi * std::min(t / 0.7, 1.0)))
                : pushOff;
      // The heel is flung up behind, and the foot then reaches out and is drawn back onto the ground.
      const double height = 0.3 * std::pow(std::sin(kPi * std::pow(t, 0.72)), 2);
      const double carried =
          0.11 * stride * std::sin(2 * kPi * t) * square(std::cos(kPi * t / 2)) * smoothstep(0, 0.15, t);
      pose.feet[side] =
          biped.onBall(side, tipped, step.position + Vec3{0, height * biped.leg, carried - 0.13 * biped.leg});
      if (t > 0) pose.feet[side].toes = pitch(tipped * smoothstep(0, 0.25, t));
      pose.arms[side] = {.swing = degrees(-36) * beat(side, -0.12) - degrees(12),
                         .raise = degrees(5),
                         .elbow = degrees(88) - degrees(16) * beat(side, -0.08),
                         .turn = degrees(-14)};
    }
    return pose;
  });
}

ProceduralMotion bipedTurn(const Biped& biped, Side leading) {
  constexpr double kCycles = 2.6;
  const Vec3 pivot = between(biped.rig.skeleton, biped.rig.roles.legs);
  const auto angleAt = [=](double cycles) {
    return outwardSign(leading) * degrees(90) * smoothstep(0.35, 2.05, cycles);
  };
  const Gait gait{[=](double cycles) { return Heading{pivot, angleAt(cycles), {}}; }, 0.62, 0.07 * biped.leg};
  return biped.riding(0.8 * kCycles * walkSeconds(biped.leg), false, [=, &biped](double phase) {
    const double cycles = kCycles * phase;
    const double stepping = during(0.05, 1, 0.2, phase);
    BipedPose pose;
    // The eyes lead, the chest follows, and the weight goes over the foot that stays down.
    pose.head = yaw(angleAt(cycles + 0.33));
    pose.chest = yaw(angleAt(cycles + 0.12));
    pose.pelvis = yaw(angleAt(cycles));
    pose.hips = pose.pelvis * Vec3{outwardSign(leading) * 0.035 * biped.leg * stepping * wave(cycles - 0.31),
                                   -0.008 * biped.leg * stepping, 0};
    for (const Side side : kSides) {
      const Step step = stepAt(gait, biped.physique.feet[side].ankle, landingOf(side, leading), cycles);
      pose.feet[side] = {step.position, yaw(step.yaw) * pitch(degrees(10) * std::sin(kPi * step.swing)), yaw(step.yaw)};
      pose.arms[side].swing = degrees(-7) * stepping * wave(cycles - landingOf(side, leading));
    }
    return pose;
  });
}

}  // namespace sinew
