#include "motion/neutral_stance.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/bounds.h"
#include "motion/physique.h"
#include "motion/procedural_motion.h"
#include "rig/skinning.h"

namespace sinew {
namespace {

// A trunk's or a neck's lean, and a foot's turn, within these are the body's own build.
constexpr double kMostForwardLean = degrees(5);
constexpr double kMostSwayBack = degrees(12);
constexpr double kMostCrane = degrees(28);
constexpr double kMostSplay = degrees(10);

double bearingOf(Vec3 way) { return std::atan2(way.x, way.z); }

void squareTrunk(const UprightRig& rig, Turns& turns) {
  const Tetrapod& roles = rig.roles;
  const auto squared = [&](const std::array<Limb, 2>& pair) {
    return rotationBetween(rig.at(pair[Left].upper) - rig.at(pair[Right].upper), kUnitX);
  };
  const Vec3 trunk = slerp(squared(roles.legs), squared(roles.arms), 0.5) *
                     (between(rig.skeleton, roles.arms) - between(rig.skeleton, roles.legs));
  const double stoop = std::atan2(trunk.z, trunk.y);
  const Quat raised = pitch(std::clamp(stoop, -kMostSwayBack, kMostForwardLean) - stoop);
  const Quat chest = raised * squared(roles.arms);
  turnAlong(roles.spine, raised * squared(roles.legs), chest, turns);
  // Whatever its trunk does, a model mostly looks level and ahead.
  turnAlong(roles.neck, slerp(chest, {}, 0.5), {}, turns);
  for (const std::vector<int>* chain : {&roles.spine, &roles.neck}) {
    for (std::size_t i = chain == &roles.spine ? 1 : 0; i + 1 < chain->size(); ++i) {
      const Quat turn = turns[(*chain)[i]].value_or(Quat{});
      const Vec3 bone = turn * (rig.at((*chain)[i + 1]) - rig.at((*chain)[i]));
      const double craned = chain == &roles.neck ? std::max(0.0, std::atan2(bone.z, bone.y) - kMostCrane) : 0;
      turns[(*chain)[i]] = pitch(-craned) * rotationBetween(bone, {0, bone.y, bone.z}) * turn;
    }
  }
}

/// Hangs a limb straight down. If it is clearly bent, it is twisted until it would bend towards `bendsTo` along Z.
void hangLimb(const UprightRig& rig, const Limb& limb, Quat carried, double bendsTo, Turns& turns) {
  Quat upper = rotationBetween(carried * rig.upperBone(limb), -kUnitY) * carried;
  const double bent = smoothstep(degrees(25), degrees(50), angleBetween(rig.upperBone(limb), rig.lowerBone(limb)));
  const double astray = bearingOf(upper * rig.lowerBone(limb) * bendsTo);
  // A joint that bends the other way altogether is built so, as a bird's leg is.
  upper = yaw(-astray * bent * smoothstep(degrees(150), degrees(120), std::abs(astray))) * upper;
  turns[limb.upper] = upper;
  turns[limb.lower] = rotationBetween(upper * rig.lowerBone(limb), -kUnitY) * upper;
}

void hangArm(const UprightRig& rig, Side side, Turns& turns) {
  const Limb& arm = rig.roles.arms[side];
  const Quat chest = turns[rig.roles.chest()].value_or(Quat{});
  // A collar bone goes a little of the way with its arm.
  if (arm.girdle != kNoJoint)
    turns[arm.girdle] = slerp({}, rotationBetween(chest * rig.upperBone(arm), -kUnitY), 0.1) * chest;
  hangLimb(rig, arm, chest, 1, turns);

  const Hand& hand = rig.roles.hands[side];
  if (hand.fingers.empty() || hand.palm != arm.end) return;
  Vec3 along;
  for (const std::vector<int>& finger : std::span(hand.fingers).subspan(1))
    along += rig.at(finger.front()) - rig.at(arm.end);
  const Quat forearm = turns[arm.lower].value_or(Quat{});
  const Quat straight = rotationBetween(forearm * along, -kUnitY) * forearm;
  turns[arm.end] = straight;
  if (hand.fingers.size() < 3) return;
  const double twist = -bearingOf(straight * (rig.at(hand.fingers[1].front()) - rig.at(hand.fingers.back().front())));
  turns[arm.end] = yaw(twist) * straight;
  turns[arm.lower] = yaw(twist / 2) * forearm;
}

/// The skin that a foot and its toes move most, from the ankle.
std::vector<Vec3> footSkin(const Body& body, const Limb& leg) {
  std::vector<Vec3> skin;
  for (std::size_t v = 0; v < body.weights.size(); ++v) {
    const int joint = body.weights[v].joints[0];
    if (joint == leg.end || joint == leg.tip) skin.push_back(body.mesh.positions[v] - body.skeleton.positions[leg.end]);
  }
  return skin;
}

/// From the ankle to the toes, or else towards the skin that is farthest from it.
Vec3 footVector(const Body& body, const UprightRig& rig, const Limb& leg) {
  if (bendsAtToes(rig, leg)) return rig.at(leg.tip) - rig.at(leg.end);
  Vec3 sum;
  for (const Vec3 point : footSkin(body, leg))
    sum += point * square(dot(point, point) / square(rig.legLength() + 1e-12));
  return sum;
}

double lowestOf(const std::vector<Vec3>& skin, Quat turn) {
  double lowest = 0;
  for (const Vec3 point : skin) lowest = std::min(lowest, (turn * point).y);
  return lowest;
}

/// Lowers the heel of a foot on tiptoe, to where it would come to rest: there its middle is nearest to the floor. A
/// high heel already rests, and a foot that is steeper still is built to stand so.
Quat heelDown(const std::vector<Vec3>& skin, Quat heading) {
  const Vec3 middle = skin.empty() ? Vec3{} : boundsOf(skin).centre();
  const auto heightAt = [&](int tilt) {
    const Quat turn = pitch(degrees(-tilt)) * heading;
    return (turn * middle).y - lowestOf(skin, turn);
  };
  const int tilt = std::ranges::min(std::views::iota(0, 51), {}, heightAt);
  return tilt < 10 || tilt == 50 ? heading : pitch(degrees(-tilt)) * heading;
}

/// The lower foot is laid flat, and the other as its mirror image. Returns the height of their ankles.
double standLegs(const Body& body, const UprightRig& rig, Side lower, Turns& turns) {
  const std::array<Limb, 2>& legs = rig.roles.legs;
  const Vec3 planted = footVector(body, rig, legs[lower]);
  // A foot that is nearly all beneath its ankle points nowhere.
  const double splay =
      bearingOf(planted) * smoothstep(0.2, 0.4, normalized(planted).z + std::abs(normalized(planted).x));
  const Quat heading = yaw(std::clamp(splay, -kMostSplay, kMostSplay) - splay);
  const std::vector<Vec3> skin = footSkin(body, legs[lower]);
  const Quat ahead = heelDown(skin, heading);
  for (const Side side : kSides) hangLimb(rig, legs[side], turns[rig.roles.hips()].value_or(Quat{}), -1, turns);
  turns[legs[lower].end] = ahead;

  const Limb& other = legs[otherSide(lower)];
  const double lifted =
      smoothstep(0.03, 0.15, (rig.at(other.end).y - rig.at(legs[lower].end).y) / (rig.legLength() + 1e-12));
  const Vec3 wanted = mirrorX(ahead * planted);
  const Vec3 foot = footVector(body, rig, other);
  const Quat carried = slerp(yaw(bearingOf(wanted) - bearingOf(foot)), turns[other.lower].value_or(Quat{}), lifted);
  turns[other.end] = rotationBetween(carried * foot, wanted) * carried;
  for (const Limb& leg : legs) {
    if (leg.tip != kNoJoint) turns[leg.tip] = turns[leg.end];
  }
  return rig.at(legs[lower].end).y + lowestOf(skin, {}) - lowestOf(skin, ahead);
}

}  // namespace

std::vector<JointPose> neutralStance(const Body& body, const UprightRig& rig) {
  const std::array<Limb, 2>& legs = rig.roles.legs;
  const Side lower = rig.at(legs[Right].end).y < rig.at(legs[Left].end).y ? Right : Left;
  Turns turns(rig.skeleton.size());
  squareTrunk(rig, turns);
  for (const Side side : kSides) hangArm(rig, side, turns);
  const double height = standLegs(body, rig, lower, turns);
  std::vector<JointPose> pose(turns.size());
  strikePose(rig, turns, {}, pose);
  const double ankles = std::min(rig.at(legs[Left].end, pose).y, rig.at(legs[Right].end, pose).y);
  strikePose(rig, turns, kUnitY * (height - ankles), pose);
  return pose;
}

Body remodelled(Body body, std::span<const JointPose> pose) {
  for (std::size_t v = 0; v < body.weights.size(); ++v)
    body.mesh.positions[v] = skinPoint(body.skeleton, pose, body.weights[v], body.mesh.positions[v]);
  for (int j = 0; j < body.skeleton.size(); ++j) body.skeleton.positions[j] += pose[j].offset;
  return body;
}

}  // namespace sinew
