#include "mesh/topology.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/disjoint_sets.h"
#include "base/groups.h"
#include "base/parallel.h"

namespace sinew {
namespace {

/// What lies across each edge of a triangle: twice the number of the one other triangle there, plus 1 if that is wound
/// the other way; or one of the two values below.
using Neighbours = std::array<std::uint32_t, 3>;
constexpr std::uint32_t kBoundary = UINT32_MAX - 1;
constexpr std::uint32_t kDropped = UINT32_MAX;

/// The edge of a triangle from its vertex `k` to the next, seen from the lower of its two vertices.
struct HalfEdge {
  std::uint64_t key = 0;  ///< Its higher vertex, then the one opposite.
  std::uint32_t triangle = 0;
  std::uint8_t k = 0;
  bool rises = false;

  std::uint64_t higher() const { return key >> 32U; }
};

/// `edges` are all those that have one lower vertex. A doubled triangle shows at each of its edges alike.
void pairHalfEdges(std::vector<HalfEdge>& edges, std::vector<Neighbours>& neighbours) {
  std::ranges::sort(edges, {}, [](const HalfEdge& edge) { return std::pair{edge.key, edge.triangle}; });
  edges.erase(std::ranges::unique(edges, {}, &HalfEdge::key).begin(), edges.end());
  for (std::size_t first = 0, last = 0; first < edges.size(); first = last) {
    for (; last < edges.size() && edges[last].higher() == edges[first].higher(); ++last)
      neighbours[edges[last].triangle][edges[last].k] = kBoundary;
    if (last - first != 2) continue;
    const HalfEdge& a = edges[first];
    const HalfEdge& b = edges[first + 1];
    const std::uint32_t disagree = a.rises == b.rises ? 1 : 0;
    neighbours[a.triangle][a.k] = 2 * b.triangle + disagree;
    neighbours[b.triangle][b.k] = 2 * a.triangle + disagree;
  }
}

std::vector<Neighbours> neighboursOf(const Mesh& mesh, int threads) {
  const Triangle* triangles = mesh.triangles.data();
  Groups<std::uint32_t> edgesAt;
  std::vector<Neighbours> neighbours;
  const auto list = [&](const auto& add) {
    serialFor(mesh.triangles.size(), [&](std::size_t t) {
      const auto [a, b, c] = triangles[t];
      if (a == b || b == c || c == a) return;
      const auto first = static_cast<std::uint32_t>(4 * t);
      add(std::min(a, b), first);
      add(std::min(b, c), first + 1);
      add(std::min(c, a), first + 2);
    });
  };
  inParallel(threads, {[&] { edgesAt = {mesh.positions.size(), list}; },
                       [&] { neighbours.assign(mesh.triangles.size(), {kDropped, kDropped, kDropped}); }});
  parallelRanges(edgesAt.size(), threads, [&](std::size_t begin, std::size_t end) {
    std::vector<HalfEdge> edges;
    for (std::size_t v = begin; v < end; ++v) {
      edges.resize(edgesAt[v].size());
      std::ranges::transform(edgesAt[v], edges.begin(), [&](std::uint32_t edge) {
        const auto [a, b, c] = triangles[edge / 4];
        const auto k = static_cast<std::uint8_t>(edge % 4);
        const std::uint32_t from = triangles[edge / 4][k];
        const std::uint32_t to = triangles[edge / 4][k == 2 ? 0 : k + 1];
        return HalfEdge{std::uint64_t{std::max(from, to)} << 32U | (a ^ b ^ c ^ from ^ to), edge / 4, k, from < to};
      });
      pairHalfEdges(edges, neighbours);
    }
  });
  return neighbours;
}

struct Patch {
  Vec3 apex;
  bool closed = true;
  bool mixed = false;
  /// Positive if it should take its first triangle's winding: its signed volume if closed, else its signed area.
  double evidence = 0;
};

/// For each triangle, twice the number of its patch, plus 1 if it must flip to agree with that patch's first.
std::vector<std::uint32_t> growPatches(const Mesh& mesh, int threads, std::vector<Patch>& patches) {
  const std::vector<Neighbours> neighbours = neighboursOf(mesh, threads);
  std::vector<std::uint32_t> places(neighbours.size(), kDropped);
  std::vector<std::uint32_t> stack;
  std::uint32_t seed = 0;
  serialFor(neighbours.size(), [&](std::size_t /*step*/) {
    for (; stack.empty(); ++seed) {
      if (seed == neighbours.size()) return;
      if (places[seed] != kDropped || neighbours[seed][0] == kDropped) continue;
      places[seed] = static_cast<std::uint32_t>(2 * patches.size());
      patches.push_back({mesh.positions[mesh.triangles[seed][0]]});
      stack.push_back(seed);
    }
    const std::uint32_t t = stack.back();
    stack.pop_back();
    for (const std::uint32_t across : neighbours[t]) {
      if (across == kBoundary) patches.back().closed = false;
      if (across == kBoundary || places[across / 2] != kDropped) continue;
      if (across % 2 == 1) patches.back().mixed = true;
      places[across / 2] = places[t] ^ (across % 2);
      stack.push_back(across / 2);
    }
  });
  return places;
}

}  // namespace

Pieces findPieces(const Mesh& mesh) {
  DisjointSets sets(mesh.positions.size());
  serialFor(mesh.triangles.size(), [&](std::size_t t) {
    const auto [a, b, c] = mesh.triangles[t];
    sets.join(a, b);
    sets.join(a, c);
  });
  auto [pieceOf, count] = sets.numbered();
  return {std::move(pieceOf), count};
}

void mendTriangles(Mesh& mesh, int threads) {
  std::vector<Patch> patches;
  const std::vector<std::uint32_t> places = growPatches(mesh, threads, patches);
  serialFor(places.size(), [&](std::size_t t) {
    if (places[t] == kDropped) return;
    Patch& patch = patches[places[t] / 2];
    if (!patch.closed && !patch.mixed) return;
    const Vec3 area = mesh.areaVector(mesh.triangles[t]);
    const double share = patch.closed ? dot(area, mesh.positions[mesh.triangles[t][0]] - patch.apex) : length(area);
    patch.evidence += places[t] % 2 == 0 ? share : -share;
  });
  std::size_t kept = 0;
  serialFor(places.size(), [&](std::size_t t) {
    if (places[t] == kDropped) return;
    const auto [a, b, c] = mesh.triangles[t];
    const bool flips = (places[t] % 2 == 1) == (patches[places[t] / 2].evidence >= 0);
    mesh.triangles[kept++] = flips ? Triangle{a, c, b} : Triangle{a, b, c};
  });
  mesh.triangles.resize(kept);
}

}  // namespace sinew
