#include "motion/beast_acts.h"

#include <algorithm>
#include <cmath>

#include "motion/gait.h"

namespace sinew {
namespace {

/// When in a cycle each paw lands, with the left leading: the two hind, and then the two front.
using Footfalls = std::array<double, 4>;
constexpr Footfalls kWalkFootfalls{0, 0.5, 0.2, 0.7};
constexpr Footfalls kTrotFootfalls{0, 0.5, 0.5, 0};

double walkSeconds(const Beast& beast) { return std::clamp(1.3 * std::sqrt(beast.leg), 0.6, 1.6); }

/// The pastern stays near upright: it leans with the leg through the stance, and folds back in the swing.
void stepPaws(const Gait& gait, const Footfalls& footfalls, Side leading, double cycles, double lean, BeastPose& pose) {
  for (std::size_t i = 0; i < pose.paws.size(); ++i) {
    PawPose& paw = pose.paws[i];
    const Step step = stepAt(gait, paw.position, footfalls[leading == Left ? i : i ^ 1U], cycles);
    const double fold = square(std::sin(kPi * std::pow(step.swing, 0.7))) *
                        std::min(1.0, (step.position.y - paw.position.y) / (0.3 * gait.lift));
    const double leaning =
        lean * (step.swing > 0 ? 1 - 1.8 * smoothstep(0.2, 0.95, step.swing) : 1.8 * step.stance - 0.8);
    paw = {step.position, step.yaw, leaning + degrees(i < 2 ? 22 : 62) * fold, degrees(i < 2 ? 40 : 75) * fold};
  }
}

Act travelling(const Beast& beast, Side leading, bool trots) {
  const double stride = (trots ? 1.2 : 0.85) * beast.leg;
  const Gait gait{[=](double cycles) { return Heading{{}, 0, kUnitZ * (stride * cycles)}; }, trots ? 0.42 : 0.64,
                  (trots ? 0.15 : 0.1) * beast.leg};
  const Footfalls& footfalls = trots ? kTrotFootfalls : kWalkFootfalls;
  return beast.riding((trots ? 0.58 : 1) * walkSeconds(beast), true, [=, &beast](double phase) {
    const double sign = outwardSign(leading);
    const double sway = trots ? 0.5 : 1;
    // A walker vaults over its legs, and a trotter sinks into them.
    const double bob = trots ? -0.022 * wave(2 * (phase - 0.21)) : 0.01 * wave(2 * (phase - 0.32));
    BeastPose pose = beast.stand();
    pose.hips = {sign * sway * 0.012 * beast.leg * wave(phase - 0.3), bob * beast.leg, stride * phase};
    pose.pelvis = yaw(sign * sway * degrees(-4) * wave(phase)) * roll(sign * sway * degrees(3) * wave(phase - 0.25));
    pose.chest = yaw(sign * sway * degrees(3) * wave(phase - 0.1)) *
                 roll(sign * sway * degrees(2) * wave(phase - footfalls[2] - 0.25));
    pose.head = pitch(degrees(trots ? 5 : 9) + degrees(2.5) * wave(2 * (phase - footfalls[2] - 0.12)));
    pose.ears = degrees(trots ? 7 : 3) * wave(2 * (phase - 0.35));
    pose.tailSweep = sign * degrees(16);
    pose.tailCycles = phase;
    pose.tailLift = degrees(trots ? 5 : 2) * wave(2 * (phase - 0.3));
    stepPaws(gait, footfalls, leading, phase, degrees(24), pose);
    return pose;
  });
}

/// A quarter turn on the spot, from standing to standing. The shoulders lead.
Act turning(const Beast& beast, Side leading) {
  constexpr double kCycles = 4.2;
  const Vec3 hips = between(beast.rig.skeleton, beast.rig.roles.legs);
  const Vec3 pivot = lerp(hips, between(beast.rig.skeleton, beast.rig.roles.arms), 0.45);
  const auto angleAt = [=](double cycles) { return outwardSign(leading) * degrees(90) * smoothstep(0.7, 3.5, cycles); };
  const Gait gait{[=](double cycles) { return Heading{pivot, angleAt(cycles), {}}; }, 0.64, 0.09 * beast.leg};
  return beast.riding(0.7 * kCycles * walkSeconds(beast), false, [=, &beast](double phase) {
    const double cycles = kCycles * phase;
    BeastPose pose = beast.stand();
    pose.hips = gait.path(cycles)(hips) - hips;
    pose.pelvis = yaw(angleAt(cycles - 0.12));
    pose.chest = yaw(angleAt(cycles + 0.2));
    pose.head = yaw(angleAt(cycles + 0.7));
    pose.tailSweep = degrees(12) * during(0, 1, 0.2, phase);
    pose.tailCycles = cycles;
    stepPaws(gait, kWalkFootfalls, leading, cycles, 0, pose);
    return pose;
  });
}

BeastPose idling(const Beast& beast, double sign, double phase) {
  const double breath = wave(3 * phase);
  BeastPose pose = beast.stand();
  pose.hips = Vec3{sign * 0.008 * wave(phase - 0.25), 0.002 * breath, 0.008 * wave(phase)} * beast.leg;
  pose.chest = pitch(degrees(0.7) * breath);
  pose.head = yaw(sign * degrees(13) * wave(phase - 0.25)) * pitch(degrees(3) * wave(2 * phase));
  pose.ears = degrees(-14) * during(0.55, 0.7, 0.05, phase);
  pose.tailSweep = sign * degrees(10);
  pose.tailCycles = 2 * phase;
  return pose;
}

/// Like a sphinx: it sits, walks its front paws out, and sinks between its elbows.
Act lyingDown(const Beast& beast, Side leading) {
  const Vec3 hips = between(beast.rig.skeleton, beast.rig.roles.legs);
  const Vec3 shoulders = between(beast.rig.skeleton, beast.rig.roles.arms);
  const BeastPose stood = beast.stand();
  const double hipsDrop =
      std::max(0.0, hips.y - stood.paws[0].position.y - std::max(beast.boneLength(0, 0), 0.3 * beast.leg));
  const double chestDrop = std::max(0.0, shoulders.y - stood.paws[2].position.y - 1.2 * beast.boneLength(2, 0));
  return beast.riding(2.6, false, [=, &beast](double phase) {
    const double sat = smoothstep(0.03, 0.6, phase);
    const double sunk = smoothstep(0.22, 0.85, phase);
    const double rise = std::clamp((hipsDrop * sat - chestDrop * sunk) / distance(hips, shoulders), -0.6, 0.6);
    BeastPose pose = stood;
    pose.hips = {0, -hipsDrop * sat, -0.2 * beast.leg * sat};
    pose.pelvis = pose.chest = pitch(-std::asin(rise));
    pose.head = pitch(degrees(14) * during(0.1, 1, 0.4, phase) - degrees(4) * sunk);
    pose.tailLift = degrees(-35) * sat;
    pose.tailSweep = outwardSign(leading) * degrees(30) * sunk;
    pose.ears = degrees(-10) * during(0.1, 0.9, 0.3, phase);
    for (std::size_t i = 0; i < pose.paws.size(); ++i) {
      PawPose& paw = pose.paws[i];
      paw.pastern = beast.pasternWhenLying(i) * (i < 2 ? sat : sunk);
      paw.splay = degrees(i < 2 ? 35 : 6) * sat;
      if (i < 2) continue;
      const double start = kSides[i % 2] == leading ? 0.2 : 0.42;
      const double step = smoothstep(start, start + 0.22, phase);
      const double stretched =
          shoulders.z - 0.22 * beast.leg + 0.97 * (beast.boneLength(i, 1) + beast.boneLength(i, 2));
      paw.position +=
          Vec3{0, 0.06 * beast.leg * std::sin(kPi * step), std::max(0.0, stretched - paw.position.z) * step};
    }
    return pose;
  });
}

/// 115 degrees in all, spread over the spine, the neck and the head.
Act lookingBack(const Beast& beast, double sign) {
  return beast.riding(3.6, true, [=, &beast](double phase) {
    const double look = during(0.08, 0.92, 0.26, phase);
    const double bend = during(0.12, 0.9, 0.3, phase);
    BeastPose pose = beast.stand();
    pose.pelvis = yaw(-sign * degrees(5) * bend);
    pose.chest = yaw(sign * degrees(20) * bend);
    pose.head = yaw(sign * degrees(115) * look) * roll(sign * degrees(8) * during(0.35, 0.7, 0.1, phase));
    pose.ears = degrees(12) * look;
    pose.tailLift = degrees(-12) * bend;
    return pose;
  });
}

Act wagging(const Beast& beast, double sign) {
  return beast.riding(1.2, true, [=, &beast](double phase) {
    const double wag = sign * wave(4 * phase + 0.1);
    BeastPose pose = beast.stand();
    pose.hips = Vec3{-0.016 * wag, -0.004 * wave(2 * phase), 0} * beast.leg;
    pose.pelvis = yaw(degrees(4) * wag) * roll(degrees(2) * wag);
    pose.head = roll(sign * degrees(7) * wave(phase)) * pitch(degrees(-5));
    pose.ears = degrees(8);
    pose.tailLift = degrees(12);
    pose.tailSweep = sign * degrees(48);
    pose.tailCycles = 4 * phase;
    return pose;
  });
}

}  // namespace

Repertoire beastRepertoire(const std::shared_ptr<const Beast>& beast, Side leading) {
  const double sign = outwardSign(leading);
  const auto idle = [=] {
    Act act = beast->riding(5, true, [=](double phase) { return idling(*beast, sign, phase); });
    act.keysPerSecond = 30;
    return act;
  };
  return {{"walk", [=] { return travelling(*beast, leading, false); }},
          {"idle", idle},
          {"trot", [=] { return travelling(*beast, leading, true); }},
          {"turn", [=] { return turning(*beast, leading); }},
          {"lie-down", [=] { return lyingDown(*beast, leading); }},
          {"look-back", [=] { return lookingBack(*beast, sign); }},
          {"wag", [=] { return wagging(*beast, sign); }}};
}

}  // namespace sinew
