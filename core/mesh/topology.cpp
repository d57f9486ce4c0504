#include "mesh/topology.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/disjoint_sets.h"
#include "base/groups.h"

namespace sinew {
namespace {

constexpr std::uint32_t kNone = UINT32_MAX;

/// Corner `3 * t + k` stands for the edge of triangle `t` from its vertex `k` to the next.
std::pair<std::uint32_t, std::uint32_t> edgeAt(const Mesh& mesh, std::uint32_t corner) {
  const Triangle& triangle = mesh.triangles[corner / 3];
  return {triangle[corner % 3], triangle[(corner + 1) % 3]};
}

/// For each corner, the one other corner on the same edge, or kNone.
std::vector<std::uint32_t> twinCorners(const Mesh& mesh) {
  const auto cornerCount = static_cast<std::uint32_t>(3 * mesh.triangles.size());
  // By an edge's lower vertex: its higher one, and the corner.
  Groups<std::pair<std::uint32_t, std::uint32_t>> edgesAt(mesh.positions.size(), [&](const auto& add) {
    for (std::uint32_t corner = 0; corner < cornerCount; ++corner) {
      const auto [a, b] = edgeAt(mesh, corner);
      add(std::min(a, b), {std::max(a, b), corner});
    }
  });

  std::vector<std::uint32_t> twins(cornerCount, kNone);
  for (std::size_t v = 0; v < edgesAt.size(); ++v) {
    const auto edges = edgesAt[v];
    std::ranges::sort(edges, {}, [](const auto& edge) { return edge.first; });
    for (std::size_t first = 0, last = 0; first < edges.size(); first = last) {
      while (last < edges.size() && edges[last].first == edges[first].first) ++last;
      if (last - first != 2) continue;
      twins[edges[first].second] = edges[first + 1].second;
      twins[edges[first + 1].second] = edges[first].second;
    }
  }
  return twins;
}

enum class Winding : std::uint8_t { Unvisited, Kept, Flipped };

Winding opposite(Winding winding) { return winding == Winding::Kept ? Winding::Flipped : Winding::Kept; }

struct Patch {
  std::vector<std::uint32_t> triangles;
  bool closed = true;
};

/// Spreads from `seed`, noting in `windings` which triangles must flip to agree with it.
Patch growPatch(const Mesh& mesh, const std::vector<std::uint32_t>& twins, std::uint32_t seed,
                std::vector<Winding>& windings) {
  Patch patch{.triangles = {seed}};
  windings[seed] = Winding::Kept;
  for (std::size_t next = 0; next < patch.triangles.size(); ++next) {
    const std::uint32_t t = patch.triangles[next];
    for (std::uint32_t corner = 3 * t; corner < 3 * t + 3; ++corner) {
      const std::uint32_t twin = twins[corner];
      if (twin == kNone) patch.closed = false;
      if (twin == kNone || windings[twin / 3] != Winding::Unvisited) continue;
      const bool agrees = edgeAt(mesh, corner).first != edgeAt(mesh, twin).first;
      windings[twin / 3] = agrees ? windings[t] : opposite(windings[t]);
      patch.triangles.push_back(twin / 3);
    }
  }
  return patch;
}

/// Positive if the patch should take its seed's winding: its signed volume if closed, else its signed area.
double evidenceForSeed(const Mesh& mesh, const Patch& patch, const std::vector<Winding>& windings) {
  const Vec3 apex = mesh.positions[mesh.triangles[patch.triangles.front()][0]];
  double evidence = 0;
  for (const std::uint32_t t : patch.triangles) {
    const Vec3 area = mesh.areaVector(mesh.triangles[t]);
    const double share = patch.closed ? dot(area, mesh.positions[mesh.triangles[t][0]] - apex) : length(area);
    evidence += windings[t] == Winding::Kept ? share : -share;
  }
  return evidence;
}

}  // namespace

Pieces findPieces(const Mesh& mesh) {
  DisjointSets sets(mesh.positions.size());
  for (const Triangle& triangle : mesh.triangles) {
    sets.join(triangle[0], triangle[1]);
    sets.join(triangle[0], triangle[2]);
  }
  auto [pieceOf, count] = sets.numbered();
  return {std::move(pieceOf), count};
}

void orientOutward(Mesh& mesh) {
  const std::vector<std::uint32_t> twins = twinCorners(mesh);
  std::vector<Winding> windings(mesh.triangles.size(), Winding::Unvisited);
  for (std::uint32_t seed = 0; seed < mesh.triangles.size(); ++seed) {
    if (windings[seed] != Winding::Unvisited) continue;
    const Patch patch = growPatch(mesh, twins, seed, windings);
    if (evidenceForSeed(mesh, patch, windings) >= 0) continue;
    for (const std::uint32_t t : patch.triangles) windings[t] = opposite(windings[t]);
  }
  for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
    if (windings[t] == Winding::Flipped) std::swap(mesh.triangles[t][1], mesh.triangles[t][2]);
  }
}

}  // namespace sinew
