#include "mesh/weld.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/bounds.h"
#include "base/disjoint_sets.h"
#include "base/groups.h"
#include "mesh/topology.h"

namespace sinew {
namespace {

/// Of the longest side. Wide enough for the rounding of 32-bit floats in two parts that share a seam.
constexpr double kWeldDistance = 2e-6;
/// Of a typical triangle's length. Without this bound, one point far away would weld the whole model shut.
constexpr double kMostOfATriangle = 0.01;
constexpr std::size_t kTrianglesSampled = 256;

double weldDistanceOf(const Mesh& mesh) {
  std::vector<double> lengths;
  for (std::size_t t = 0; t < mesh.triangles.size(); t += 1 + mesh.triangles.size() / kTrianglesSampled) {
    const double side = boundsOf(mesh.cornersOf(mesh.triangles[t])).longestSide();
    if (side > 0) lengths.push_back(side);
  }
  const double reach = kWeldDistance * boundsOf(mesh.positions).longestSide();
  if (lengths.empty()) return reach;
  std::ranges::sort(lengths);
  return std::min(reach, kMostOfATriangle * lengths[lengths.size() / 2]);
}

/// Sweeps along a direction that no flat face of a model is likely to be square to.
DisjointSets coincidentVertices(const Mesh& mesh) {
  const std::vector<Vec3>& positions = mesh.positions;
  const double reach = weldDistanceOf(mesh);
  const Vec3 sweep = normalized(Vec3{0.5377, 0.7319, 0.4187});
  std::vector<std::pair<double, std::uint32_t>> order;
  order.reserve(positions.size());
  for (std::uint32_t v = 0; v < positions.size(); ++v) order.emplace_back(dot(positions[v], sweep), v);
  std::ranges::sort(order);

  DisjointSets sets(positions.size());
  for (std::size_t i = 1; i < order.size(); ++i) {
    const auto [along, v] = order[i];
    for (std::size_t k = i; k > 0 && along - order[k - 1].first <= reach; --k) {
      const std::uint32_t earlier = order[k - 1].second;
      if (distance(positions[v], positions[earlier]) > reach) continue;
      sets.join(v, earlier);
      break;
    }
  }
  return sets;
}

/// The first of each set of triangles over the same three distinct vertices, in the order given.
std::vector<Triangle> distinctTriangles(const std::vector<Triangle>& triangles, std::size_t vertexCount) {
  // By a triangle's lowest vertex: its other two, and its own number.
  Groups<std::pair<std::uint64_t, std::uint32_t>> trianglesAt(vertexCount, [&](const auto& add) {
    for (std::uint32_t t = 0; t < triangles.size(); ++t) {
      const auto [a, b, c] = triangles[t];
      const auto [low, high] = std::minmax({a, b, c});
      if (a != b && b != c && c != a) add(low, {std::uint64_t{a ^ b ^ c ^ low ^ high} << 32U | high, t});
    }
  });

  std::vector<bool> keep(triangles.size());
  for (std::size_t v = 0; v < vertexCount; ++v) {
    const auto keyed = trianglesAt[v];
    std::ranges::sort(keyed);
    for (std::size_t i = 0; i < keyed.size(); ++i)
      keep[keyed[i].second] = i == 0 || keyed[i].first != keyed[i - 1].first;
  }
  std::vector<Triangle> distinct;
  distinct.reserve(triangles.size());
  for (std::size_t t = 0; t < triangles.size(); ++t) {
    if (keep[t]) distinct.push_back(triangles[t]);
  }
  return distinct;
}

}  // namespace

void WeldedMesh::takePositions(const Mesh& input) {
  for (std::size_t v = weldedIndex.size(); v-- > 0;) mesh.positions[weldedIndex[v]] = input.positions[v];
}

WeldedMesh weld(const Mesh& mesh) {
  auto [weldedIndex, count] = coincidentVertices(mesh).numbered();
  WeldedMesh welded{{std::vector<Vec3>(count), {}}, std::move(weldedIndex)};
  welded.takePositions(mesh);

  std::vector<Triangle> triangles = mesh.triangles;
  for (Triangle& triangle : triangles) {
    for (std::uint32_t& v : triangle) v = welded.weldedIndex[v];
  }
  welded.mesh.triangles = distinctTriangles(triangles, welded.mesh.positions.size());
  // Its triangles may all have been slivers.
  requireSurface(welded.mesh);
  orientOutward(welded.mesh);
  return welded;
}

std::vector<Vec3> seamlessNormals(const Mesh& mesh) {
  validate(mesh);
  const auto [weldedIndex, count] = coincidentVertices(mesh).numbered();
  std::vector<Vec3> sums(count);
  for (const Triangle& triangle : mesh.triangles) {
    for (const std::uint32_t v : triangle) sums[weldedIndex[v]] += mesh.areaVector(triangle);
  }
  std::vector<Vec3> normals;
  normals.reserve(weldedIndex.size());
  for (const std::uint32_t welded : weldedIndex)
    normals.push_back(sums[welded] == Vec3{} ? kUnitY : normalized(sums[welded]));
  return normals;
}

}  // namespace sinew
