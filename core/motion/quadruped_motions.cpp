#include "motion/quadruped_motions.h"

#include <algorithm>
#include <cmath>

#include "motion/animal_moves.h"
#include "motion/gait.h"
#include "motion/quadruped.h"

namespace sinew {
namespace {

/// When in a cycle each paw lands, with the left leading: the two hind, and then the two front.
using Footfalls = std::array<double, 4>;
constexpr Footfalls kWalkFootfalls{0, 0.5, 0.2, 0.7};
constexpr Footfalls kTrotFootfalls{0, 0.5, 0.5, 0};
constexpr Footfalls kGallopFootfalls{0, 0.11, 0.42, 0.54};

double pawCycleSeconds(const Quadruped& quadruped) {
  return std::clamp(1.3 * std::sqrt(quadruped.leg), 0.6, 1.6) * slowness(quadruped.options);
}

/// The pastern stays near upright: it leans with the leg through the stance, and folds back in the swing.
void stepPaws(const Gait& gait, const Footfalls& footfalls, Side leading, double cycles, double lean,
              QuadrupedPose& pose) {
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

ProceduralMotion travelling(const Quadruped& quadruped, bool trots) {
  const Side leading = leadingSide(quadruped.options);
  const double size = liveliness(quadruped.options, 0.4);
  const double stride = (trots ? 1.2 : 0.85) * quadruped.leg * strideScale(quadruped.options);
  const Gait gait{[=](double cycles) { return Heading{{}, 0, kUnitZ * (stride * cycles)}; }, trots ? 0.42 : 0.64,
                  (trots ? 0.15 : 0.1) * size * quadruped.leg};
  const Footfalls& footfalls = trots ? kTrotFootfalls : kWalkFootfalls;
  return quadruped.riding((trots ? 0.58 : 1) * pawCycleSeconds(quadruped), true, [=, &quadruped](double phase) {
    const double sign = outwardSign(leading);
    const double sway = size * (trots ? 0.5 : 1);
    // A walker vaults over its legs, and a trotter sinks into them.
    const double bob = trots ? -0.022 * wave(2 * (phase - 0.21)) : 0.01 * wave(2 * (phase - 0.32));
    QuadrupedPose pose = quadruped.stand();
    pose.hips = {sign * sway * 0.012 * quadruped.leg * wave(phase - 0.3), bob * quadruped.leg, stride * phase};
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

/// The hind pair land and drive, the body stretches, the front pair catch it, and it flies with its legs gathered.
ProceduralMotion galloping(const Quadruped& quadruped) {
  const Side leading = leadingSide(quadruped.options);
  const double size = liveliness(quadruped.options, 0.3);
  const double stride = 2.4 * quadruped.leg * strideScale(quadruped.options);
  const Gait gait{[=](double cycles) { return Heading{{}, 0, kUnitZ * (stride * cycles)}; },
                  0.24 / strideScale(quadruped.options), 0.32 * size * quadruped.leg};
  return quadruped.riding(0.5 * pawCycleSeconds(quadruped), true, [=, &quadruped](double phase) {
    const double rock = degrees(6) * size * wave(phase - 0.68);
    const double arch = degrees(12) * size * wave(phase - 0.92);
    QuadrupedPose pose = quadruped.stand();
    pose.hips = Vec3{0, 0.045 * size * wave(phase - 0.72), 0.05 * wave(phase - 0.92) - 0.05} * quadruped.leg +
                kUnitZ * (stride * phase);
    pose.pelvis = pitch(rock - arch);
    pose.chest = pitch(rock + 0.7 * arch);
    pose.head = pitch(degrees(6) + degrees(4) * wave(phase - 0.72));
    pose.neck = degrees(12);
    pose.ears = degrees(-16 + 8 * wave(phase - 0.9));
    pose.tailLift = degrees(14 + 14 * wave(phase - 0.15));
    pose.tailCycles = phase;
    stepPaws(gait, kGallopFootfalls, leading, phase, degrees(34), pose);
    return pose;
  });
}

/// A quarter turn on the spot, from standing to standing. The shoulders lead.
ProceduralMotion turning(const Quadruped& quadruped, Side towards) {
  const Side leading = quadruped.options.mirror ? otherSide(towards) : towards;
  constexpr double kCycles = 4.2;
  const Vec3 hips = between(quadruped.rig.skeleton, quadruped.rig.roles.legs);
  const Vec3 pivot = lerp(hips, between(quadruped.rig.skeleton, quadruped.rig.roles.arms), 0.45);
  const auto angleAt = [=](double cycles) { return outwardSign(leading) * degrees(90) * smoothstep(0.7, 3.5, cycles); };
  const Gait gait{[=](double cycles) { return Heading{pivot, angleAt(cycles), {}}; }, 0.64, 0.09 * quadruped.leg};
  return quadruped.riding(0.7 * kCycles * pawCycleSeconds(quadruped), false, [=, &quadruped](double phase) {
    const double cycles = kCycles * phase;
    QuadrupedPose pose = quadruped.stand();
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

QuadrupedPose breathing(const Quadruped& quadruped, double phase) {
  const double sign = outwardSign(leadingSide(quadruped.options)) * liveliness(quadruped.options, 0.5);
  const double breath = wave(3 * phase);
  QuadrupedPose pose = quadruped.stand();
  pose.hips = Vec3{sign * 0.008 * wave(phase - 0.25), 0.002 * breath, 0.008 * wave(phase)} * quadruped.leg;
  pose.chest = pitch(degrees(0.7) * breath);
  pose.head = yaw(sign * degrees(13) * wave(phase - 0.25)) * pitch(degrees(3) * wave(2 * phase));
  pose.ears = degrees(-14) * during(0.55, 0.7, 0.05, phase);
  pose.tailSweep = sign * degrees(10);
  pose.tailCycles = 2 * phase;
  return pose;
}

ProceduralMotion resting(const Quadruped& quadruped) {
  ProceduralMotion motion = quadruped.riding(5 * slowness(quadruped.options), true,
                                             [&quadruped](double phase) { return breathing(quadruped, phase); });
  motion.keysPerSecond = 30;
  return motion;
}

/// Like a sphinx: it sits, walks its front paws out, and sinks between its elbows.
ProceduralMotion lyingDown(const Quadruped& quadruped) {
  const Side leading = leadingSide(quadruped.options);
  const Vec3 hips = between(quadruped.rig.skeleton, quadruped.rig.roles.legs);
  const Vec3 shoulders = between(quadruped.rig.skeleton, quadruped.rig.roles.arms);
  const QuadrupedPose stood = quadruped.stand();
  const double hipsDrop = quadruped.sittingDrop();
  const double chestDrop = std::max(0.0, shoulders.y - stood.paws[2].position.y - 1.2 * quadruped.boneLength(2, 0));
  return quadruped.riding(2.6 * slowness(quadruped.options), false, [=, &quadruped](double phase) {
    const double sat = smoothstep(0.03, 0.6, phase);
    const double sunk = smoothstep(0.22, 0.85, phase);
    const double rise = std::clamp((hipsDrop * sat - chestDrop * sunk) / distance(hips, shoulders), -0.6, 0.6);
    QuadrupedPose pose = stood;
    pose.hips = {0, -hipsDrop * sat, -0.2 * quadruped.leg * sat};
    pose.pelvis = pose.chest = pitch(-std::asin(rise));
    pose.head = pitch(degrees(14) * during(0.1, 1, 0.4, phase) - degrees(4) * sunk);
    pose.tailLift = degrees(-35) * sat;
    pose.tailSweep = outwardSign(leading) * degrees(30) * sunk;
    pose.ears = degrees(-10) * during(0.1, 0.9, 0.3, phase);
    for (std::size_t i = 0; i < pose.paws.size(); ++i) {
      PawPose& paw = pose.paws[i];
      paw.pastern = quadruped.pasternWhenLying(i) * (i < 2 ? sat : sunk);
      paw.splay = degrees(i < 2 ? 35 : 6) * sat;
      if (i < 2) continue;
      const double start = kSides[i % 2] == leading ? 0.2 : 0.42;
      const double step = smoothstep(start, start + 0.22, phase);
      const double stretched =
          shoulders.z - 0.22 * quadruped.leg + 0.97 * (quadruped.boneLength(i, 1) + quadruped.boneLength(i, 2));
      paw.position +=
          Vec3{0, 0.06 * quadruped.leg * std::sin(kPi * step), std::max(0.0, stretched - paw.position.z) * step};
    }
    return pose;
  });
}

/// 115 degrees in all, spread over the spine, the neck and the head.
ProceduralMotion lookingBack(const Quadruped& quadruped) {
  const double sign = outwardSign(leadingSide(quadruped.options));
  return quadruped.riding(3.6 * slowness(quadruped.options), true, [=, &quadruped](double phase) {
    const double look = during(0.08, 0.92, 0.26, phase);
    const double bend = during(0.12, 0.9, 0.3, phase);
    QuadrupedPose pose = quadruped.stand();
    pose.pelvis = yaw(-sign * degrees(5) * bend);
    pose.chest = yaw(sign * degrees(20) * bend);
    pose.head = yaw(sign * degrees(115) * look) * roll(sign * degrees(8) * during(0.35, 0.7, 0.1, phase));
    pose.ears = degrees(12) * look;
    pose.tailLift = degrees(-12) * bend;
    return pose;
  });
}

ProceduralMotion wagging(const Quadruped& quadruped) {
  const double sign = outwardSign(leadingSide(quadruped.options));
  return quadruped.riding(1.2 * slowness(quadruped.options), true, [=, &quadruped](double phase) {
    const double wag = sign * wave(4 * phase + 0.1);
    QuadrupedPose pose = quadruped.stand();
    pose.hips = Vec3{-0.016 * wag, -0.004 * wave(2 * phase), 0} * quadruped.leg;
    pose.pelvis = yaw(degrees(4) * wag) * roll(degrees(2) * wag);
    pose.head = roll(sign * degrees(7) * wave(phase)) * pitch(degrees(-5));
    pose.ears = degrees(8);
    pose.tailLift = degrees(12);
    pose.tailSweep = sign * degrees(48);
    pose.tailCycles = 4 * phase;
    return pose;
  });
}

QuadrupedPose keyedQuadrupedPose(const Quadruped& quadruped, const Controls& controls) {
  const UprightRig& rig = quadruped.rig;
  const double leg = quadruped.leg;
  const Vec3 flight = controls(Control::Flight) * leg;
  const Vec3 seat = controls(Control::Seat);
  const Vec3 chest = controls(Control::Chest);
  QuadrupedPose pose = quadruped.stand();
  pose.hips = controls(Control::Hips) * leg - kUnitY * (seat.x * quadruped.sittingDrop());
  // The trunk pitches until the shoulders are at their own height.
  const Vec3 trunk = between(rig.skeleton, rig.roles.arms) - between(rig.skeleton, rig.roles.legs);
  const double rise = std::clamp((trunk.y + chest.x * leg - pose.hips.y) / (length(trunk) + 1e-12), -0.85, 0.85);
  const double level = std::clamp(trunk.y / (length(trunk) + 1e-12), -0.85, 0.85);
  const Quat tipped = pitch(std::asin(level) - std::asin(rise));
  // Sitting draws the hips in under it, so that the front legs stay plumb.
  pose.hips += flight + kUnitZ * (seat.y * (trunk - tipped * trunk).z);
  pose.pelvis = tipped * controls.turn(Control::Pelvis);
  pose.chest = tipped * yaw(degrees(chest.y)) * roll(degrees(chest.z));
  pose.head = controls.turn(Control::Head);
  const Vec3 tail = controls(Control::Tail) * degrees(1);
  pose.tailLift = tail.x;
  pose.tailAside = tail.y;
  pose.ears = tail.z;
  const Vec3 slack = controls(Control::Slack);
  pose.lying = slack.x;
  pose.droop = slack.y;
  pose.carried = slack.z;
  for (std::size_t i = 0; i < pose.paws.size(); ++i) {
    const Side side = kSides[i % 2];
    const Vec3 move = controls(i < 2 ? Control::Foot : Control::ForeFoot, side) * leg;
    const Vec3 ankle = controls(i < 2 ? Control::Ankle : Control::ForeAnkle, side) * degrees(1);
    const double sat = i < 2 ? seat.x : 0;
    pose.paws[i] = {pose.paws[i].position + flight + (side == Left ? move : mirrorX(move)), outwardSign(side) * ankle.y,
                    ankle.x + sat * quadruped.pasternWhenLying(i),
                    ankle.x * smoothstep(0, 0.1 * leg + 1e-12, move.y + flight.y), ankle.z};
  }
  quadruped.graze(controls(Control::Reach).x, pose);
  return pose;
}

ProceduralMotion playOnQuadruped(const Quadruped& quadruped, KeyedMove (*move)()) {
  const MoveCurves curves(move(), quadruped.leg, quadruped.options);
  return quadruped.standing(curves.seconds, curves.loops, [curves, &quadruped](double phase) {
    return keyedQuadrupedPose(quadruped, curves.at(phase));
  });
}

ProceduralMotion flying(const Quadruped& quadruped) {
  const MoveCurves curves(animal_moves::hover(), quadruped.leg, quadruped.options);
  return quadruped.standing(curves.seconds, true, [curves, &quadruped](double phase) {
    const Controls controls = curves.at(phase);
    QuadrupedPose pose = keyedQuadrupedPose(quadruped, controls);
    pose.wingBeat = degrees(controls(Control::Wings).y);
    pose.tailCycles = phase;
    return pose;
  });
}

}  // namespace

MotionSet quadrupedMotionSet(const Body& body, const MotionOptions& options) {
  std::vector<std::pair<const char*, std::function<ProceduralMotion(const Quadruped&)>>> makers{
      {"walk", std::bind_back(travelling, false)},
      {"idle", resting},
      {"trot", std::bind_back(travelling, true)},
      {"gallop", galloping},
      {"turn", std::bind_back(turning, Left)},
      {"turn-left", std::bind_back(turning, Left)},
      {"turn-right", std::bind_back(turning, Right)},
      {"jump", std::bind_back(playOnQuadruped, animal_moves::jump)},
      {"sit", std::bind_back(playOnQuadruped, animal_moves::sit)},
      {"lie-down", lyingDown},
      {"eat", std::bind_back(playOnQuadruped, animal_moves::eat)},
      {"look-back", lookingBack},
      {"wag", wagging},
      {"attack", std::bind_back(playOnQuadruped, animal_moves::attack)},
      {"hit", std::bind_back(playOnQuadruped, animal_moves::hit)},
      {"death", std::bind_back(playOnQuadruped, animal_moves::keelOver)}};
  if (std::ranges::contains(body.anatomy.chains, ChainKind::Wing, &Chain::kind)) makers.emplace_back("flap", flying);
  return performedBy<Quadruped>(makers, body, options);
}

}  // namespace sinew
