#include "mesh/figures.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <utility>

#include "base/bounds.h"
#include "base/parallel.h"

namespace sinew {
namespace {

// Gaps, in longest sides of a group so far.
constexpr double kWidestGap = 0.2;
constexpr double kTouching = 0.02;
/// Of all the detail. If more than this belongs to no figure, the model is scattered and none of it is stray.
constexpr double kLargestStrayShare = 0.3;
constexpr std::size_t kMostGroups = 32;

/// One piece, or several.
struct Group {
  std::vector<std::uint32_t> pieces;
  Bounds bounds;
  /// The sum of the square roots of its triangles' areas: neither a huge cube nor a dense eyeball has much.
  double detail = 0;
  std::size_t triangles = 0;
  std::array<double, kAxisCount> shadows{};  ///< The area that faces along each Axis.

  void add(const Group& other) {
    pieces.insert(pieces.end(), other.pieces.begin(), other.pieces.end());
    bounds.include(other.bounds);
    detail += other.detail;
    triangles += other.triangles;
  }

  /// From the shortest side of its box to the longest.
  std::array<int, 3> axes() const {
    std::array order{0, 1, 2};
    std::ranges::stable_sort(order, {}, [&](int axis) { return bounds.size()[axis]; });
    return order;
  }
  double side(int rank) const { return bounds.size()[axes()[rank]]; }
};

using GroupList = std::vector<Group>;

GroupList measure(const Mesh& mesh, const Pieces& pieces) {
  GroupList groups(pieces.count);
  for (std::uint32_t piece = 0; piece < pieces.count; ++piece) groups[piece].pieces = {piece};
  serialFor(mesh.positions.size(), [&](std::size_t v) { groups[pieces.pieceOf[v]].bounds.include(mesh.positions[v]); });
  serialFor(mesh.triangles.size(), [&](std::size_t t) {
    const Triangle& triangle = mesh.triangles[t];
    Group& group = groups[pieces.pieceOf[triangle[0]]];
    const Vec3 area = mesh.areaVector(triangle);
    group.detail += std::sqrt(length(area));
    ++group.triangles;
    for (int axis = 0; axis < 3; ++axis) group.shadows[2 * axis + (area[axis] < 0 ? 1 : 0)] += std::abs(area[axis]) / 2;
  });
  return groups;
}

/// Each grows from the piece of most detail that is left, over gaps of a share of its size. The most detail is first.
GroupList gather(GroupList pieces, double gap) {
  std::ranges::stable_sort(pieces, std::greater{}, &Group::detail);
  GroupList groups;
  while (!pieces.empty() && groups.size() < kMostGroups) {
    Group group;
    const auto absorb = [&](const Group& piece) {
      const bool near =
          group.pieces.empty() || gapBetween(group.bounds, piece.bounds) <= gap * group.bounds.longestSide();
      if (near) group.add(piece);
      return near;
    };
    while (std::erase_if(pieces, absorb) > 0) continue;
    groups.push_back(std::move(group));
  }
  std::ranges::stable_sort(groups, std::greater{}, &Group::detail);
  return groups;
}

/// Flat, and with few gaps in its outline, as no wing or body is.
bool isSlab(const Group& piece) {
  const std::size_t thin = piece.axes()[0];
  const double shadow = std::max(piece.shadows[2 * thin], piece.shadows[2 * thin + 1]);
  return piece.side(0) < 0.1 * piece.side(1) && shadow > 0.49 * piece.side(1) * piece.side(2);
}

/// A floor, a wall, a room or a huge stray triangle.
bool mayBeBackdrop(const Group& piece) { return piece.triangles <= 24 || isSlab(piece); }

bool isBackdropOf(const Group& piece, const Group& body) {
  const double size = body.bounds.longestSide();
  if (!mayBeBackdrop(piece) || body.triangles < std::min<std::size_t>(piece.triangles + 1, 60)) return false;
  if (piece.side(2) > 6 * size && piece.triangles <= 24) return true;
  const int thin = piece.axes()[0];
  const double aside = std::abs(piece.bounds.centre()[thin] - body.bounds.centre()[thin]);
  const bool standsOut = body.bounds.size()[thin] > piece.side(0) && aside > 0.4 * body.bounds.size()[thin];
  return isSlab(piece) && piece.side(1) > 1.1 * size && (standsOut || piece.side(1) > 8 * size);
}

/// Enough of a body, beside `main`, to be a figure of its own.
bool rivals(const Group& other, const Group& main) {
  return other.detail > 0.1 * main.detail && other.triangles >= std::min<std::size_t>(main.triangles, 60) &&
         other.side(2) > 0.3 * main.side(2) && other.side(1) > 0.15 * other.side(2);
}

/// The loose parts of a robot do not touch either, but they are above one another.
bool standSideBySide(const Group& other, const Group& main, const Bounds& all) {
  const Vec3 size = main.bounds.size();
  // Up is +Y, or +Z for what is tall that way.
  return std::ranges::any_of(std::array{1, size.z > 2 * size.y ? 2 : 1}, [&](int axis) {
    const auto onTheFloor = [&](const Group& one) {
      return one.bounds.low[axis] - all.low[axis] < 0.05 * all.size()[axis] &&
             one.bounds.size()[axis] > 0.3 * one.side(2);
    };
    return onTheFloor(main) && onTheFloor(other) &&
           std::max(size[axis], other.bounds.size()[axis]) > 0.9 * all.size()[axis];
  });
}

/// The figures among pieces that are all near one another. What is none goes with the nearest.
GroupList split(const Group& crowd, const GroupList& byPiece) {
  GroupList pieces;
  for (const std::uint32_t piece : crowd.pieces) pieces.push_back(byPiece[piece]);
  const GroupList parts = gather(pieces, kTouching);
  GroupList figures{parts.front()};
  for (const Group& part : parts | std::views::drop(1)) {
    if (rivals(part, parts.front()) && standSideBySide(part, parts.front(), crowd.bounds)) figures.push_back(part);
  }
  for (Group& figure : figures) figure.pieces.clear();
  for (const Group& piece : pieces) {
    const auto gap = [&](const Group& figure) { return figure.bounds.squaredGapTo(piece.bounds.centre()); };
    std::ranges::min_element(figures, {}, gap)->pieces.push_back(piece.pieces.front());
  }
  return figures;
}

}  // namespace

std::vector<bool> Figures::sceneryAmong(std::span<const std::uint32_t> pieceOf) const {
  std::vector<bool> scenery(pieceOf.size());
  if (!std::ranges::contains(ofPiece, kScenery)) return scenery;
  for (std::size_t v = 0; v < scenery.size(); ++v) scenery[v] = ofPiece[pieceOf[v]] == kScenery;
  return scenery;
}

Figures findFigures(const Mesh& mesh, const Pieces& pieces) {
  if (pieces.count <= 1) return {std::vector<int>(pieces.count)};
  const GroupList byPiece = measure(mesh, pieces);
  GroupList kept = byPiece;
  GroupList shapely = byPiece;
  // A figure of boxes has no other pieces, and then only the largest are in question.
  if (std::ranges::all_of(shapely, mayBeBackdrop)) {
    const double largest = std::ranges::max_element(byPiece, {}, [](const Group& one) { return one.side(2); })->side(2);
    std::erase_if(shapely, [&](const Group& piece) { return piece.side(2) > largest / 2; });
  } else {
    std::erase_if(shapely, mayBeBackdrop);
  }
  if (!shapely.empty()) {
    const Group body = gather(std::move(shapely), kWidestGap).front();
    std::erase_if(kept, [&](const Group& piece) { return isBackdropOf(piece, body); });
  }

  double strayDetail = 0;
  for (const Group& piece : kept) strayDetail += piece.detail;
  const double allDetail = strayDetail;
  const GroupList crowds = gather(kept, kWidestGap);
  GroupList figures;
  for (const Group& crowd : crowds) {
    if (!figures.empty() && !rivals(crowd, crowds.front())) continue;
    std::ranges::move(split(crowd, byPiece), std::back_inserter(figures));
    strayDetail -= crowd.detail;
  }
  if (strayDetail > kLargestStrayShare * allDetail && crowds.front().triangles < 200) {
    figures = {Group{}};
    for (const Group& piece : kept) figures.front().add(piece);
  }

  Figures found{std::vector<int>(pieces.count, Figures::kScenery), static_cast<int>(figures.size())};
  for (int figure = 0; figure < found.count; ++figure) {
    for (const std::uint32_t piece : figures[figure].pieces) found.ofPiece[piece] = figure;
  }
  return found;
}

}  // namespace sinew
