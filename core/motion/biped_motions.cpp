#include "motion/biped_motions.h"

#include <algorithm>

#include "motion/biped_gaits.h"
#include "motion/biped_moves.h"

namespace sinew {
namespace {

ArmPose keyedArm(const Controls& controls, Side side) {
  const Vec3 arm = controls(Control::Arm, side) * degrees(1);
  const Vec3 elbow = controls(Control::Elbow, side);
  const Vec3 wrist = controls(Control::Wrist, side) * degrees(1);
  const Vec3 reach = controls(Control::Reach, side);
  return {arm.x,   arm.y,   arm.z,   degrees(elbow.x), degrees(elbow.y), wrist.x,
          wrist.y, wrist.z, elbow.z, reach.x,          reach.y};
}

BipedPose keyedBipedPose(const Biped& biped, const Controls& controls) {
  const Vec3 flight = controls(Control::Flight) * biped.leg;
  const Vec3 seat = controls(Control::Seat) * length(biped.rig.upperBone(biped.rig.roles.legs[Left]));
  BipedPose pose;
  pose.hips = flight + controls(Control::Hips) * biped.leg - Vec3{0, seat.x, seat.y};
  pose.pelvis = controls.turn(Control::Pelvis);
  pose.chest = controls.turn(Control::Chest);
  pose.head = controls.turn(Control::Head);
  pose.wingBeat += degrees(controls(Control::Wings).y);
  pose.lying = controls(Control::Slack).x;
  pose.droop = controls(Control::Slack).y;
  for (const Side side : kSides) {
    const Vec3 foot = controls(Control::Foot, side) * biped.leg;
    const Vec3 ankle = controls(Control::Ankle, side) * degrees(1);
    pose.feet[side] =
        biped.footing(side, ankle.x, flight + (side == Left ? foot : mirrorX(foot)), outwardSign(side) * ankle.y);
    pose.kneesOut[side] = ankle.z;
    pose.arms[side] = keyedArm(controls, side);
  }
  return pose;
}

ProceduralMotion playOnBiped(const Biped& biped, const KeyedMove& move, const MotionOptions& options) {
  const MoveCurves curves(move, biped.leg, options);
  return biped.standing(curves.seconds, curves.loops, [curves, &biped](double phase) {
    BipedPose pose = keyedBipedPose(biped, curves.at(phase));
    pose.sway = phase;
    return pose;
  });
}

/// With the left hand, if only that one holds something.
ProceduralMotion slashing(const Biped& biped) {
  MotionOptions options = biped.options;
  if (biped.holdsProp(Left) && !biped.holdsProp(Right)) options.mirror = !options.mirror;
  return playOnBiped(biped, biped_moves::swordSlash(), options);
}

}  // namespace

MotionSet bipedMotionSet(const Body& body, const MotionOptions& options) {
  using Make = std::function<ProceduralMotion(const Biped&)>;
  const auto keyed = [](KeyedMove (*move)()) {
    return [=](const Biped& biped) { return playOnBiped(biped, move(), biped.options); };
  };
  std::vector<std::pair<const char*, Make>> makers{{"walk", bipedWalk},
                                                   {"idle", bipedIdle},
                                                   {"run", std::bind_back(bipedRun, 0)},
                                                   {"sprint", std::bind_back(bipedRun, 1)},
                                                   {"walk-back", bipedWalkBack},
                                                   {"strafe-left", std::bind_back(bipedStrafe, Left)},
                                                   {"strafe-right", std::bind_back(bipedStrafe, Right)},
                                                   {"crouch-idle", bipedCrouchIdle},
                                                   {"crouch-walk", bipedCrouchWalk},
                                                   {"turn", std::bind_back(bipedTurn, Left, 1)},
                                                   {"turn-left", std::bind_back(bipedTurn, Left, 1)},
                                                   {"turn-right", std::bind_back(bipedTurn, Right, 1)},
                                                   {"turn-around", std::bind_back(bipedTurn, Left, 2)},
                                                   {"jump", keyed(biped_moves::jump)},
                                                   {"jump-start", keyed(biped_moves::jumpStart)},
                                                   {"jump-loop", keyed(biped_moves::jumpLoop)},
                                                   {"jump-land", keyed(biped_moves::jumpLand)},
                                                   {"fall", keyed(biped_moves::fall)},
                                                   {"punch", keyed(biped_moves::punch)},
                                                   {"kick", keyed(biped_moves::kick)},
                                                   {"sword-slash", slashing},
                                                   {"hit", keyed(biped_moves::hit)},
                                                   {"death", keyed(biped_moves::death)},
                                                   {"pick-up", keyed(biped_moves::pickUp)},
                                                   {"sit", keyed(biped_moves::sit)},
                                                   {"wave", keyed(biped_moves::waveHello)},
                                                   {"cheer", keyed(biped_moves::cheer)},
                                                   {"talk", keyed(biped_moves::talk)},
                                                   {"dance", keyed(biped_moves::dance)}};
  if (std::ranges::contains(body.anatomy.chains, ChainKind::Wing, &Chain::kind))
    makers.emplace_back("flap", keyed(biped_moves::hover));
  return performedBy<Biped>(makers, body, options);
}

}  // namespace sinew
