#include "motion/physique.h"

#include <algorithm>
#include <cmath>

#include "anatomy/tetrapod.h"
#include "base/bounds.h"
#include "base/scalar.h"
#include "base/segment.h"

namespace sinew {
namespace {

constexpr double kLeastSpread = degrees(6);
constexpr double kMostSpread = degrees(45);

/// The vertices that are mostly moved by `joints`.
std::vector<Vec3> skinOf(const Body& body, const std::vector<bool>& joints) {
  std::vector<Vec3> skin;
  for (std::size_t v = 0; v < body.weights.size(); ++v) {
    if (shareOf(body.weights[v], joints) > 0.5) skin.push_back(body.mesh.positions[v]);
  }
  return skin;
}

/// Of a hand or a foot, without what it holds.
std::vector<Vec3> skinBeneath(const Body& body, const UprightRig& rig, const std::vector<int>& roots) {
  std::vector<bool> joints(rig.skeleton.size());
  for (int j = 0; j < rig.skeleton.size(); ++j)
    joints[j] = std::ranges::any_of(roots, [&](int root) { return isWithin(rig.skeleton, j, root); }) &&
                !std::ranges::binary_search(rig.roles.attached, j);
  return skinOf(body, joints);
}

/// The distance from `bone` that `share` of the skin is within.
double skinDistance(const std::vector<Vec3>& skin, const Segment& bone, double share) {
  std::vector<double> distances{0};
  for (const Vec3 point : skin) distances.push_back(distance(bone, point));
  const auto nth = distances.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(distances.size()));
  std::ranges::nth_element(distances, nth);
  return *nth;
}

FootShape measureFoot(const Body& body, const UprightRig& rig, Side side) {
  const Limb& leg = rig.roles.legs[side];
  const Vec3 ankle = rig.at(leg.end);
  Bounds box = boundsOf(skinBeneath(body, rig, {leg.end, leg.tip == kNoJoint ? leg.end : leg.tip}));
  box.include(ankle);
  // A heel is rounded, and a foot rocks on its tip unless it has a toe joint that the tip follows.
  const Vec3 heel{ankle.x, box.low.y, std::lerp(ankle.z, box.low.z, 0.8)};
  const Vec3 tip{ankle.x, box.low.y, box.high.z};
  const bool bends = bendsAtToes(rig, leg) && boundsOf(skinBeneath(body, rig, {leg.tip})).high.z >= tip.z;
  FootShape foot{ankle, heel, bends ? rig.at(leg.tip) : tip, tip};

  const double sign = outwardSign(side);
  const double inside = sign * ((side == Left ? box.low.x : box.high.x) - between(rig.skeleton, rig.roles.legs).x);
  const double level = std::min(rig.at(rig.roles.legs[Left].end).y, rig.at(rig.roles.legs[Right].end).y);
  const Vec3 shift{sign * std::clamp(0.015 * rig.legLength() - inside, 0.0, 0.2 * rig.legLength()), level - ankle.y,
                   -0.25 * (foot.ball.z - ankle.z)};
  for (Vec3* point : {&foot.ankle, &foot.heel, &foot.ball, &foot.tip}) *point += shift;
  return foot;
}

ArmBuild measureArm(const Body& body, const UprightRig& rig, Side side) {
  const Limb& arm = rig.roles.arms[side];
  const double armLength = lengthOf(rig.skeleton, arm);
  const Vec3 wrist = rig.at(arm.end);
  std::vector<bool> forearm(rig.skeleton.size());
  forearm[arm.lower] = true;
  std::vector<int> roots{arm.end};
  for (const std::vector<int>& finger : rig.roles.hands[side].fingers)
    roots.insert(roots.end(), finger.begin(), finger.end());
  const std::vector<Vec3> hand = skinBeneath(body, rig, roots);
  ArmBuild build{kLeastSpread, skinDistance(skinOf(body, forearm), {rig.at(arm.lower), wrist}, 0.5)};
  build.handLength = std::min(skinDistance(hand, {wrist, wrist}, 0.97), armLength);
  build.handRadius =
      std::min(skinDistance(hand, {wrist, wrist - kUnitY * build.handLength}, 0.5), build.handLength / 2);

  // Only the elbow and what is beyond it must clear the flank: an upper arm presses into it on anyone.
  for (const Region region : {Region::Trunk, legOn(side)}) {
    for (const Vec3 point : skinOf(body, jointsOf(region, rig.skeleton, rig.roles))) {
      const Vec3 fromShoulder = point - rig.at(arm.upper);
      const double outward = fromShoulder.x * outwardSign(side);
      const double reach = std::hypot(outward, fromShoulder.y);
      if (fromShoulder.y > -0.45 * armLength || reach > 1.25 * armLength) continue;
      build.spread =
          std::max(build.spread, std::atan2(outward, -fromShoulder.y) + std::atan2(build.forearmRadius, reach));
    }
  }
  build.spread = std::min(build.spread, kMostSpread);
  return build;
}

}  // namespace

Physique measurePhysique(const Body& body, const UprightRig& rig) {
  Physique physique;
  for (const Side side : kSides) {
    physique.feet[side] = measureFoot(body, rig, side);
    physique.arms[side] = measureArm(body, rig, side);
  }
  physique.floor = std::min(physique.feet[Left].heel.y, physique.feet[Right].heel.y);
  return physique;
}

}  // namespace sinew
