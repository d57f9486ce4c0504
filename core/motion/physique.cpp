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
std::vector<Vec3> skinOf(const Body& body, const UprightRig& rig, const std::vector<bool>& joints) {
  std::vector<Vec3> skin;
  for (std::size_t v = 0; v < body.weights.size(); ++v) {
    if (shareOf(body.weights[v], joints) > 0.5) skin.push_back(rig.roles.frame.toUpright(body.mesh.positions[v]));
  }
  return skin;
}

FootShape measureFoot(const Body& body, const UprightRig& rig, const Limb& leg) {
  std::vector<bool> joints(rig.skeleton.size());
  for (int j = 0; j < rig.skeleton.size(); ++j) joints[j] = isWithin(rig.skeleton, j, leg.end);
  const Vec3 ankle = rig.at(leg.end);
  Bounds foot = boundsOf(skinOf(body, rig, joints));
  foot.include(ankle);
  // A heel is rounded, and a foot with no toe joint rocks on its tip.
  const Vec3 heel{ankle.x, foot.low.y, std::lerp(ankle.z, foot.low.z, 0.8)};
  const Vec3 tip{ankle.x, foot.low.y, foot.high.z};
  return {ankle, heel, leg.tip != kNoJoint ? rig.at(leg.tip) : tip, tip};
}

/// The median distance of the forearm's skin from its bone.
double forearmRadius(const Body& body, const UprightRig& rig, const Limb& arm) {
  std::vector<bool> joints(rig.skeleton.size());
  joints[arm.lower] = true;
  std::vector<double> distances{0};
  for (const Vec3 point : skinOf(body, rig, joints))
    distances.push_back(distance(Segment{rig.at(arm.lower), rig.at(arm.end)}, point));
  const auto median = distances.begin() + std::ssize(distances) / 2;
  std::ranges::nth_element(distances, median);
  return *median;
}

/// Only the elbow and what is beyond it must clear the flank: an upper arm presses into it on anyone.
double measureArmSpread(const Body& body, const UprightRig& rig, Side side) {
  const Limb& arm = rig.roles.arms[side];
  const double armLength = lengthOf(rig.skeleton, arm);
  const double radius = forearmRadius(body, rig, arm);
  double spread = kLeastSpread;
  for (const Region region : {Region::Trunk, legOn(side)}) {
    for (const Vec3 point : skinOf(body, rig, jointsOf(region, rig.skeleton, rig.roles))) {
      const Vec3 fromShoulder = point - rig.at(arm.upper);
      const double outward = fromShoulder.x * outwardSign(side);
      const double reach = std::hypot(outward, fromShoulder.y);
      if (fromShoulder.y > -0.45 * armLength || reach > 1.25 * armLength) continue;
      spread = std::max(spread, std::atan2(outward, -fromShoulder.y) + std::atan2(radius, reach));
    }
  }
  return std::min(spread, kMostSpread);
}

}  // namespace

Physique measurePhysique(const Body& body, const UprightRig& rig) {
  Physique physique;
  for (const Side side : kSides) {
    physique.feet[side] = measureFoot(body, rig, rig.roles.legs[side]);
    physique.armSpread[side] = measureArmSpread(body, rig, side);
  }
  return physique;
}

}  // namespace sinew
