#include "mesh/triangle_tree.h"

#include <algorithm>
#include <utility>

namespace sinew {
namespace {

constexpr std::uint32_t kLeafSize = 4;

}  // namespace

TriangleTree::TriangleTree(const Mesh& mesh, std::span<const std::uint32_t> ranks) : mesh_(mesh) {
  for (std::uint32_t t = 0; t < mesh.triangles.size(); ++t) {
    const auto [a, b, c] = mesh.cornersOf(mesh.triangles[t]);
    entries_.push_back({(a + b + c) / 3, t, ranks[t]});
  }
  build(0, static_cast<std::uint32_t>(entries_.size()));
}

std::uint32_t TriangleTree::build(std::uint32_t begin, std::uint32_t end) {
  const auto index = static_cast<std::uint32_t>(nodes_.size());
  nodes_.emplace_back();
  Node node{.bounds = {}, .begin = begin, .end = end};
  const std::span<Entry> entries = std::span(entries_).subspan(begin, end - begin);
  if (entries.size() <= kLeafSize) {
    for (const Entry& entry : entries) {
      for (const Vec3 corner : mesh_.cornersOf(mesh_.triangles[entry.triangle])) node.bounds.include(corner);
      node.lowestRank = std::min(node.lowestRank, entry.rank);
    }
  } else {
    Bounds centres;
    for (const Entry& entry : entries) centres.include(entry.centre);
    const int axis = static_cast<int>(nearestAxis(centres.size())) / 2;
    const std::uint32_t half = (end - begin) / 2;
    std::ranges::nth_element(entries, entries.begin() + half, {}, [&](const Entry& e) { return e.centre[axis]; });
    build(begin, begin + half);
    node.secondChild = build(begin + half, end);
    for (const std::uint32_t child : {index + 1, node.secondChild}) {
      node.bounds.include(nodes_[child].bounds);
      node.lowestRank = std::min(node.lowestRank, nodes_[child].lowestRank);
    }
  }
  nodes_[index] = node;
  return index;
}

void TriangleTree::visit(std::uint32_t index, Search& search) const {
  const Node& node = nodes_[index];
  if (node.secondChild != 0) {
    const auto gapTo = [&](std::uint32_t child) {
      return std::pair{nodes_[child].bounds.squaredGapTo(search.point), child};
    };
    const auto [nearer, farther] = std::minmax({gapTo(index + 1), gapTo(node.secondChild)});
    for (const auto& [gap, child] : {nearer, farther}) {
      if (gap <= search.squaredReach && nodes_[child].lowestRank < search.belowRank) visit(child, search);
    }
    return;
  }
  for (const Entry& entry : std::span(entries_).subspan(node.begin, node.end - node.begin)) {
    if (entry.rank >= search.belowRank) continue;
    const TrianglePoint foot = closestPoint(mesh_.cornersOf(mesh_.triangles[entry.triangle]), search.point);
    const double squared = squaredDistance(foot.position, search.point);
    // Ties go to the first triangle, since the order of the entries differs between standard libraries.
    const std::uint32_t rival = search.best ? search.best->triangle : UINT32_MAX;
    if (std::pair{squared, entry.triangle} >= std::pair{search.squaredReach, rival}) continue;
    search.squaredReach = squared;
    search.best = {entry.triangle, foot};
  }
}

std::optional<TriangleTree::Hit> TriangleTree::nearest(Vec3 point, double reach, std::uint32_t belowRank) const {
  Search search{point, reach * reach, belowRank, std::nullopt};
  visit(0, search);
  return search.best;
}

}  // namespace sinew
