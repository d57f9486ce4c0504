#include "motion/joint_map.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/scalar.h"

namespace sinew {
namespace {

using Joints = std::vector<int>;

JointLink link(int target, int source, Quat alignment = {}) { return {target, source, source, 0, alignment}; }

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
  for (const Station station : std::span(to).subspan(1)) links.push_back(linkAlong(from, station));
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

Vec3 chordOf(const UprightRig& rig, const Limb& leg) { return rig.at(rig.soleOf(leg)) - rig.at(leg.upper); }

/// An animal that was modelled in mid-stride may have to be tipped for both pairs of legs to reach the floor, once
/// they hang as the source's do.
Quat levelling(const UprightRig& source, const UprightRig& target) {
  const auto soleHeight = [&](const std::array<Limb, 2>& from, const std::array<Limb, 2>& to) {
    double sum = 0;
    for (const Side side : kSides)
      sum +=
          target.at(to[side].upper).y + normalized(chordOf(source, from[side])).y * length(chordOf(target, to[side]));
    return sum / 2;
  };
  const double trunk =
      distance(between(target.skeleton, target.roles.arms), between(target.skeleton, target.roles.legs));
  const double frontIsHigher =
      soleHeight(source.roles.arms, target.roles.arms) - soleHeight(source.roles.legs, target.roles.legs);
  return axisAngle(kUnitX, std::clamp(std::atan2(frontIsHigher, trunk), degrees(-25), degrees(25)));
}

/// An animal's leg keeps its own zigzag, and is only swung as a whole to hang as the source's does.
void linkPaw(const UprightRig& source, const Limb& from, const UprightRig& target, const Limb& to,
             std::vector<JointLink>& links) {
  const Quat swing = rotationBetween(chordOf(target, to), chordOf(source, from));
  if (from.girdle != kNoJoint && to.girdle != kNoJoint) links.push_back(link(to.girdle, from.girdle));
  links.insert(links.end(),
               {link(to.upper, from.upper, swing), link(to.lower, from.lower, swing), link(to.end, from.end, swing)});
  // A paw that already stands flat stays so.
  if (to.tip != kNoJoint)
    links.push_back(link(to.tip, source.soleOf(from), angleOf(swing) > degrees(20) ? swing : Quat{}));
}

/// Turns a hand about its forearm until its knuckles lie as the source's do, with the forearm taking half of that, and
/// links each finger to the one as far across the other hand.
void linkHand(const UprightRig& source, const UprightRig& target, Side side, Quat forearm,
              std::vector<JointLink>& links) {
  const Limb& from = source.roles.arms[side];
  const Limb& to = target.roles.arms[side];
  const auto& [playedPalm, played] = source.roles.hands[side];
  const auto& [palm, fingers] = target.roles.hands[side];
  Quat hand = forearm;
  if (played.size() > 2 && fingers.size() > 2) {
    const Vec3 axis = normalized(source.lowerBone(from));
    const auto across = [](const UprightRig& rig, const std::vector<Joints>& chains) {
      return rig.at(chains[1][0]) - rig.at(chains.back()[0]);
    };
    const Vec3 own = cross(axis, forearm * across(target, fingers));
    const Vec3 wanted = cross(axis, across(source, played));
    const double twist = std::atan2(dot(cross(own, wanted), axis), dot(own, wanted));
    // More than this, and a thumb has been taken for a little finger.
    if (std::abs(twist) < degrees(120)) {
      links.push_back(link(to.lower, from.lower, axisAngle(axis, twist / 2) * forearm));
      hand = axisAngle(axis, twist) * forearm;
    }
  }
  if (palm == to.end) links.push_back(link(to.end, playedPalm, hand));
  for (std::size_t i = 0; i < fingers.size() && !played.empty(); ++i) {
    const std::size_t span = std::max<std::size_t>(fingers.size() - 2, 1);
    const Joints& driver = played[i == 0 ? 0 : 1 + ((i - 1) * (played.size() - 2) + span / 2) / span];
    for (std::size_t k = 0; k < std::min(fingers[i].size(), driver.size()); ++k)
      links.push_back(link(fingers[i][k], driver[k], hand));
  }
}

/// A foot is flat at rest, unless its leg is spread so wide that it must have been swung out foot and all, as in
/// some motion capture. This is the roll that it then has.
Quat restingRoll(const UprightRig& rig, const Limb& leg) {
  const Vec3 down = rig.at(leg.end) - rig.at(leg.upper);
  const double spread = std::atan2(down.x, -down.y);
  return std::abs(spread) > degrees(15) ? axisAngle(kUnitZ, spread) : Quat{};
}

Joints onFrom(int first, const Joints& rest) {
  Joints chain{first};
  chain.insert(chain.end(), rest.begin(), rest.end());
  return chain;
}

void linkHumanoidSide(const UprightRig& source, const UprightRig& target, Side side, std::vector<JointLink>& links) {
  const Quat forearm = linkLimb(source, source.roles.arms[side], target, target.roles.arms[side], links);
  linkHand(source, target, side, forearm, links);
  const Limb& sourceLeg = source.roles.legs[side];
  const Limb& targetLeg = target.roles.legs[side];
  linkLimb(source, sourceLeg, target, targetLeg, links);
  const Quat foot = restingRoll(source, sourceLeg) * conjugate(restingRoll(target, targetLeg));
  links.push_back(link(targetLeg.end, sourceLeg.end, foot));
  if (sourceLeg.tip != kNoJoint && targetLeg.tip != kNoJoint) links.push_back(link(targetLeg.tip, sourceLeg.tip, foot));
}

/// A corrected joint keeps the alignment that it had, or takes that of the nearest linked joint above it.
void correct(const Skeleton& target, JointMatch match, std::vector<JointLink>& links) {
  Quat alignment;
  for (const int joint : pathBelow(target, kNoJoint, match.target)) {
    for (const JointLink& known : links) alignment = known.target == joint ? known.alignment : alignment;
  }
  std::erase_if(links, [&](const JointLink& known) { return known.target == match.target; });
  if (match.source != kNoJoint) links.push_back(link(match.target, match.source, alignment));
}

}  // namespace

JointLink linkAlong(std::span<const Station> from, Station to) {
  if (from.size() == 1) return link(to.joint, from[0].joint);
  const auto after = std::ranges::lower_bound(from.begin() + 1, from.end() - 1, to.along, {}, &Station::along);
  const Station before = *(after - 1);
  const double span = after->along - before.along;
  return {
      to.joint, before.joint, after->joint, span > 0 ? std::clamp((to.along - before.along) / span, 0.0, 1.0) : 1, {}};
}

void correctLinks(const Skeleton& source, const Skeleton& target, std::span<const JointMatch> corrections,
                  std::vector<JointLink>& links) {
  for (const JointMatch match : corrections) {
    if (match.target < 0 || match.target >= target.size() || match.source < kNoJoint || match.source >= source.size()) {
      throw Error(ErrorCode::BadInput, "The joint map names a joint that one of the skeletons does not have.");
    }
    correct(target, match, links);
  }
}

std::vector<JointLink> mapJoints(const UprightRig& source, const UprightRig& target) {
  const Tetrapod& from = source.roles;
  const Tetrapod& to = target.roles;
  std::vector<JointLink> links{link(to.hips(), from.pelvis)};
  std::vector<Station> sourceSpine = stationsOf(source, from.spine);
  sourceSpine.front().joint = from.pelvis;
  linkChain(sourceSpine, stationsOf(target, to.spine), links);
  links.push_back(link(to.pelvis, from.pelvis));
  const Quat tip = to.onAllFours ? levelling(source, target) : Quat{};
  for (JointLink& trunkLink : links) trunkLink.alignment = tip;
  if (!to.neck.empty())
    linkChain(stationsOf(source, onFrom(from.chest(), from.neck)), stationsOf(target, onFrom(to.chest(), to.neck)),
              links);
  if (!to.tail.empty() && !from.tail.empty())
    linkChain(stationsOf(source, onFrom(from.pelvis, from.tail)), stationsOf(target, onFrom(to.pelvis, to.tail)),
              links);
  for (const Side side : kSides) {
    if (to.onAllFours) {
      linkPaw(source, from.arms[side], target, to.arms[side], links);
      linkPaw(source, from.legs[side], target, to.legs[side], links);
    } else {
      linkHumanoidSide(source, target, side, links);
    }
  }
  return links;
}

}  // namespace sinew
