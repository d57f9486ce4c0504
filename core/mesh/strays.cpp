#include "mesh/strays.h"

#include <algorithm>
#include <cmath>

#include "base/bounds.h"
#include "base/parallel.h"

namespace sinew {
namespace {

/// Of the body's longest side.
constexpr double kWidestGap = 0.2;
/// Of all the detail. If more than this lies apart, the model is several things and none of them is stray.
constexpr double kLargestStrayShare = 0.3;

struct Extent {
  Bounds bounds;
  /// The sum of the square roots of its triangles' areas: neither a huge cube nor a dense eyeball has much.
  double detail = 0;
  bool inBody = false;
};

}  // namespace

std::vector<bool> findStrays(const Mesh& mesh, const Pieces& pieces) {
  std::vector<bool> strays(mesh.positions.size());
  if (pieces.count == 1) return strays;
  std::vector<Extent> extents(pieces.count);
  serialFor(strays.size(), [&](std::size_t v) { extents[pieces.pieceOf[v]].bounds.include(mesh.positions[v]); });
  serialFor(mesh.triangles.size(), [&](std::size_t t) {
    extents[pieces.pieceOf[mesh.triangles[t][0]]].detail += std::sqrt(length(mesh.areaVector(mesh.triangles[t])));
  });

  Bounds body = std::ranges::max(extents, {}, &Extent::detail).bounds;
  for (bool grew = true; grew;) {
    grew = false;
    for (Extent& extent : extents) {
      if (extent.inBody || gapBetween(body, extent.bounds) > kWidestGap * body.longestSide()) continue;
      extent.inBody = grew = true;
      body.include(extent.bounds);
    }
  }

  double all = 0;
  double apart = 0;
  for (const Extent& extent : extents) {
    all += extent.detail;
    apart += extent.inBody ? 0 : extent.detail;
  }
  if (apart > kLargestStrayShare * all || std::ranges::all_of(extents, &Extent::inBody)) return strays;
  for (std::size_t v = 0; v < strays.size(); ++v) strays[v] = !extents[pieces.pieceOf[v]].inBody;
  return strays;
}

Mesh without(const Mesh& mesh, const std::vector<bool>& dropped) {
  Mesh kept;
  std::vector<std::uint32_t> keptIndex(mesh.positions.size());
  for (std::size_t v = 0; v < mesh.positions.size(); ++v) {
    keptIndex[v] = static_cast<std::uint32_t>(kept.positions.size());
    if (!dropped[v]) kept.positions.push_back(mesh.positions[v]);
  }
  for (const auto [a, b, c] : mesh.triangles) {
    if (!dropped[a] && !dropped[b] && !dropped[c]) kept.triangles.push_back({keptIndex[a], keptIndex[b], keptIndex[c]});
  }
  return kept;
}

}  // namespace sinew
