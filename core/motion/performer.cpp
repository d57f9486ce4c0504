#include "motion/performer.h"

#include <algorithm>
#include <cmath>

#include "base/bounds.h"
#include "base/scalar.h"
#include "character/capsules.h"
#include "motion/two_bone_ik.h"

namespace sinew {
namespace {

// A person's, in leg lengths.
constexpr double kTrunkRadius = 0.12;
constexpr double kKneeRadius = 0.06;
constexpr double kElbowRadius = 0.05;
constexpr double kHandRadius = 0.03;
constexpr double kHandLength = 0.15;
constexpr double kAnkleHeight = 0.09;
constexpr double kToeHeight = 0.025;

Extremity extremityOf(const Skeleton& skeleton, const Limb& limb, int sole, Vec3 hinge) {
  Extremity extremity{limb, sole, hinge, {sole, skeleton.positions[sole], skeleton.positions[sole], 0}};
  for (int j = 0; j < skeleton.size(); ++j) {
    if (isWithin(skeleton, j, limb.end) || isWithin(skeleton, j, sole))
      extremity.parts[2].push_back(j);
    else if (isWithin(skeleton, j, limb.upper))
      extremity.parts[isWithin(skeleton, j, limb.lower) ? 1 : 0].push_back(j);
  }
  return extremity;
}

std::vector<int> jointsFrom(const Skeleton& skeleton, int first) {
  std::vector<int> joints;
  for (int j = first; j < skeleton.size(); ++j) {
    if (isWithin(skeleton, j, first)) joints.push_back(j);
  }
  return joints;
}

/// Stands it on a floor at that height. A foot that is modelled in the air has the thickness of the lowest.
void standOn(double floor, Performer& performer) {
  performer.floor = floor;
  double sole = Bounds::kFar;
  double toes = Bounds::kFar;
  for (const Extremity& foot : performer.feet) {
    sole = std::min(sole, performer.at(foot.sole).y);
    toes = std::min({toes, sole, foot.limb.tip == kNoJoint ? sole : performer.at(foot.limb.tip).y});
  }
  for (Extremity& foot : performer.feet) {
    foot.pad.radius = sole - floor;
    foot.toeHeight = toes - floor;
  }
}

double likelyFloor(const Performer& performer, bool onPaws) {
  double floor = Bounds::kFar;
  for (const Extremity& foot : performer.feet) {
    const bool toeless = foot.limb.tip == kNoJoint;
    const double lowest = std::min(performer.at(foot.sole).y, performer.at(toeless ? foot.sole : foot.limb.tip).y);
    floor = std::min(floor, lowest - (toeless && !onPaws ? kAnkleHeight : kToeHeight) * performer.size);
  }
  return floor;
}

/// The lowest of the skin that moves with the feet, which leaves out a base or a long weapon.
double floorUnder(const Performer& performer, const Body& body) {
  std::vector<bool> ofFoot(body.skeleton.size());
  for (const Extremity& foot : performer.feet) {
    for (const int joint : foot.parts[2]) ofFoot[joint] = true;
  }
  const Vec3 up = direction(body.anatomy.upright.up);
  double floor = Bounds::kFar;
  for (std::size_t v = 0; v < body.weights.size(); ++v) {
    if (ofFoot[body.weights[v].joints[0]]) floor = std::min(floor, dot(body.mesh.positions[v], up));
  }
  return floor == Bounds::kFar ? performer.floor : floor;
}

/// `flesh` has the capsules of a skin in upright space, or nothing.
void addFlesh(const UprightRig& rig, std::span<const Collider> flesh, Performer& performer) {
  const Tetrapod& roles = rig.roles;
  const auto measuredOr = [&](const Collider& usual) {
    const auto found = std::ranges::find(flesh, usual.joint, &Collider::joint);
    return found == flesh.end() ? usual : *found;
  };
  const auto across = [&](int joint, const std::array<Limb, 2>& limbs) {
    const Vec3 left = rig.at(limbs[Left].upper);
    const Vec3 right = rig.at(limbs[Right].upper);
    return Collider{joint, lerp(left, right, 0.2), lerp(left, right, 0.8), kTrunkRadius * performer.size};
  };
  Bearing trunk{{}, 8};
  for (const Collider& capsule : flesh) {
    if (std::ranges::contains(roles.spine, capsule.joint) || capsule.joint == roles.pelvis)
      trunk.pads.push_back(capsule);
  }
  performer.bulk = trunk.pads;
  if (trunk.pads.empty()) trunk.pads = {across(roles.pelvis, roles.legs), across(roles.chest(), roles.arms)};
  performer.bearings = {trunk};
  if (roles.onAllFours) return;
  const auto above = std::ranges::find_if(roles.spine, [&](int j) { return !isWithin(rig.skeleton, roles.pelvis, j); });
  if (above != roles.spine.end()) performer.torso = jointsFrom(rig.skeleton, *above);

  const auto ballAt = [&](int joint, double radius) {
    return Collider{joint, rig.at(joint), rig.at(joint), measuredOr({joint, {}, {}, radius * performer.size}).radius};
  };
  for (const Side side : kSides) {
    performer.bearings.push_back({{ballAt(roles.legs[side].lower, kKneeRadius)}, 8});
    performer.bearings.push_back({{ballAt(roles.arms[side].lower, kElbowRadius)}, 1});
    const Limb& arm = roles.arms[side];
    const Vec3 fingers = rig.at(arm.end) + normalized(rig.lowerBone(arm)) * (kHandLength * performer.size);
    performer.hands[side].pad = measuredOr({arm.end, rig.at(arm.end), fingers, kHandRadius * performer.size});
    performer.hands[side].radius = performer.bearings.back().pads[0].radius;
    // A thigh's capsule takes in the buttock, and is wider than the flank that a hand swings past.
    if (const Collider thigh = measuredOr({roles.legs[side].upper, {}, {}, 0}); thigh.radius > 0)
      performer.bulk.push_back({thigh.joint, thigh.from, thigh.to, 0.8 * thigh.radius});
  }
  if (roles.neck.empty()) return;
  performer.head = jointsFrom(rig.skeleton, roles.neck.front());
  const int head = roles.neck.back();
  const Vec3 skull = rig.at(head) + kUnitY * (0.75 * kTrunkRadius * performer.size);
  performer.bearings.push_back({{measuredOr({head, skull, skull, kTrunkRadius * performer.size})}, 0.25});
  if (std::ranges::contains(flesh, head, &Collider::joint)) performer.bulk.push_back(performer.bearings.back().pads[0]);
}

/// The sole is the last joint, or the one before a last bone that lies forward along the floor. The knee is the joint
/// that stands farthest out from the line to it.
Limb limbAlong(const Skeleton& skeleton, const std::vector<int>& chain) {
  const std::vector<Vec3>& at = skeleton.positions;
  const auto isToe = [&](std::size_t i) {
    const Vec3 bone = at[chain[i]] - at[chain[i - 1]];
    const double drop = at[chain.front()].y - at[chain.back()].y;
    return i > 2 && std::abs(bone.y) < 0.6 * length(bone) && std::abs(bone.x) < std::abs(bone.z) &&
           at[chain[i - 1]].y - at[chain.back()].y < 0.25 * drop;
  };
  std::size_t sole = chain.size() - 1;
  while (isToe(sole)) --sole;
  const Segment chord{at[chain.front()], at[chain[sole]]};
  const int knee = std::ranges::max(std::span(chain).subspan(1, sole - 1), {}, [&](int j) {
    return distance(chord, at[j]) + 0.5 * std::min(distance(at[j], chord.from), distance(at[j], chord.to));
  });
  return {kNoJoint, chain.front(), knee, chain[sole], sole + 1 < chain.size() ? chain[sole + 1] : kNoJoint};
}

}  // namespace

double Performer::underside(const Collider& pad, const Playback& played, std::size_t key) const {
  const double height = played.at(pad.joint, key).y - pad.radius;
  if (pad.from == at(pad.joint) && pad.to == pad.from) return height;
  const Vec3 up = conjugate(played.turn(pad.joint, key)) * kUnitY;
  return height + std::min(dot(pad.from - at(pad.joint), up), dot(pad.to - at(pad.joint), up));
}

Performer performerOf(const UprightRig& rig) {
  const Tetrapod& roles = rig.roles;
  Performer performer{rig.skeleton, {roles.legs[Left].upper, roles.legs[Right].upper}, rig.legLength()};
  for (const Limb& leg : rig.feet()) {
    const bool hind = performer.feet.size() < 2;
    performer.feet.push_back(extremityOf(rig.skeleton, leg, rig.soleOf(leg), hind ? kUnitX : -kUnitX));
  }
  for (const Limb& arm : roles.arms) {
    const Vec3 hinge = cross(normalized(rig.at(arm.end) - rig.at(arm.upper)), kUnitZ);
    if (!roles.onAllFours) performer.hands.push_back(extremityOf(rig.skeleton, arm, arm.end, hinge));
  }
  standOn(likelyFloor(performer, roles.onAllFours), performer);
  addFlesh(rig, {}, performer);
  return performer;
}

Performer performerOf(const UprightRig& rig, const Body& body) {
  Performer performer = performerOf(rig);
  if (body.weights.empty()) return performer;
  std::vector<Collider> flesh = fitCapsules(body);
  for (Collider& capsule : flesh) {
    capsule.from = rig.roles.frame.toUpright(capsule.from);
    capsule.to = rig.roles.frame.toUpright(capsule.to);
  }
  standOn(floorUnder(performer, body), performer);
  addFlesh(rig, flesh, performer);
  return performer;
}

Performer performerOf(const Skeleton& upright, std::span<const Chain> chains) {
  const int hub = chains.front().joints.front();
  Performer performer{upright, {hub, hub}};
  Bounds box;
  for (const Chain& chain : chains) {
    for (const int joint : chain.joints) box.include(upright.positions[joint]);
    if (chain.kind != ChainKind::Leg || chain.joints.size() < 3) continue;
    const Limb leg = limbAlong(upright, chain.joints);
    performer.feet.push_back(extremityOf(upright, leg, leg.end, kUnitX));
    performer.size += lengthOf(upright, leg);
  }
  const auto legs = static_cast<double>(performer.feet.size());
  performer.size = legs > 0 ? performer.size / legs : box.longestSide() / 2;
  standOn(legs > 0 ? likelyFloor(performer, true) : box.low.y, performer);
  // Its pairs of legs may each be built another way.
  for (Extremity& foot : performer.feet)
    foot.pad.radius = std::min(performer.at(foot.sole).y - performer.floor, foot.pad.radius + 0.2 * performer.size);
  return performer;
}

void turnAbout(const Performer& performer, std::span<const int> joints, Vec3 pivot, Quat turn,
               std::span<JointPose> pose) {
  for (const int j : joints)
    pose[j] = {turn * pose[j].rotation, pivot + turn * (performer.at(j, pose) - pivot) - performer.at(j)};
}

void moveEnd(const Performer& performer, const Extremity& extremity, Vec3 shift, std::span<JointPose> pose) {
  if (length(shift) < 1e-9 * performer.size) return;
  const auto& [upperPart, lowerPart, endPart] = extremity.parts;
  const Limb& limb = extremity.limb;
  const Vec3 top = performer.at(limb.upper, pose);
  const Vec3 bend = performer.at(limb.lower, pose);
  const Vec3 upper = bend - top;
  const Vec3 lower = performer.at(limb.end, pose) - bend;
  const Vec3 hinge = cross(normalized(upper), normalized(lower)) + pose[limb.upper].rotation * extremity.hinge * 0.03;
  const TwoBoneTurns turns = solveTwoBones(upper, lower, upper + lower + shift, hinge);
  turnAbout(performer, upperPart, top, turns.upper, pose);
  turnAbout(performer, lowerPart, bend, turns.lower, pose);
  const Vec3 bendMoves = turns.upper * upper - upper;
  for (const int j : lowerPart) pose[j].offset += bendMoves;
  for (const int j : endPart) pose[j].offset += bendMoves + turns.lower * lower - lower;
}

std::vector<double> envelopeOf(const std::vector<double>& values, const Clip& clip, double seconds) {
  const std::vector<double>& times = clip.times;
  std::vector<double> curve(values.size());
  const auto raiseAround = [&](double time, double value) {
    if (time < times.front() - seconds || time > times.back() + seconds) return;
    for (std::size_t i = std::ranges::lower_bound(times, time - seconds) - times.begin();
         i < times.size() && times[i] < time + seconds; ++i) {
      if (curve[i] < value) curve[i] = std::max(curve[i], value * smoothstep(seconds, 0, std::abs(times[i] - time)));
    }
  };
  const double period = times.back() - times.front();
  for (std::size_t k = 0; k < values.size(); ++k) {
    if (values[k] <= 0) continue;
    raiseAround(times[k], values[k]);
    if (!clip.loops) continue;
    raiseAround(times[k] - period, values[k]);
    raiseAround(times[k] + period, values[k]);
  }
  return curve;
}

}  // namespace sinew
