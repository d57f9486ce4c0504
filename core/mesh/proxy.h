#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/triangle.h"
#include "mesh/topology.h"

namespace sinew {

/// How readily a quantity flows between two nodes: an entry of the cotangent Laplacian. It has no unit.
struct Edge {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  double conductance = 0;
};

/// A place between up to three nodes.
struct Barycentric {
  std::array<std::uint32_t, 3> nodes{};
  std::array<float, 3> shares{};  ///< They sum to 1.
};

inline Barycentric barycentricOf(const Triangle& triangle, const TrianglePoint& point) {
  const auto [a, b, c] = point.shares;
  return {triangle, {static_cast<float>(a), static_cast<float>(b), static_cast<float>(c)}};
}

/// A surface with no more detail than a smooth field over it needs. Its vertices are called *nodes*.
struct Proxy {
  Mesh mesh;                  ///< A strand thinner than the nodes' spacing keeps its edges but loses its triangles.
  std::vector<Vec3> normals;  ///< The mean over each node's share of the surface; shorter than 1 where that curves.
  std::vector<double> areas;
  std::vector<Edge> laplacian;
  std::vector<std::uint32_t> pieceOf;  ///< For each node, as `findPieces` numbers the surface's own.
  std::uint32_t pieceCount = 0;
  std::vector<Barycentric> embedding;  ///< For each vertex of the surface.
};

/// A welded surface of up to `nodeBudget` vertices is its own proxy. In a denser one, vertices that share a small
/// cube and are joined within it become one node, so two fingers never do.
Proxy proxyOf(const Mesh& surface, const VertexPatches& patches, const Pieces& pieces, const std::vector<bool>& scenery,
              std::size_t nodeBudget, int threads);

}  // namespace sinew
