#include "mesh/proxy.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/bounds.h"
#include "base/disjoint_sets.h"
#include "base/groups.h"
#include "base/parallel.h"
#include "base/triangle.h"
#include "mesh/strays.h"
#include "mesh/topology.h"

namespace sinew {
namespace {

/// Keeps a sliver from swamping its neighbours.
constexpr double kLargestCotangent = 1e4;
/// An edge across two obtuse angles would have a negative weight, which could take a field below 0.
constexpr double kLeastConductance = 1e-3;
/// A surface passes through about this many cubes for each square of their side.
constexpr double kCubesPerSquare = 1.5;

DisjointSets::Numbering clustersOf(const Mesh& surface, const std::vector<double>& areas, std::size_t nodeBudget) {
  DisjointSets clusters(surface.positions.size());
  if (surface.positions.size() <= nodeBudget) return clusters.numbered();

  const std::vector<bool> strays = findStrays(surface);
  Bounds body;
  double area = 0;
  for (std::size_t v = 0; v < strays.size(); ++v) {
    if (strays[v]) continue;
    body.include(surface.positions[v]);
    area += areas[v];
  }
  // A layer of cubes is centred on the body's middle, so that a symmetric surface has symmetric nodes.
  const double side = std::sqrt(kCubesPerSquare * area / static_cast<double>(nodeBudget));
  std::vector<std::array<float, 3>> cubes(surface.positions.size());
  for (std::size_t v = 0; v < cubes.size(); ++v) {
    const Vec3 at = (surface.positions[v] - body.centre()) / side;
    for (int axis = 0; axis < 3; ++axis)
      cubes[v][axis] = static_cast<float>(std::rint(std::clamp(at[axis], -1e9, 1e9)));
  }
  for (const Triangle& triangle : surface.triangles) {
    for (int k = 0; k < 3; ++k) {
      if (cubes[triangle[k]] == cubes[triangle[(k + 1) % 3]]) clusters.join(triangle[k], triangle[(k + 1) % 3]);
    }
  }
  return clusters.numbered();
}

void placeNodes(const Mesh& surface, const VertexPatches& patches, const DisjointSets::Numbering& clusters,
                Proxy& proxy) {
  const auto& [normals, areas] = patches;
  const Pieces pieces = findPieces(surface);
  proxy.mesh.positions.resize(clusters.count);
  proxy.normals.resize(clusters.count);
  proxy.areas.resize(clusters.count);
  proxy.pieceOf.resize(clusters.count);
  proxy.pieceCount = pieces.count;
  for (std::size_t v = 0; v < areas.size(); ++v) {
    const std::uint32_t node = clusters.numberOf[v];
    proxy.areas[node] += areas[v];
    // A running mean, which leaves a lone vertex exactly where it is.
    const double share = proxy.areas[node] > 0 ? areas[v] / proxy.areas[node] : 1;
    const auto mix = [&](Vec3& mean, Vec3 value) { mean = share == 1 ? value : lerp(mean, value, share); };
    mix(proxy.mesh.positions[node], surface.positions[v]);
    mix(proxy.normals[node], normals[v]);
    proxy.pieceOf[node] = pieces.pieceOf[v];
  }
}

/// Between two nodes flows what would cross the edges between their vertices, under a steady slope from one to the
/// other. Where each node is one vertex, that is the cotangent weight.
std::vector<Edge> laplacianOf(const Mesh& surface, const std::vector<std::uint32_t>& nodeOf,
                              const std::vector<Vec3>& at) {
  std::vector<Edge> crossings;
  for (const Triangle& triangle : surface.triangles) {
    if (nodeOf[triangle[0]] == nodeOf[triangle[1]] && nodeOf[triangle[0]] == nodeOf[triangle[2]]) continue;
    const std::array<Vec3, 3> corners = surface.cornersOf(triangle);
    const double twiceArea = length(surface.areaVector(triangle));
    for (int k = 0; k < 3; ++k) {
      const std::uint32_t a = nodeOf[triangle[(k + 1) % 3]];
      const std::uint32_t b = nodeOf[triangle[(k + 2) % 3]];
      if (a == b) continue;
      const Vec3 from = corners[(k + 1) % 3] - corners[k];
      const Vec3 to = corners[(k + 2) % 3] - corners[k];
      const double cotangent = twiceArea > 0 ? dot(from, to) / twiceArea : 0;
      const Vec3 span = at[b] - at[a];
      const double drop = span == Vec3{} ? 1 : dot(to - from, span) / dot(span, span);
      crossings.push_back(
          {std::min(a, b), std::max(a, b), drop * std::clamp(cotangent, -kLargestCotangent, kLargestCotangent) / 2});
    }
  }

  Groups<Edge> byNode(at.size(), [&](const auto& add) {
    for (const Edge& crossing : crossings) add(crossing.a, crossing);
  });
  std::vector<Edge> edges;
  std::vector<std::size_t> edgeTo(at.size(), SIZE_MAX);
  for (std::size_t a = 0; a < at.size(); ++a) {
    for (const Edge& crossing : byNode[a]) {
      std::size_t& edge = edgeTo[crossing.b];
      if (edge == SIZE_MAX || edges[edge].a != a) {
        edge = edges.size();
        edges.push_back({crossing.a, crossing.b, 0});
      }
      edges[edge].conductance += crossing.conductance;
    }
  }
  for (Edge& edge : edges) edge.conductance = std::max(edge.conductance, kLeastConductance);
  return edges;
}

/// For each node, the triangles at it; or, at a node that has none, its edges as triangles with no width.
Groups<Triangle> fansOf(const Proxy& proxy) {
  std::vector<bool> hasTriangle(proxy.areas.size());
  return {hasTriangle.size(), [&](const auto& add) {
            for (const Triangle& triangle : proxy.mesh.triangles) {
              for (const std::uint32_t node : triangle) {
                add(node, triangle);
                hasTriangle[node] = true;
              }
            }
            for (const Edge& edge : proxy.laplacian) {
              if (hasTriangle[edge.a] && hasTriangle[edge.b]) continue;
              for (const std::uint32_t node : {edge.a, edge.b}) add(node, Triangle{edge.a, edge.b, edge.b});
            }
          }};
}

Barycentric embed(const Mesh& nodes, std::uint32_t node, std::span<const Triangle> fan, Vec3 point) {
  Barycentric best{{node, node, node}, {1, 0, 0}};
  double least = squaredDistance(nodes.positions[node], point);
  for (const Triangle& triangle : fan) {
    if (least == 0) break;
    const TrianglePoint foot = closestPoint(nodes.cornersOf(triangle), point);
    if (squaredDistance(foot.position, point) >= least) continue;
    least = squaredDistance(foot.position, point);
    best = barycentricOf(triangle, foot);
  }
  return best;
}

}  // namespace

Proxy proxyOf(const Mesh& surface, std::size_t nodeBudget, int threads) {
  const VertexPatches patches = vertexPatches(surface);
  const DisjointSets::Numbering clusters = clustersOf(surface, patches.areas, nodeBudget);
  const std::vector<std::uint32_t>& nodeOf = clusters.numberOf;
  Proxy proxy;
  placeNodes(surface, patches, clusters, proxy);
  proxy.laplacian = laplacianOf(surface, nodeOf, proxy.mesh.positions);
  for (const Triangle& triangle : surface.triangles) {
    const Triangle nodes{nodeOf[triangle[0]], nodeOf[triangle[1]], nodeOf[triangle[2]]};
    if (nodes[0] != nodes[1] && nodes[1] != nodes[2] && nodes[2] != nodes[0]) proxy.mesh.triangles.push_back(nodes);
  }

  const Groups<Triangle> fans = fansOf(proxy);
  proxy.embedding.resize(nodeOf.size());
  parallelFor(nodeOf.size(), threads, [&](std::size_t v) {
    proxy.embedding[v] = embed(proxy.mesh, nodeOf[v], fans[nodeOf[v]], surface.positions[v]);
  });
  return proxy;
}

}  // namespace sinew
