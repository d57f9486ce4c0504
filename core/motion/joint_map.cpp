#include "motion/joint_map.h"

#include <algorithm>
#include <cmath>

#include "base/scalar.h"

namespace sinew {
namespace {

JointLink link(int target, int source, Quat alignment = {}) { return {target, source, source, 0, alignment}; }

/// A joint of a chain, and how far along the chain the middle of its bone lies, from 0 to 1.
struct Station {
  int joint;
  double along;
};

/// The first joint stands at 0 and the last at 1, so that the two chains' ends always agree.
std::vector<Station> stationsOf(const UprightRig& rig, const std::vector<int>& chain) {
  std::vector<double> runs{0};
  for (std::size_t i = 1; i < chain.size(); ++i)
    runs.push_back(runs.back() + distance(rig.at(chain[i - 1]), rig.at(chain[i])));
  std::vector<Station> stations{{chain.front(), 0}};
  for (std::size_t i = 1; i + 1 < chain.size(); ++i) {
    stations.push_back({chain[i], runs.back() > 0 ? (runs[i] + runs[i + 1]) / 2 / runs.back() : 0.5});
  }
  stations.push_back({chain.back(), 1});
  return stations;
}

/// Links every joint of `to` but its first.
void linkChain(const std::vector<Station>& from, const std::vector<Station>& to, std::vector<JointLink>& links) {
  for (std::size_t i = 1; i < to.size(); ++i) {
    const auto after = std::ranges::lower_bound(from.begin() + 1, from.end() - 1, to[i].along, {}, &Station::along);
    const Station before = *(after - 1);
    const double span = after->along - before.along;
    links.push_back({to[i].joint, before.joint, after->joint, span > 0 ? (to[i].along - before.along) / span : 1, {}});
  }
}

/// Aims both bones as the source's are at rest, and returns the lower one's alignment.
Quat linkLimb(const UprightRig& source, const Limb& from, const UprightRig& target, const Limb& to,
              std::vector<JointLink>& links) {
  const Quat upper = rotationBetween(target.upperBone(to), source.upperBone(from));
  const Quat lower = rotationBetween(upper * target.lowerBone(to), source.lowerBone(from)) * upper;
  if (from.girdle != kNoJoint && to.girdle != kNoJoint) links.push_back(link(to.girdle, from.girdle));
  links.push_back(link(to.upper, from.upper, upper));
  links.push_back(link(to.lower, from.lower, lower));
  return lower;
}

/// A foot is flat at rest, unless its leg is spread so wide that it must have been swung out foot and all, as in
/// some motion capture. This is the roll that it then has.
Quat restingRoll(const UprightRig& rig, const Limb& leg) {
  const Vec3 down = rig.at(leg.end) - rig.at(leg.upper);
  const double spread = std::atan2(down.x, -down.y);
  return std::abs(spread) > degrees(15) ? axisAngle(kUnitZ, spread) : Quat{};
}

std::vector<int> neckFromChest(const Humanoid& roles) {
  std::vector<int> chain{roles.chest()};
  chain.insert(chain.end(), roles.neck.begin(), roles.neck.end());
  return chain;
}

}  // namespace

std::vector<JointLink> mapJoints(const UprightRig& source, const UprightRig& target) {
  const Humanoid& from = source.roles;
  const Humanoid& to = target.roles;
  std::vector<JointLink> links{link(to.hips(), from.pelvis), link(to.pelvis, from.pelvis)};

  std::vector<Station> sourceSpine = stationsOf(source, from.spine);
  sourceSpine.front().joint = from.pelvis;
  linkChain(sourceSpine, stationsOf(target, to.spine), links);
  if (!to.neck.empty())
    linkChain(stationsOf(source, neckFromChest(from)), stationsOf(target, neckFromChest(to)), links);

  for (const Side side : kSides) {
    const Quat forearm = linkLimb(source, from.arms[side], target, to.arms[side], links);
    links.push_back(link(to.arms[side].end, from.arms[side].end, forearm));

    const Limb& sourceLeg = from.legs[side];
    const Limb& targetLeg = to.legs[side];
    linkLimb(source, sourceLeg, target, targetLeg, links);
    const Quat foot = restingRoll(source, sourceLeg) * conjugate(restingRoll(target, targetLeg));
    links.push_back(link(targetLeg.end, sourceLeg.end, foot));
    if (sourceLeg.tip != kNoJoint && targetLeg.tip != kNoJoint)
      links.push_back(link(targetLeg.tip, sourceLeg.tip, foot));
  }
  return links;
}

}  // namespace sinew
