#include "motion/neutral_stance.h"

#include <algorithm>
#include <cmath>

#include "motion/procedural_motion.h"
#include "rig/skinning.h"

namespace sinew {
namespace {

// A trunk's lean, and a foot's turn, within these are the body's own build.
constexpr double kMostStoop = degrees(12);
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
  const Quat raised = pitch(std::clamp(stoop, -kMostStoop, kMostStoop) - stoop);
  const Quat chest = raised * squared(roles.arms);
  turnAlong(roles.spine, raised * squared(roles.legs), chest, turns);
  // Whatever its trunk does, a model mostly looks level and ahead.
  turnAlong(roles.neck, slerp(chest, {}, 0.5), {}, turns);
  for (const std::vector<int>* chain : {&roles.spine, &roles.neck}) {
    for (std::size_t i = chain == &roles.spine ? 1 : 0; i + 1 < chain->size(); ++i) {
      const Quat turn = turns[(*chain)[i]].value_or(Quat{});
      const Vec3 bone = turn * (rig.at((*chain)[i + 1]) - rig.at((*chain)[i]));
      turns[(*chain)[i]] = rotationBetween(bone, {0, bone.y, bone.z}) * turn;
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

/// From the ankle to the toes, or else to the middle of the foot's skin.
Vec3 footVector(const Body& body, const Limb& leg) {
  const std::vector<Vec3>& at = body.skeleton.positions;
  if (leg.tip != kNoJoint) return at[leg.tip] - at[leg.end];
  Vec3 sum;
  for (std::size_t v = 0; v < body.weights.size(); ++v) {
    if (body.weights[v].joints[0] == leg.end) sum += body.mesh.positions[v] - at[leg.end];
  }
  return sum;
}

/// The lower foot is taken to be flat, and the other is laid as its mirror image.
void standLegs(const Body& body, const UprightRig& rig, Side lower, Turns& turns) {
  const std::array<Limb, 2>& legs = rig.roles.legs;
  const Vec3 planted = footVector(body, legs[lower]);
  // A foot that is nearly all beneath its ankle points nowhere.
  const double splay =
      bearingOf(planted) * smoothstep(0.2, 0.4, normalized(planted).z + std::abs(normalized(planted).x));
  const Quat ahead = yaw(std::clamp(splay, -kMostSplay, kMostSplay) - splay);
  for (const Side side : kSides) hangLimb(rig, legs[side], turns[rig.roles.hips()].value_or(Quat{}), -1, turns);
  turns[legs[lower].end] = ahead;

  const Limb& other = legs[otherSide(lower)];
  const double lifted =
      smoothstep(0.03, 0.15, (rig.at(other.end).y - rig.at(legs[lower].end).y) / (rig.legLength() + 1e-12));
  const Vec3 wanted = mirrorX(ahead * planted);
  const Vec3 foot = footVector(body, other);
  const Quat carried = slerp(yaw(bearingOf(wanted) - bearingOf(foot)), turns[other.lower].value_or(Quat{}), lifted);
  turns[other.end] = rotationBetween(carried * foot, wanted) * carried;
}

}  // namespace

std::vector<JointPose> neutralStance(const Body& body, const UprightRig& rig) {
  const std::array<Limb, 2>& legs = rig.roles.legs;
  const Side lower = rig.at(legs[Right].end).y < rig.at(legs[Left].end).y ? Right : Left;
  Turns turns(rig.skeleton.size());
  squareTrunk(rig, turns);
  for (const Side side : kSides) hangArm(rig, side, turns);
  standLegs(body, rig, lower, turns);
  std::vector<JointPose> pose(turns.size());
  strikePose(rig, turns, {}, pose);
  const double ankles = std::min(rig.at(legs[Left].end, pose).y, rig.at(legs[Right].end, pose).y);
  strikePose(rig, turns, kUnitY * (rig.at(legs[lower].end).y - ankles), pose);
  return pose;
}

Body remodelled(Body body, std::span<const JointPose> pose) {
  for (std::size_t v = 0; v < body.weights.size(); ++v)
    body.mesh.positions[v] = skinPoint(body.skeleton, pose, body.weights[v], body.mesh.positions[v]);
  for (int j = 0; j < body.skeleton.size(); ++j) body.skeleton.positions[j] += pose[j].offset;
  return body;
}

}  // namespace sinew
