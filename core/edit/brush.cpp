#include "edit/brush.h"

#include <algorithm>
#include <numeric>

#include "base/bounds.h"
#include "base/scalar.h"
#include "base/triangle.h"

namespace sinew {
namespace {

/// Of the radius. Within this a dab is at its full strength.
constexpr double kHardCore = 0.35;

}  // namespace

BrushSurface::BrushSurface(const PreparedMesh& prepared)
    : welded_(prepared.welded()),
      pieces_(prepared.pieces()),
      neighbours_(welded_.mesh.positions.size(),
                  [&](const auto& add) {
                    for (const Triangle& triangle : welded_.mesh.triangles) {
                      for (int k = 0; k < 3; ++k) {
                        add(triangle[k], triangle[(k + 1) % 3]);
                        add(triangle[k], triangle[(k + 2) % 3]);
                      }
                    }
                  }),
      copies_(welded_.mesh.positions.size(),
              [&](const auto& add) {
                for (std::uint32_t v = 0; v < welded_.weldedIndex.size(); ++v) add(welded_.weldedIndex[v], v);
              }),
      longestAxis_(static_cast<int>(nearestAxis(boundsOf(prepared.mesh().positions).size())) / 2),
      sorted_(welded_.mesh.positions.size()) {
  std::iota(sorted_.begin(), sorted_.end(), 0);  // NOLINT(modernize-use-ranges): libc++ has no ranges::iota.
  std::ranges::stable_sort(sorted_, {}, [&](std::uint32_t v) { return position(v)[longestAxis_]; });
}

std::vector<std::uint32_t> BrushSurface::within(Vec3 centre, double radius) const {
  const auto along = [&](std::uint32_t v) { return position(v)[longestAxis_]; };
  std::vector<std::uint32_t> found;
  auto next = std::ranges::lower_bound(sorted_, centre[longestAxis_] - radius, {}, along);
  for (; next != sorted_.end() && along(*next) < centre[longestAxis_] + radius; ++next) {
    if (squaredDistance(position(*next), centre) < square(radius)) found.push_back(*next);
  }
  return found;
}

Coverage BrushSurface::covered(std::span<const Vec3> dabs, double radius) const {
  Coverage coverage;
  std::vector<bool> unreached(sorted_.size());
  for (const Vec3 dab : dabs) {
    const std::vector<std::uint32_t> ball = within(dab, radius);
    if (ball.empty()) continue;
    const auto gapTo = [&](std::uint32_t v) { return distance(position(v), dab); };
    const std::uint32_t centre = std::ranges::min(ball, {}, gapTo);
    for (const std::uint32_t v : ball) unreached[v] = v != centre && pieces_.pieceOf[v] == pieces_.pieceOf[centre];
    for (std::vector<std::uint32_t> front{centre}; !front.empty();) {
      const std::uint32_t from = front.back();
      front.pop_back();
      for (const std::uint32_t v : neighbours_[from]) {
        if (unreached[v]) front.push_back(v);
        unreached[v] = false;
      }
    }
    for (const std::uint32_t v : ball) {
      if (!unreached[v]) coverage[v] = std::max(coverage[v], 1 - smoothstep(kHardCore, 1, gapTo(v) / radius));
      unreached[v] = false;
    }
  }
  return coverage;
}

Coverage BrushSurface::pieceAt(Vec3 point) const {
  const Mesh& mesh = welded_.mesh;
  Coverage coverage;
  if (mesh.triangles.empty()) return coverage;
  const Triangle nearest = std::ranges::min(mesh.triangles, {}, [&](const Triangle& triangle) {
    return squaredDistance(closestPoint(mesh.cornersOf(triangle), point).position, point);
  });
  for (std::uint32_t v = 0; v < mesh.positions.size(); ++v) {
    if (pieces_.pieceOf[v] == pieces_.pieceOf[nearest[0]]) coverage.emplace_hint(coverage.end(), v, 1);
  }
  return coverage;
}

}  // namespace sinew
