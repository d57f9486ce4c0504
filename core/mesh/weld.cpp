#include "mesh/weld.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "base/bounds.h"
#include "base/parallel.h"
#include "base/reach.h"
#include "base/scalar.h"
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

/// A spatial hash of the vertices that are kept, no two of which are within reach of each other.
class VertexHash {
 public:
  VertexHash(std::span<const Vec3> positions, double reach)
      : positions_(positions),
        reach_(reach),
        cellsPerUnit_(1 / (kCellInReaches * reach)),
        heads_(std::bit_ceil(positions.size()), kNone),
        next_(positions.size()) {}

  /// The first kept vertex that is within reach of `v`. If there is none, `v` is kept.
  std::uint32_t findOrKeep(std::uint32_t v) {
    const Vec3 point = positions_[v];
    const Vec3 cell = cellOf(point);
    const Vec3 low = cellOf(point - Vec3{reach_, reach_, reach_});
    const Vec3 high = cellOf(point + Vec3{reach_, reach_, reach_});
    const unsigned straddled = (low.x != high.x ? 1U : 0U) | (low.y != high.y ? 2U : 0U) | (low.z != high.z ? 4U : 0U);
    std::uint32_t first = v;
    for (unsigned side = straddled;; side = (side - 1) & straddled) {
      const Vec3 near{(side & 1U) != 0 ? high.x : low.x, (side & 2U) != 0 ? high.y : low.y,
                      (side & 4U) != 0 ? high.z : low.z};
      for (std::uint32_t kept = headOf(near); kept != kNone; kept = next_[kept]) {
        if (squaredDistance(positions_[kept], point) <= reach_ * reach_) first = std::min(first, kept);
      }
      if (side == 0) break;
    }
    if (first == v) next_[v] = std::exchange(headOf(cell), v);
    return first;
  }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;
  /// Most vertices are then out of reach of every other cell.
  static constexpr double kCellInReaches = 32;

  /// Adding 0 makes -0 into 0.
  Vec3 cellOf(Vec3 point) const {
    const Vec3 at = point * cellsPerUnit_;
    return Vec3{std::rint(at.x), std::rint(at.y), std::rint(at.z)} + Vec3{};
  }

  std::uint32_t& headOf(Vec3 cell) {
    std::uint64_t hash = 0;
    for (const double layer : {cell.x, cell.y, cell.z}) {
      hash ^= std::bit_cast<std::uint64_t>(layer);
      hash = (hash ^ hash >> 32U) * 0x9e3779b97f4a7c15U;
    }
    return heads_[(hash >> 32U) & (heads_.size() - 1)];
  }

  std::span<const Vec3> positions_;
  double reach_;
  double cellsPerUnit_;
  std::vector<std::uint32_t> heads_;
  std::vector<std::uint32_t> next_;
};

/// Fills in `weldedIndex`, and returns how many vertices are left.
std::uint32_t mergeVertices(const Mesh& mesh, std::vector<std::uint32_t>& weldedIndex) {
  VertexHash hash(mesh.positions, std::max(weldDistanceOf(mesh), square(kShortest)));
  weldedIndex.resize(mesh.positions.size());
  std::uint32_t count = 0;
  serialFor(weldedIndex.size(), [&](std::size_t v) {
    const std::uint32_t first = hash.findOrKeep(static_cast<std::uint32_t>(v));
    weldedIndex[v] = first == v ? count++ : weldedIndex[first];
  });
  return count;
}

}  // namespace

void WeldedMesh::takePositions(const Mesh& input) {
  for (std::size_t v = weldedIndex.size(); v-- > 0;) mesh.positions[weldedIndex[v]] = input.positions[v];
}

WeldedMesh weld(const Mesh& mesh, int threads) {
  WeldedMesh welded;
  std::vector<Triangle>& triangles = welded.mesh.triangles;
  inParallel(threads, {[&] { welded.mesh.positions.resize(mergeVertices(mesh, welded.weldedIndex)); },
                       [&] { triangles = mesh.triangles; }});
  welded.takePositions(mesh);
  parallelFor(triangles.size(), threads, [&](std::size_t t) {
    for (std::uint32_t& v : triangles[t]) v = welded.weldedIndex[v];
  });
  mendTriangles(welded.mesh, threads);
  // Its triangles may all have been slivers.
  requireSurface(welded.mesh);
  return welded;
}

std::vector<Vec3> seamlessNormals(const Mesh& mesh) {
  validate(mesh);
  std::vector<std::uint32_t> weldedIndex;
  std::vector<Vec3> sums(mergeVertices(mesh, weldedIndex));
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
