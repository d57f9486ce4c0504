#include "recognise/surface_labels.h"

#include <algorithm>
#include <cmath>

#include "base/bounds.h"
#include "base/scalar.h"

namespace sinew {
namespace {

/// Of a piece's area, how much must be extras for the rest to be taken for a mistake.
constexpr double kMostlyExtra = 0.5;
/// Unless this much of it is arm: for cloth, a robe's sleeves, and otherwise a forearm that is one with its shield.
constexpr double kSleeves = 0.15;
constexpr double kForearm = 0.4;
constexpr int kSmoothingPasses = 3;

Label likeliest(const LabelChances& chances, bool extra) {
  const auto wing = chances.begin() + static_cast<int>(Label::Wing);
  return static_cast<Label>((extra ? std::max_element(wing, chances.end()) : std::max_element(chances.begin(), wing)) -
                            chances.begin());
}

/// Mixes each vertex's chances with those of the corners of its triangles, unless they are farther than `reach`.
void smooth(std::vector<LabelChances>& chances, const Mesh& mesh, double reach) {
  std::vector<LabelChances> sums = chances;
  std::vector<double> weights(chances.size(), 1);
  for (const Triangle& triangle : mesh.triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      const std::uint32_t a = triangle[corner];
      const std::uint32_t b = triangle[(corner + 1) % 3];
      if (squaredDistance(mesh.positions[a], mesh.positions[b]) > reach * reach) continue;
      addTo(sums[a], chances[b], 1);
      ++weights[a];
    }
  }
  for (std::size_t v = 0; v < chances.size(); ++v) {
    chances[v] = {};
    addTo(chances[v], sums[v], 1 / weights[v]);
  }
}

/// The piece with the most trunk on it is the body, however large its wings are.
std::vector<bool> looseAmong(const std::vector<LabelChances>& pieces) {
  const auto trunkOn = [](const LabelChances& piece) { return piece[static_cast<int>(Label::Torso)]; };
  const auto body = std::ranges::max_element(pieces, {}, trunkOn);
  std::vector<bool> loose;
  loose.reserve(pieces.size());
  for (const LabelChances& piece : pieces) {
    const double mostArm = likeliest(piece, true) == Label::Cloth ? kSleeves : kForearm;
    loose.push_back(&piece != &*body && shareOf(piece, Label::Wing, Label::Base) > kMostlyExtra &&
                    shareOf(piece, Label::Arm, Label::Arm) < mostArm);
  }
  return loose;
}

/// A base lies under the middle of the figure. Large shoes do not.
bool standsOnABase(const Mesh& mesh, const std::vector<Label>& labels) {
  const std::vector<double> areas = vertexAreas(mesh);
  Vec3 sum;
  double total = 0;
  for (std::size_t v = 0; v < labels.size(); ++v) {
    if (labels[v] != Label::Torso) continue;
    sum += mesh.positions[v] * areas[v];
    total += areas[v];
  }
  return total > 0 && std::ranges::any_of(mesh.triangles, [&](const Triangle& triangle) {
           const auto [a, b, c] = mesh.cornersOf(triangle);
           const auto side = [middle = sum / total](Vec3 from, Vec3 to) { return cross(to - from, middle - from).y; };
           const auto [least, most] = std::minmax({side(a, b), side(b, c), side(c, a)});
           return (least >= 0 || most <= 0) && least != -most &&
                  std::ranges::any_of(triangle, [&](std::uint32_t v) { return labels[v] == Label::Base; });
         });
}

/// Soles share cells with what they stand on. Where that is a piece of its own, no other piece has any of it.
void tellFeetFromBase(SurfaceLabels& surface, const Mesh& mesh) {
  auto& [labels, loose, extraOfPiece] = surface;
  if (!std::ranges::contains(labels, Label::Base)) return;
  const bool based = standsOnABase(mesh, labels);
  bool apart = false;
  for (std::size_t v = 0; v < labels.size(); ++v) apart |= loose[v] && labels[v] == Label::Base;
  for (std::size_t v = 0; v < labels.size(); ++v) {
    if (labels[v] != Label::Base || (based && loose[v] == apart)) continue;
    labels[v] = Label::Leg;
    loose[v] = false;
  }
}

}  // namespace

SurfaceLabels labelSurface(Recognition& recognition, const Mesh& mesh, const Pieces& pieces) {
  std::vector<LabelChances> chances;
  chances.reserve(mesh.positions.size());
  for (const Vec3 point : mesh.positions) chances.push_back(recognition.labelsAt(point));
  std::vector<LabelChances> ofPiece(pieces.count);
  for (const Triangle& triangle : mesh.triangles) {
    const auto [a, b, c] = mesh.cornersOf(triangle);
    const double area = length(mesh.areaVector(triangle));
    LabelChances& sum = ofPiece[pieces.pieceOf[triangle[0]]];
    for (const std::uint32_t v : triangle) addTo(sum, chances[v], area);
    if (area > square(recognition.grid().cellSize)) {
      addTo(sum, recognition.labelsAt((a + b + c) / 3), 3 * area);
    } else {
      for (const std::uint32_t v : triangle) addTo(sum, chances[v], area);
    }
  }
  // A strand of a dense mesh has no triangles left.
  for (std::size_t v = 0; v < chances.size(); ++v)
    addTo(ofPiece[pieces.pieceOf[v]], chances[v], square(0.01 * recognition.grid().cellSize));
  const double reach = 0.05 * boundsOf(mesh.positions).longestSide();
  for (int pass = 0; pass < kSmoothingPasses; ++pass) smooth(chances, mesh, reach);

  SurfaceLabels surface;
  const std::vector<bool> allExtras = looseAmong(ofPiece);
  for (const LabelChances& piece : ofPiece) surface.extraOfPiece.push_back(likeliest(piece, true));
  for (std::size_t v = 0; v < chances.size(); ++v) {
    const Label main = surface.extraOfPiece[pieces.pieceOf[v]];
    const bool loose = allExtras[pieces.pieceOf[v]];
    surface.loose.push_back(loose);
    surface.labels.push_back(loose ? main : likeliest(chances[v], shareOf(chances[v], Label::Wing, Label::Base) > 0.5));
  }
  tellFeetFromBase(surface, mesh);
  return surface;
}

}  // namespace sinew
