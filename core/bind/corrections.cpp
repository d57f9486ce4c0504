#include "bind/corrections.h"

#include <algorithm>
#include <tuple>

#include "base/disjoint_sets.h"
#include "base/scalar.h"
#include "rig/joint_motion.h"

namespace sinew {
namespace {

/// In girths of the bone.
constexpr double kIslandDistance = 2;
/// A joint that is nearer than this in the tree may well share the skin.
constexpr int kLeastStepsAway = 3;
/// An island's new joint is taken to be this many times as far, so that it mostly takes its heat from the shore.
constexpr double kAdoptedDistance = 3;
/// The skull's base rises to the back, from under the chin to the nape.
constexpr double kJawSlope = 0.6;
/// Of the body's size.
constexpr double kThroatBlend = 0.03;

/// For each joint, the median distance of the nodes that it warms, each counted by how much heat it takes.
std::vector<double> girthsOf(const Proxy& proxy, int jointCount, std::span<const HeatSource> sources) {
  std::vector<std::vector<std::pair<double, double>>> distanceAndHeat(jointCount);
  std::vector<double> wanted(jointCount);
  for (std::size_t node = 0; node < sources.size(); ++node) {
    const double heat = proxy.areas[node] / (square(sources[node].distance) + proxy.areas[node] / 100);
    if (proxy.areas[node] == 0) continue;
    distanceAndHeat[sources[node].joint].emplace_back(sources[node].distance, heat);
    wanted[sources[node].joint] += heat / 2;
  }
  std::vector<double> girths(jointCount);
  for (int j = 0; j < jointCount; ++j) {
    std::ranges::sort(distanceAndHeat[j]);
    for (const auto& [distance, heat] : distanceAndHeat[j]) {
      girths[j] = distance;
      wanted[j] -= heat;
      if (wanted[j] < 0) break;
    }
  }
  return girths;
}

std::vector<bool> islandsAmong(const Proxy& proxy, int jointCount, std::span<const HeatSource> sources) {
  DisjointSets patches(sources.size());
  for (const Edge& edge : proxy.laplacian) {
    if (sources[edge.a].joint == sources[edge.b].joint) patches.join(edge.a, edge.b);
  }
  const auto [patchOf, count] = patches.numbered();
  std::vector<double> nearest(count, Bounds::kFar);
  for (std::size_t node = 0; node < sources.size(); ++node)
    nearest[patchOf[node]] = std::min(nearest[patchOf[node]], sources[node].distance);
  const std::vector<double> girths = girthsOf(proxy, jointCount, sources);
  std::vector<bool> islands(sources.size());
  for (std::size_t node = 0; node < sources.size(); ++node)
    islands[node] = nearest[patchOf[node]] > kIslandDistance * girths[sources[node].joint];
  return islands;
}

}  // namespace

std::vector<HeatSource> withoutIslands(const Proxy& proxy, const Skeleton& skeleton, std::vector<HeatSource> sources) {
  std::vector<bool> waiting = islandsAmong(proxy, skeleton.size(), sources);
  std::vector<Edge> open = proxy.laplacian;
  // A ring at a time from the shore, each node going by its nearest neighbour, so that no numbering matters.
  for (bool grew = true; grew;) {
    std::erase_if(open, [&](const Edge& edge) { return !waiting[edge.a] && !waiting[edge.b]; });
    std::vector<std::tuple<std::uint32_t, double, int>> offers;
    for (const Edge& edge : open) {
      const auto [shore, node] = waiting[edge.a] ? std::pair{edge.b, edge.a} : std::pair{edge.a, edge.b};
      if (!waiting[shore]) offers.emplace_back(node, sources[shore].distance, sources[shore].joint);
    }
    std::ranges::sort(offers);
    for (const auto& [node, distance, joint] : offers) {
      if (waiting[node] && stepsBetween(skeleton, sources[node].joint, joint) >= kLeastStepsAway)
        sources[node] = {joint, joint, 0, kAdoptedDistance * sources[node].distance, sources[node].throughAir};
      waiting[node] = false;
    }
    grew = !offers.empty();
  }
  return sources;
}

void stiffenSkull(const Skin& skin, const Rig& rig, std::span<TopWeights> heats) {
  const auto found = std::ranges::find(rig.anatomy.roles, BodyPart::Head, &Role::part);
  if (rig.anatomy.body != BodyType::Humanoid || found == rig.anatomy.roles.end()) return;
  const int head = static_cast<int>(found - rig.anatomy.roles.begin());
  const Vec3 up = normalized(direction(rig.anatomy.upright.up) + rig.anatomy.upright.ahead() * kJawSlope);
  for (std::size_t node = 0; node < heats.size(); ++node) {
    const double height = dot(skin.proxy.mesh.positions[node] - rig.skeleton.positions[head], up) / skin.size();
    if (height <= 0) continue;
    double own = 0;
    for (const auto [joint, heat] : heats[node].joints) own += isWithin(rig.skeleton, joint, head) ? heat : 0;
    // A raised arm or a high collar is up there too, and has next to none of the head's heat.
    const double rigid = smoothstep(0.2, 0.6, own) * smoothstep(0, kThroatBlend, height);
    if (rigid == 0) continue;
    TopWeights stiff;
    for (const auto [joint, heat] : heats[node].joints)
      stiff.offer(
          {joint, static_cast<float>(heat * (1 - rigid + (isWithin(rig.skeleton, joint, head) ? rigid / own : 0)))});
    heats[node] = stiff;
  }
}

}  // namespace sinew
