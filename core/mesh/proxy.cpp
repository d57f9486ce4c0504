#include "mesh/proxy.h"

#include <algorithm>
#include <cmath>

#include "base/bounds.h"
#include "base/disjoint_sets.h"
#include "base/groups.h"
#include "base/parallel.h"
#include "base/scalar.h"
#include "base/triangle.h"

namespace sinew {
namespace {

/// Keeps a sliver from swamping its neighbours.
constexpr double kLargestCotangent = 1e4;
/// An edge across two obtuse angles would have a negative weight, which could take a field below 0.
constexpr double kLeastConductance = 1e-3;
/// A surface passes through about this many cubes for each square of their side.
constexpr double kCubesPerSquare = 1.5;

DisjointSets::Numbering clustersOf(const Mesh& surface, const std::vector<double>& areas,
                                   const std::vector<bool>& scenery, std::size_t nodeBudget, int threads) {
  DisjointSets clusters(surface.positions.size());
  if (surface.positions.size() <= nodeBudget) return clusters.numbered();

  Bounds body;
  double area = 0;
  serialFor(scenery.size(), [&](std::size_t v) {
    if (scenery[v]) return;
    body.include(surface.positions[v]);
    area += areas[v];
  });
  // A layer of cubes is centred on the body's middle, so that a symmetric surface has symmetric nodes.
  const double side = std::sqrt(kCubesPerSquare * area / static_cast<double>(nodeBudget));
  // A stray piece may be too far off to number its cubes exactly. That only makes its nodes larger.
  std::vector<std::uint64_t> cubes(surface.positions.size());
  parallelFor(cubes.size(), threads, [&](std::size_t v) {
    constexpr double kHalfRange = 1U << 20U;
    const Vec3 at = (surface.positions[v] - body.centre()) / side;
    for (const double along : {at.x, at.y, at.z}) {
      const double layer = std::rint(std::max(-kHalfRange, std::min(kHalfRange - 1, along)));
      cubes[v] = cubes[v] << 21U | static_cast<std::uint32_t>(layer + kHalfRange);
    }
  });
  serialFor(surface.triangles.size(), [&](std::size_t t) {
    const auto [a, b, c] = surface.triangles[t];
    if (cubes[a] == cubes[b]) clusters.join(a, b);
    if (cubes[b] == cubes[c]) clusters.join(b, c);
    if (cubes[c] == cubes[a] && cubes[a] != cubes[b]) clusters.join(c, a);
  });
  return clusters.numbered();
}

void placeNodes(const Mesh& surface, const VertexPatches& patches, const Pieces& pieces,
                const DisjointSets::Numbering& clusters, Proxy& proxy) {
  const auto& [normals, areas] = patches;
  proxy.mesh.positions.resize(clusters.count);
  proxy.normals.resize(clusters.count);
  proxy.areas.resize(clusters.count);
  proxy.pieceOf.resize(clusters.count);
  proxy.pieceCount = pieces.count;
  serialFor(areas.size(), [&](std::size_t v) {
    const std::uint32_t node = clusters.numberOf[v];
    proxy.areas[node] += areas[v];
    // A running mean, which leaves a lone vertex exactly where it is.
    const double share = proxy.areas[node] > 0 ? areas[v] / proxy.areas[node] : 1;
    const auto mix = [&](Vec3& mean, Vec3 value) { mean = share == 1 ? value : lerp(mean, value, share); };
    mix(proxy.mesh.positions[node], surface.positions[v]);
    mix(proxy.normals[node], normals[v]);
    proxy.pieceOf[node] = pieces.pieceOf[v];
  });
}

/// Between two nodes flows what would cross the edges between their vertices, under a steady slope from one to the
/// other. Where each node is one vertex, that is the cotangent weight.
void addCrossings(const std::array<Vec3, 3>& corners, const Triangle& nodes, const std::vector<Vec3>& at,
                  std::vector<Edge>& crossings) {
  const double twiceArea = length(cross(corners[1] - corners[0], corners[2] - corners[0]));
  const auto addEdge = [&](std::uint32_t a, std::uint32_t b, Vec3 from, Vec3 to) {
    if (a == b) return;
    const double cotangent = twiceArea > 0 ? dot(from, to) / twiceArea : 0;
    const Vec3 span = at[b] - at[a];
    const double drop = span == Vec3{} ? 1 : dot(to - from, span) / dot(span, span);
    crossings.push_back(
        {std::min(a, b), std::max(a, b), drop * std::clamp(cotangent, -kLargestCotangent, kLargestCotangent) / 2});
  };
  addEdge(nodes[1], nodes[2], corners[1] - corners[0], corners[2] - corners[0]);
  addEdge(nodes[2], nodes[0], corners[2] - corners[1], corners[0] - corners[1]);
  addEdge(nodes[0], nodes[1], corners[0] - corners[2], corners[1] - corners[2]);
}

/// Adds up the crossings between each two nodes.
std::vector<Edge> laplacianOf(std::span<const std::vector<Edge>> crossings, std::size_t nodeCount) {
  const Groups<Edge> byNode(nodeCount, [&](const auto& add) {
    serialFor(crossings.size(), [&](std::size_t batch) {
      for (const Edge& crossing : crossings[batch]) add(crossing.a, crossing);
    });
  });
  std::vector<Edge> edges;
  std::vector<std::size_t> edgeTo(nodeCount, SIZE_MAX);
  serialFor(nodeCount, [&](std::size_t a) {
    for (const Edge& crossing : byNode[a]) {
      std::size_t& edge = edgeTo[crossing.b];
      if (edge == SIZE_MAX || edges[edge].a != a) {
        edge = edges.size();
        edges.push_back({crossing.a, crossing.b, 0});
      }
      edges[edge].conductance += crossing.conductance;
    }
  });
  for (Edge& edge : edges) edge.conductance = std::max(edge.conductance, kLeastConductance);
  return edges;
}

void joinNodes(const Mesh& surface, const std::vector<std::uint32_t>& nodeOf, int threads, Proxy& proxy) {
  constexpr std::size_t kBatch = 4096;
  std::vector<std::vector<Edge>> crossings((surface.triangles.size() + kBatch - 1) / kBatch);
  std::vector<std::vector<Triangle>> triangles(crossings.size());
  parallelFor(crossings.size(), threads, [&](std::size_t batch) {
    for (std::size_t t = batch * kBatch; t < std::min((batch + 1) * kBatch, surface.triangles.size()); ++t) {
      const Triangle& triangle = surface.triangles[t];
      const Triangle nodes{nodeOf[triangle[0]], nodeOf[triangle[1]], nodeOf[triangle[2]]};
      if (nodes[0] == nodes[1] && nodes[1] == nodes[2]) continue;
      addCrossings(surface.cornersOf(triangle), nodes, proxy.mesh.positions, crossings[batch]);
      if (nodes[0] != nodes[1] && nodes[1] != nodes[2] && nodes[2] != nodes[0]) triangles[batch].push_back(nodes);
    }
  });
  for (const std::vector<Triangle>& some : triangles)
    proxy.mesh.triangles.insert(proxy.mesh.triangles.end(), some.begin(), some.end());
  proxy.laplacian = laplacianOf(crossings, proxy.areas.size());
}

/// A triangle at a node, which is its first corner. A dot product with an offset from that node gives the other two
/// corners' barycentric coordinates, and the height above it. All three vectors are zero if it has no width.
struct FanTriangle {
  Triangle nodes{};
  Vec3 toSecond;
  Vec3 toThird;
  Vec3 normal;

  static FanTriangle of(const Mesh& mesh, const Triangle& nodes) {
    const auto [a, b, c] = mesh.cornersOf(nodes);
    const Vec3 area = cross(b - a, c - a);
    if (dot(area, area) == 0) return {nodes, {}, {}, {}};
    const Vec3 inverse = area * (1 / dot(area, area));
    return {nodes, cross(c - a, inverse), cross(inverse, b - a), normalized(area)};
  }
};

/// For each node, the triangles at it; or, at a node that has none, its edges as triangles with no width.
Groups<Triangle> fansOf(const Proxy& proxy) {
  std::vector<bool> hasTriangle(proxy.areas.size());
  return {hasTriangle.size(), [&](const auto& add) {
            for (const auto [a, b, c] : proxy.mesh.triangles) {
              for (const Triangle& turned : {Triangle{a, b, c}, {b, c, a}, {c, a, b}}) {
                add(turned[0], turned);
                hasTriangle[turned[0]] = true;
              }
            }
            for (const auto [a, b, conductance] : proxy.laplacian) {
              if (hasTriangle[a] && hasTriangle[b]) continue;
              add(a, Triangle{a, b, b});
              add(b, Triangle{b, a, a});
            }
          }};
}

/// The foot of the shortest perpendicular onto the fan; or, for the few points that have none, the closest point of it.
Barycentric embed(const Mesh& nodes, std::uint32_t node, std::span<const FanTriangle> fan, Vec3 point) {
  Barycentric best{{node, node, node}, {1, 0, 0}};
  const Vec3 offset = point - nodes.positions[node];
  double least = dot(offset, offset);
  for (const auto& [corners, toSecond, toThird, normal] : fan) {
    const double second = dot(offset, toSecond);
    const double third = dot(offset, toThird);
    if (std::min(std::min(second, third), 1 - second - third) <= 0 || square(dot(offset, normal)) >= least) continue;
    least = square(dot(offset, normal));
    best = barycentricOf(corners, {{}, {1 - second - third, second, third}});
  }
  if (best.nodes[1] != node) return best;
  for (const FanTriangle& triangle : fan) {
    const TrianglePoint foot = closestPoint(nodes.cornersOf(triangle.nodes), point);
    if (squaredDistance(foot.position, point) >= least) continue;
    least = squaredDistance(foot.position, point);
    best = barycentricOf(triangle.nodes, foot);
  }
  return best;
}

void embedVertices(const Mesh& surface, const std::vector<std::uint32_t>& nodeOf, int threads, Proxy& proxy) {
  Groups<Triangle> fans;
  Groups<std::uint32_t> members;
  const auto list = [&](const auto& add) {
    serialFor(nodeOf.size(), [&](std::size_t v) { add(nodeOf[v], static_cast<std::uint32_t>(v)); });
  };
  inParallel(threads, {[&] { members = {proxy.areas.size(), list}; }, [&] { fans = fansOf(proxy); },
                       [&] { proxy.embedding.resize(nodeOf.size()); }});
  parallelRanges(members.size(), threads, [&](std::size_t begin, std::size_t end) {
    std::vector<FanTriangle> fan;
    for (auto node = static_cast<std::uint32_t>(begin); node < end; ++node) {
      fan.resize(members[node].size() > 1 ? fans[node].size() : 0);
      for (std::size_t i = 0; i < fan.size(); ++i) fan[i] = FanTriangle::of(proxy.mesh, fans[node][i]);
      for (const std::uint32_t v : members[node])
        proxy.embedding[v] = embed(proxy.mesh, node, fan, surface.positions[v]);
    }
  });
}

}  // namespace

Proxy proxyOf(const Mesh& surface, const VertexPatches& patches, const Pieces& pieces, const std::vector<bool>& scenery,
              std::size_t nodeBudget, int threads) {
  const DisjointSets::Numbering clusters = clustersOf(surface, patches.areas, scenery, nodeBudget, threads);
  Proxy proxy;
  placeNodes(surface, patches, pieces, clusters, proxy);
  joinNodes(surface, clusters.numberOf, threads, proxy);
  embedVertices(surface, clusters.numberOf, threads, proxy);
  return proxy;
}

}  // namespace sinew
