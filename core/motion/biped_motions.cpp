#include "motion/biped_motions.h"

#include <algorithm>
#include <cmath>

#include "motion/biped_gaits.h"

namespace sinew {
namespace {

/// One slow shift of weight and two breaths a cycle.
BipedPose idling(const Biped& biped, double sign, double phase) {
  const double shift = sign * wave(phase - 0.25);
  const double breath = wave(2 * phase);
  BipedPose pose = biped.stand();
  pose.hips = Vec3{0.022 * shift, -0.002 * breath, 0.004 * wave(phase)} * biped.leg;
  pose.pelvis = roll(degrees(2) * shift) * yaw(degrees(1.5) * shift);
  pose.chest = roll(degrees(-1.2) * shift) * pitch(degrees(1.2) * breath);
  pose.head = yaw(sign * degrees(7) * wave(phase - 0.1)) * pitch(degrees(1.2) * wave(2 * phase - 0.1));
  pose.tail = phase;
  for (const Side side : kSides)
    pose.arms[side] = {.swing = degrees(1.5) * wave(2 * phase - 0.15) - degrees(2),
                       .raise = degrees(1.5),
                       .elbow = degrees(14) - degrees(2) * breath};
  return pose;
}

ProceduralMotion waving(const Biped& biped, Side hand) {
  return biped.riding(3, true, [=, &biped](double phase) {
    const double sign = outwardSign(hand);
    const double up = during(0.02, 0.98, 0.22, phase);
    const double sweep = wave(6 * phase) * during(0.15, 0.85, 0.1, phase);
    BipedPose pose = idling(biped, -sign, phase);
    pose.chest = roll(sign * degrees(4) * up) * pose.chest;
    pose.head = roll(-sign * degrees(5) * up) * slerp(pose.head, {}, up);
    ArmPose& arm = pose.arms[hand];
    arm.raise += (degrees(92) - biped.physique.armSpread[hand] + degrees(4) * sweep) * up;
    arm.swing += degrees(12) * up;
    arm.turn = degrees(78) * up;
    arm.elbow += (degrees(62) + degrees(22) * sweep) * std::sqrt(up);
    return pose;
  });
}

ProceduralMotion jumping(const Biped& biped) {
  // Phases: deepest in the crouch, leaving the ground, landing, and deepest again.
  constexpr double kCrouch = 0.26;
  constexpr double kTakeOff = 0.38;
  constexpr double kLanding = 0.66;
  constexpr double kAbsorbed = 0.76;
  constexpr double kPush = degrees(38);
  return biped.standing(std::clamp(1.9 * std::sqrt(biped.leg), 1.2, 2.2), true, [=, &biped](double phase) {
    const double air = std::clamp((phase - kTakeOff) / (kLanding - kTakeOff), 0.0, 1.0);
    const double arc = 4 * air * (1 - air);
    // The legs extend ever faster into the take-off, and give way at once on landing.
    const double launch = std::clamp((phase - kCrouch) / (kTakeOff - kCrouch), 0.0, 1.0);
    const double impact = std::clamp((kAbsorbed - phase) / (kAbsorbed - kLanding), 0.0, 1.0);
    const double crouch = phase < kLanding ? smoothstep(0.03, kCrouch, phase) * (1 - square(launch))
                                           : 0.85 * (1 - square(impact)) * smoothstep(0.98, kAbsorbed, phase);
    const double tiptoe = phase < kLanding ? smoothstep(0.4, 1, launch) : smoothstep(0.4, 1, impact);
    BipedPose pose = biped.stand();
    for (const Side side : kSides) {
      pose.feet[side] = biped.onBall(side, kPush * tiptoe, kUnitY * (biped.leg * (0.42 * arc + 0.13 * arc * arc)));
      pose.feet[side].toes = pitch(kPush * 0.7 * arc);
      const double flung = during(kCrouch, kAbsorbed + 0.05, 0.2, phase);
      pose.arms[side] = {.swing = degrees(phase < kLanding ? -45 : 22) * crouch + degrees(95) * flung,
                         .raise = degrees(12) * flung,
                         .elbow = degrees(14) + degrees(25) * (crouch + flung)};
    }
    const double heels = biped.onBall(Left, kPush * tiptoe).ankle.y - biped.physique.feet[Left].ankle.y;
    pose.hips = Vec3{0, 0.42 * arc - 0.3 * crouch, -0.14 * crouch} * biped.leg + kUnitY * (0.85 * heels);
    pose.pelvis = pitch(degrees(26) * crouch);
    pose.chest = pitch(degrees(38) * crouch - degrees(4) * arc);
    pose.head = slerp(pose.chest, {}, 0.65);
    return pose;
  });
}

/// Onto a seat at the height of its knees, where it stays.
ProceduralMotion sitting(const Biped& biped) {
  const double thigh = length(biped.rig.upperBone(biped.rig.roles.legs[Left]));
  return biped.standing(2.2, false, [=, &biped](double phase) {
    const double down = smoothstep(0.08, 0.68, phase);
    // Leaning forward keeps the weight over the feet until the seat takes it.
    const double lean = during(0.02, 0.95, 0.45, phase);
    BipedPose pose = biped.stand();
    pose.hips = Vec3{0, -0.92 * down, -0.85 * smoothstep(0, 0.72, phase)} * thigh;
    pose.pelvis = pitch(degrees(24) * lean - degrees(5) * down);
    pose.chest = pitch(degrees(36) * lean + degrees(4) * down);
    pose.head = slerp(pose.chest, {}, 0.6);
    for (const Side side : kSides)
      pose.arms[side] = {.swing = degrees(32) * lean + degrees(14) * down,
                         .elbow = degrees(12) + degrees(42) * down,
                         .turn = degrees(-18) * down};
    return pose;
  });
}

}  // namespace

MotionSet bipedMotionSet(const std::shared_ptr<const Biped>& biped, Side leading) {
  const auto idle = [=] {
    ProceduralMotion motion =
        biped->riding(5, true, [=](double phase) { return idling(*biped, outwardSign(leading), phase); });
    motion.keysPerSecond = 30;
    return motion;
  };
  return {{"walk", [=] { return bipedWalk(*biped, leading); }},
          {"idle", idle},
          {"run", [=] { return bipedRun(*biped, leading); }},
          {"jump", [=] { return jumping(*biped); }},
          {"wave", [=] { return waving(*biped, leading == Left ? Right : Left); }},
          {"sit", [=] { return sitting(*biped); }},
          {"turn", [=] { return bipedTurn(*biped, leading); }}};
}

}  // namespace sinew
