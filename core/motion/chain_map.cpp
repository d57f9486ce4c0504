#include "motion/chain_map.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "base/scalar.h"

namespace sinew {
namespace {

/// A leg keeps its own stance, unless it was modelled farther than this from the source's.
constexpr double kOwnStance = degrees(25);

bool isWalkingLeg(const Chain& chain) { return chain.kind == ChainKind::Leg && chain.joints.size() >= 3; }
int legCountOf(const ChainRig& rig) { return static_cast<int>(std::ranges::count_if(rig.chains, isWalkingLeg)); }
bool hasWings(const ChainRig& rig) { return std::ranges::contains(rig.chains, ChainKind::Wing, &Chain::kind); }

bool standAlike(const ChainRig& a, const ChainRig& b) {
  const auto pairs = [](const ChainRig& rig) { return std::min((legCountOf(rig) + 1) / 2, 3); };
  return pairs(a) == pairs(b);
}

/// One reader calls a small forelimb an arm, and another a fin.
ChainKind familyOf(const Chain& chain) {
  const bool stunted = chain.kind == ChainKind::Arm || (chain.kind == ChainKind::Leg && !isWalkingLeg(chain));
  return stunted ? ChainKind::Fin : chain.kind;
}

/// Those of its family on its side, from the front back.
std::vector<const Chain*> fellowsOf(const Chain& chain, const ChainRig& rig) {
  std::vector<const Chain*> fellows;
  for (const Chain& other : rig.chains) {
    if (familyOf(other) == familyOf(chain) && other.side == chain.side) fellows.push_back(&other);
  }
  std::ranges::stable_sort(fellows, std::greater{}, [&](const Chain* one) {
    return rig.skeleton.positions[one->joints.front()].z + rig.skeleton.positions[one->joints.back()].z;
  });
  return fellows;
}

const Chain* counterpartOf(const Chain& chain, const ChainRig& target, const ChainRig& source) {
  const std::vector<const Chain*> own = fellowsOf(chain, target);
  const std::vector<const Chain*> others = fellowsOf(chain, source);
  const auto rank = static_cast<std::size_t>(std::ranges::find(own, &chain) - own.begin());
  if (others.empty()) return nullptr;
  // Neighbouring legs step in turn, so a centipede's take a spider's round and round.
  if (isWalkingLeg(chain)) return others[rank % others.size()];
  return others[own.size() > 1 ? (rank * (others.size() - 1) + (own.size() - 1) / 2) / (own.size() - 1) : 0];
}

/// A joint turns the bone that runs on from it, away from the one at `hub`.
std::vector<Station> stationsAlong(const Skeleton& skeleton, const std::vector<int>& row, std::size_t hub = 0) {
  std::vector<double> runs{0};
  for (std::size_t i = 1; i < row.size(); ++i)
    runs.push_back(runs.back() + distance(skeleton.positions[row[i - 1]], skeleton.positions[row[i]]));
  std::vector<Station> stations;
  for (std::size_t i = 0; i < row.size(); ++i) {
    const std::size_t next = i < hub ? std::max<std::size_t>(i, 1) - 1 : std::min(i + 1, row.size() - 1);
    stations.push_back({row[i], runs.back() > 0 ? (runs[i] + runs[next]) / 2 / runs.back() : 1});
  }
  return stations;
}

/// From the tip of the tail to the nose.
std::vector<Station> backboneOf(const ChainRig& rig) {
  std::vector<int> row;
  const auto first = [&](ChainKind kind) {
    const auto found = std::ranges::find(rig.chains, kind, &Chain::kind);
    return found == rig.chains.end() ? std::vector<int>{} : found->joints;
  };
  row.append_range(first(ChainKind::Tail));
  std::ranges::reverse(row);
  const std::size_t hub = row.size();
  row.append_range(rig.chains.front().joints);
  if (rig.chains.front().kind != ChainKind::Head) row.append_range(first(ChainKind::Head));
  return stationsAlong(rig.skeleton, row, hub);
}

/// Wings may have been modelled folded or spread, and legs hanging or tucked.
Quat swingBetween(const ChainRig& target, const Chain& to, const ChainRig& source, const Chain& from) {
  const auto chordOf = [](const ChainRig& rig, const Chain& chain) {
    return rig.skeleton.positions[chain.joints.back()] - rig.skeleton.positions[chain.joints.front()];
  };
  const Quat swing = rotationBetween(chordOf(target, to), chordOf(source, from));
  if (to.kind == ChainKind::Wing) return swing;
  return isWalkingLeg(to) && angleOf(swing) > kOwnStance ? slerp({}, swing, 1 - kOwnStance / angleOf(swing)) : Quat{};
}

void linkChains(const ChainRig& source, const Chain& from, const ChainRig& target, const Chain& to,
                std::vector<JointLink>& links) {
  const std::vector<Station> stations = stationsAlong(source.skeleton, from.joints);
  const Quat swing = swingBetween(target, to, source, from);
  for (const Station station : stationsAlong(target.skeleton, to.joints)) {
    links.push_back(linkAlong(stations, station));
    links.back().alignment = swing;
  }
}

}  // namespace

ChainRig withTips(const Body& body) {
  const Frame frame = body.anatomy.upright;
  ChainRig rig{toUpright(body.skeleton, frame), body.anatomy.chains};
  std::vector<Vec3>& at = rig.skeleton.positions;
  std::vector<Vec3> farthest = at;
  for (std::size_t v = 0; v < body.weights.size(); ++v) {
    const int joint = body.weights[v].joints[0];
    const Vec3 place = frame.toUpright(body.mesh.positions[v]);
    if (squaredDistance(place, at[joint]) > squaredDistance(farthest[joint], at[joint])) farthest[joint] = place;
  }
  for (auto& [kind, side, joints] : rig.chains) {
    if (kind < ChainKind::Tail || kind > ChainKind::Wing || joints.size() < 3) continue;
    const int last = joints.back();
    const Vec3 bone = at[last] - at[joints[joints.size() - 2]];
    if (dot(farthest[last] - at[last], bone) <= 0.3 * dot(bone, bone)) continue;
    joints.push_back(rig.skeleton.size());
    rig.skeleton.parents.push_back(last);
    at.push_back(farthest[last]);
  }
  return rig;
}

std::vector<JointLink> mapWings(const ChainRig& source, const ChainRig& target) {
  std::vector<JointLink> links;
  for (const Chain& chain : target.chains) {
    const Chain* driver = chain.kind == ChainKind::Wing ? counterpartOf(chain, target, source) : nullptr;
    if (driver != nullptr) linkChains(source, *driver, target, chain, links);
  }
  return links;
}

bool areOfLikeBuild(const ChainRig& source, const ChainRig& target) {
  if (hasWings(source) && hasWings(target)) return true;
  return standAlike(source, target) && (legCountOf(source) > 0 || hasWings(source) == hasWings(target));
}

std::string buildOf(const ChainRig& rig) {
  const int legs = legCountOf(rig);
  return std::format("{}{} leg{}", hasWings(rig) ? "wings and " : "", legs > 0 ? std::to_string(legs) : "no",
                     legs == 1 ? "" : "s");
}

ChainMap mapChains(const ChainRig& source, const ChainRig& target) {
  ChainMap map{{}, source.chains.front().joints.front(), {source.chains.front()}};
  // With no limbs to mark them, hips are wherever the rigger began.
  const bool limbless = legCountOf(target) == 0 && !hasWings(target);
  const std::vector<Station> backbone = backboneOf(source);
  for (const Station station : backboneOf(target)) {
    const JointLink& link = map.links.emplace_back(linkAlong(backbone, station));
    if (limbless && link.target == target.chains.front().joints.front())
      map.sourceHub = link.blend < 0.5 ? link.source : link.nextSource;
  }
  for (const Chain& chain : target.chains) {
    const Chain* driver = counterpartOf(chain, target, source);
    if (driver == nullptr || chain.kind >= ChainKind::Finger || (limbless && chain.kind <= ChainKind::Tail)) continue;
    if (isWalkingLeg(chain)) map.sourceLegs.push_back(*driver);
    linkChains(source, *driver, target, chain, map.links);
  }
  if (!standAlike(source, target) || std::ssize(map.sourceLegs) != 1 + legCountOf(target)) map.sourceLegs.resize(1);
  return map;
}

}  // namespace sinew
