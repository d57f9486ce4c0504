#include "motion/biped_gaits.h"

#include <algorithm>
#include <cmath>

#include "motion/gait.h"

namespace sinew {
namespace {

constexpr double kWalkStride = 1.42;  // In legs.

/// A leg swings like a pendulum, so the cycle grows with the root of its length, within what reads as walking.
double walkSeconds(const Biped& biped) {
  return std::clamp(1.18 * std::sqrt(biped.leg), 0.8, 1.4) * slowness(biped.options);
}

double landingOf(Side side, Side leading) { return side == leading ? 0 : -0.5; }

Side mirroredIfAsked(const Biped& biped, Side side) { return biped.options.mirror ? otherSide(side) : side; }

/// One slow shift of weight and two breaths a cycle.
BipedPose idling(const Biped& biped, double phase) {
  const double size = liveliness(biped.options, 0.5);
  const double sign = outwardSign(leadingSide(biped.options)) * size;
  const double shift = sign * wave(phase - 0.25);
  const double breath = size * wave(2 * phase - 0.25);
  BipedPose pose = biped.stand();
  pose.hips = Vec3{0.026 * shift, -0.003 * square(shift), 0.004 * wave(2 * phase - 0.25)} * biped.leg;
  pose.pelvis = roll(degrees(2.2) * shift) * yaw(degrees(1.5) * shift);
  pose.chest = roll(degrees(-1.4) * shift) * pitch(degrees(-1.2) * breath);
  pose.head = yaw(sign * degrees(7) * wave(phase - 0.3)) * pitch(degrees(1) * wave(2 * phase - 0.1));
  pose.sway = phase;
  for (const Side side : kSides) {
    pose.arms[side] = {.swing = degrees(-1.5) * wave(2 * phase - 0.35),
                       .raise = degrees(1.2) * (1 + outwardSign(side) * shift),
                       .elbow = degrees(2) * breath,
                       .shrug = degrees(1.2) * breath,
                       .grip = 0.05 * wave(2 * phase - 0.4)};
  }
  return pose;
}

/// Low, with the weight over the feet, the eyes level and the hands ready.
BipedPose crouched(const Biped& biped, BipedPose pose) {
  pose.hips += Vec3{0, -0.33, -0.12} * biped.leg;
  pose.pelvis = pitch(degrees(24)) * pose.pelvis;
  pose.chest = pitch(degrees(40)) * pose.chest;
  pose.head = pitch(degrees(6)) * pose.head;
  pose.kneesOut = {degrees(8), degrees(8)};
  for (ArmPose& arm : pose.arms) {
    arm.swing = degrees(30) + 0.6 * arm.swing;
    arm.raise += degrees(10);
    arm.elbow = degrees(48) + 0.5 * arm.elbow;
    arm.pronation = degrees(25);
    arm.grip += 0.15;
  }
  return pose;
}

/// `stride` is in metres, and `vigour` scales the trunk's and the arms' part in it.
BipedPose walking(const Biped& biped, double stride, double vigour, double phase) {
  const Side leading = leadingSide(biped.options);
  const double reach = stride / (kWalkStride * biped.leg + 1e-12);
  const double size = vigour * liveliness(biped.options, 0.5);
  // 1 as that side's heel lands, `lag` cycles late.
  const auto beat = [&](Side side, double lag) { return wave(phase - landingOf(side, leading) - lag); };
  BipedPose pose;
  // Lowest while both feet are down, and over each foot in turn.
  pose.hips = {0.02 * biped.leg * beat(Left, 0.3), -0.018 * square(reach) * biped.leg * wave(2 * (phase - 0.03)),
               stride * phase + 0.025 * biped.leg};
  // The pelvis follows the forward leg, the chest turns against it, and the head stays nearly level.
  pose.pelvis = yaw(degrees(-5) * reach * beat(Left, 0)) * roll(degrees(3) * beat(Left, 0.18));
  pose.chest = yaw(degrees(4) * size * beat(Left, 0.03)) * roll(degrees(-1) * beat(Left, 0.2)) *
               pitch(degrees(2) + degrees(0.8) * size * wave(2 * (phase - 0.1)));
  pose.head = slerp(pose.chest, {}, 0.85);
  pose.sway = phase - landingOf(Left, leading);
  for (const Side side : kSides) {
    const FootShape& flat = biped.physique.feet[side];
    const double own = phase - landingOf(side, leading);
    // A long foot tips less, or the leg would march.
    const double rocking =
        std::min(reach, 1.0) * std::clamp(0.16 * biped.leg / (std::abs(flat.ball.z - flat.ankle.z) + 1e-12), 0.55, 1.0);
    pose.feet[side] = footAt(flat, stride, rocking, own - std::floor(own));
    // The arch lands where its hip will be in mid-stance.
    pose.feet[side].ankle.z +=
        stride * (std::floor(own) + landingOf(side, leading) + kStanceShare / 2) - 0.25 * (flat.ball.z - flat.ankle.z);
    pose.arms[side] = {.swing = degrees(-16) * size * beat(side, -0.02) - degrees(2),
                       .turn = degrees(-6),
                       .elbow = degrees(17) * size * (1 - beat(side, 0.01))};
  }
  return pose;
}

struct RunningStep {
  double stride = 0;  ///< Metres.
  double duty = 0;
  double pace = 0;
};

/// A runner's foot, from the point under its hip, `phase` of a cycle after it lands.
FootState runningFoot(const Biped& biped, Side side, const RunningStep& step, double phase) {
  constexpr double kPushOff = degrees(52);
  const double leg = biped.leg;
  const auto planted = [&](double at) {
    const double behind = step.stride * (at - step.duty / 2) + 0.185 * leg;
    return biped.footing(side, kPushOff * square(std::max(0.0, at / step.duty - 0.35) / 0.65), kUnitZ * -behind);
  };
  if (phase <= step.duty) return planted(phase);

  // The heel is flung up behind, the knee drives it through, and it reaches out and is drawn back onto the ground.
  const double high = (1 + 0.35 * step.pace) * liveliness(biped.options, 0.2);
  const double wide = (1 + 0.15 * step.pace) * strideScale(biped.options);
  const FootShape& flat = biped.physique.feet[side];
  const Vec3 leaving = planted(step.duty).ankle;
  const Vec3 landing = planted(0).ankle;
  const std::array times{0.0, 0.2, 0.5, 0.82, 1.0};
  const std::array places{leaving, flat.ankle + Vec3{0, 0.33 * high, -0.6 * wide} * leg,
                          flat.ankle + Vec3{0, 0.37 * high, -0.13} * leg,
                          flat.ankle + Vec3{0, 0.1 * square(high), 0.35 * wide} * leg, landing};
  const std::array slopes{(leaving - planted(0.99 * step.duty).ankle) * (0.7 * (1 - step.duty) / (0.01 * step.duty)),
                          Vec3{0, 0.8, 0.3} * leg, Vec3{0, -0.45, 2 * wide} * leg, Vec3{0, -0.6 * high, 0.45} * leg,
                          Vec3{0, -0.45, -1.1} * leg};
  const double t = (phase - step.duty) / (1 - step.duty);
  std::size_t i = 0;
  while (i + 2 < times.size() && t > times[i + 1]) ++i;
  const double gap = times[i + 1] - times[i];
  const Vec3 ankle = hermite(places[i], slopes[i] * gap, places[i + 1], slopes[i + 1] * gap, (t - times[i]) / gap);
  const double tipped =
      hermite(kPushOff, degrees(330), 0.0, degrees(60), t) * smoothstep(1.02, 0.55, t) * smoothstep(1, 0.9, t);
  const Vec3 move = ankle - biped.footing(side, tipped).ankle;
  // A long foot on a short leg would scuff.
  return biped.footing(side, tipped, {0, std::max(move.y, 0.08 * leg * std::sin(kPi * t)), move.z});
}

}  // namespace

ProceduralMotion bipedIdle(const Biped& biped) {
  ProceduralMotion motion =
      biped.standing(5 * slowness(biped.options), true, [&biped](double phase) { return idling(biped, phase); });
  motion.keysPerSecond = 30;
  return motion;
}

ProceduralMotion bipedCrouchIdle(const Biped& biped) {
  ProceduralMotion motion = biped.standing(4 * slowness(biped.options), true, [&biped](double phase) {
    BipedPose pose = crouched(biped, idling(biped, phase));
    for (const Side side : kSides) {
      const bool leads = side == leadingSide(biped.options);
      pose.feet[side] = biped.footing(side, degrees(leads ? 0 : 22),
                                      Vec3{0.05 * outwardSign(side), 0, leads ? 0.1 : -0.14} * biped.leg,
                                      outwardSign(side) * degrees(10));
    }
    return pose;
  });
  motion.keysPerSecond = 30;
  return motion;
}

ProceduralMotion bipedWalk(const Biped& biped) {
  const double stride = kWalkStride * biped.leg * strideScale(biped.options);
  return biped.riding(walkSeconds(biped), true, [=, &biped](double phase) { return walking(biped, stride, 1, phase); });
}

/// It is a walk played backwards, toes first, with shorter steps and the trunk held over them.
ProceduralMotion bipedWalkBack(const Biped& biped) {
  const double stride = 1.0 * biped.leg * strideScale(biped.options);
  return biped.riding(walkSeconds(biped), true, [=, &biped](double phase) {
    BipedPose pose = walking(biped, stride, 0.6, -phase);
    pose.chest = pitch(degrees(3)) * pose.chest;
    for (ArmPose& arm : pose.arms) arm.elbow += degrees(10);
    return pose;
  });
}

ProceduralMotion bipedCrouchWalk(const Biped& biped) {
  const double stride = 0.95 * biped.leg * strideScale(biped.options);
  return biped.standing(1.1 * walkSeconds(biped), true, [=, &biped](double phase) {
    BipedPose pose = crouched(biped, walking(biped, stride, 1, phase));
    pose.hips += Vec3{0, 0.04, 0.05} * biped.leg;
    return pose;
  });
}

ProceduralMotion bipedRun(const Biped& biped, double pace) {
  const Side leading = leadingSide(biped.options);
  const double stride = (2.7 + 1.1 * pace) * biped.leg * strideScale(biped.options);
  const double size = liveliness(biped.options, 0.3);
  // A longer stride is spent in the air, since a leg can sweep no farther.
  const double duty = (0.3 - 0.075 * pace) / strideScale(biped.options);
  return biped.riding((0.64 - 0.1 * pace) * walkSeconds(biped), true, [=, &biped](double phase) {
    const auto beat = [&](Side side, double lag) { return wave(phase - landingOf(side, leading) - lag); };
    BipedPose pose;
    // A runner is lowest in mid-stance and highest in the air, the opposite of a walker.
    pose.hips = {0.01 * biped.leg * beat(Left, 0.15),
                 (0.01 * pace - 0.04) * size * biped.leg * wave(2 * (phase - 0.42 * duty)), stride * phase};
    pose.pelvis =
        yaw(degrees(-8) * beat(Left, -0.1)) * roll(degrees(4) * beat(Left, 0.1)) * pitch(degrees(11 + 7 * pace));
    pose.chest = pitch(degrees(16 + 10 * pace) + degrees(1.5) * wave(2 * (phase - 0.2))) *
                 yaw(degrees(12 + 3 * pace) * size * beat(Left, -0.12));
    pose.head = pitch(degrees(3 + 3 * pace)) * slerp(pose.chest, {}, 0.9);
    pose.sway = phase - landingOf(Left, leading);
    for (const Side side : kSides) {
      const double own = phase - landingOf(side, leading);
      pose.feet[side] = runningFoot(biped, side, {stride, duty, pace}, own - std::floor(own));
      pose.feet[side].ankle.z += stride * phase;
      const double back = beat(side, -0.12);
      // The hand comes in towards the breastbone in front, and passes wide of the hip.
      pose.arms[side] = {.swing = degrees(-36 - 22 * pace) * size * back - degrees(8 - 12 * pace),
                         .raise = degrees(5 + 1.5 * back),
                         .turn = degrees(-8 + 12 * back),
                         .elbow = degrees(74) - degrees(16 + 6 * pace) * beat(side, -0.08),
                         .grip = std::lerp(0.55, -0.4, pace)};
    }
    return pose;
  });
}

ProceduralMotion bipedStrafe(const Biped& biped, Side towards) {
  const Side leading = mirroredIfAsked(biped, towards);
  const double sign = outwardSign(leading);
  const double stride = 0.6 * biped.leg * strideScale(biped.options);
  const double size = liveliness(biped.options, 0.4);
  const Gait gait{[=](double cycles) { return Heading{{}, 0, kUnitX * (sign * stride * cycles)}; }, 0.56,
                  0.075 * size * biped.leg};
  return biped.riding(0.72 * walkSeconds(biped), true, [=, &biped](double phase) {
    // 1 with the feet apart, as the leading one lands.
    const double apart = wave(phase + 0.03);
    BipedPose pose;
    pose.hips = {sign * (stride * phase + 0.03 * biped.leg * wave(phase - 0.28)), -0.022 * biped.leg * apart,
                 -0.02 * biped.leg};
    pose.pelvis = yaw(sign * degrees(6)) * roll(sign * degrees(3) * wave(phase - 0.25)) * pitch(degrees(5));
    pose.chest = roll(-sign * degrees(2 + 1.5 * size * wave(phase - 0.3))) * pitch(degrees(7));
    pose.head = yaw(sign * degrees(4));
    pose.sway = phase;
    for (const Side side : kSides) {
      const Step step = stepAt(gait, kUnitX * (0.24 * outwardSign(side) * stride), landingOf(side, leading), phase);
      const double heel =
          degrees(16) * (step.swing > 0 ? smoothstep(1, 0.5, step.swing) : smoothstep(0.6, 1, step.stance));
      pose.feet[side] = biped.footing(side, heel, step.position, outwardSign(side) * degrees(7));
      pose.arms[side] = {.swing = degrees(6 + 4 * size * wave(phase - landingOf(side, leading) - 0.1)),
                         .raise = degrees(5 + 4 * size * wave(phase - 0.08)),
                         .elbow = degrees(24 + 5 * size * wave(phase - 0.15)),
                         .grip = 0.15};
    }
    return pose;
  });
}

ProceduralMotion bipedTurn(const Biped& biped, Side towards, int quarters) {
  const Side leading = mirroredIfAsked(biped, towards);
  const double length = 1.6 + quarters;
  const Vec3 pivot = between(biped.rig.skeleton, biped.rig.roles.legs);
  const auto angleAt = [=](double cycles) {
    return outwardSign(leading) * degrees(90 * quarters) * smoothstep(0.35, length - 0.55, cycles);
  };
  const Gait gait{[=](double cycles) { return Heading{pivot, angleAt(cycles), {}}; }, 0.62, 0.07 * biped.leg};
  return biped.standing(0.62 * length * walkSeconds(biped), false, [=, &biped](double phase) {
    const double cycles = length * phase;
    const double stepping = during(0.05, 1, 0.2, phase);
    BipedPose pose;
    // The eyes lead, the chest follows, and the weight goes over the foot that stays down.
    pose.head = yaw(angleAt(cycles + 0.33));
    pose.chest = yaw(angleAt(cycles + 0.12));
    pose.pelvis = yaw(angleAt(cycles));
    pose.hips = pose.pelvis * Vec3{outwardSign(leading) * 0.035 * biped.leg * stepping * wave(cycles - 0.31),
                                   -0.014 * biped.leg * stepping, 0};
    for (const Side side : kSides) {
      const Vec3 ball = biped.physique.feet[side].ball;
      const Step step = stepAt(gait, ball, landingOf(side, leading), cycles);
      pose.feet[side] =
          biped.footing(side, degrees(12) * square(std::sin(kPi * step.swing)), step.position - ball, step.yaw);
      pose.arms[side] = {.swing = degrees(-7) * stepping * wave(cycles - landingOf(side, leading)),
                         .raise = degrees(3) * stepping,
                         .elbow = degrees(8) * stepping};
    }
    return pose;
  });
}

}  // namespace sinew
