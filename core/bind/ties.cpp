#include "bind/ties.h"

#include <algorithm>

#include "base/parallel.h"
#include "base/scalar.h"
#include "mesh/triangle_tree.h"

namespace sinew {
namespace {

// Of the body's size: the widest gap that a tie spans, and the gap below which it gets no stronger.
constexpr double kReach = 0.02;
constexpr double kTouch = 0.002;

/// For each piece, how many are larger. Mirrored twins differ only by rounding, and get the same rank.
std::vector<std::uint32_t> ranksByArea(const Proxy& proxy) {
  constexpr double kClearlyLarger = 1.001;
  std::vector<double> areas(proxy.pieceCount);
  for (std::size_t node = 0; node < proxy.areas.size(); ++node) areas[proxy.pieceOf[node]] += proxy.areas[node];
  std::vector<double> sorted = areas;
  std::ranges::sort(sorted);
  std::vector<std::uint32_t> ranks;
  ranks.reserve(areas.size());
  for (const double area : areas) {
    ranks.push_back(static_cast<std::uint32_t>(sorted.end() - std::ranges::upper_bound(sorted, area * kClearlyLarger)));
  }
  return ranks;
}

}  // namespace

std::vector<Tie> findTies(const Skin& skin) {
  const Proxy& proxy = skin.proxy;
  const std::vector<std::uint32_t> ranks = ranksByArea(proxy);
  if (std::ranges::max(ranks) == 0) return {};
  std::vector<std::uint32_t> triangleRanks;
  triangleRanks.reserve(proxy.mesh.triangles.size());
  for (const Triangle& triangle : proxy.mesh.triangles) triangleRanks.push_back(ranks[proxy.pieceOf[triangle[0]]]);
  const TriangleTree tree(proxy.mesh, triangleRanks);

  std::vector<Tie> ties(proxy.areas.size());
  serialFor(ties.size(), [&](std::size_t node) {
    const Vec3 point = proxy.mesh.positions[node];
    const auto hit = tree.nearest(point, kReach * skin.size(), ranks[proxy.pieceOf[node]]);
    if (!hit) return;
    const double gap = distance(hit->point.position, point) / skin.size();
    const double grip = smoothstep(kReach, 0, gap) / square((gap + kTouch) * skin.size());
    ties[node] = {static_cast<std::uint32_t>(node), barycentricOf(proxy.mesh.triangles[hit->triangle], hit->point),
                  proxy.areas[node] * grip};
  });
  std::erase_if(ties, [](const Tie& tie) { return tie.conductance == 0; });
  return ties;
}

std::vector<SourceTerm> withTies(std::vector<SourceTerm> terms, std::span<const Tie> ties,
                                 std::span<const TopWeights> heats) {
  for (const auto& [node, host, conductance] : ties) {
    for (const auto [joint, heat] : interpolate(heats, host).joints) terms.push_back({node, joint, conductance * heat});
  }
  return terms;
}

}  // namespace sinew
