#include "fit/humanoid_fit.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "base/scalar.h"
#include "character/character.h"
#include "fit/landmarks.h"
#include "rig/humanoid.h"

namespace sinew {
namespace {

constexpr int kResolution = 160;
/// Between a limb's length and its opposite's. More means that something else was measured, such as a sword.
constexpr double kMostImbalance = 1.1;

/// Whether its bulk spreads further from front to back than from top to bottom, as an animal's does.
bool liesLevel(const Figure& figure) {
  double excess = 0;
  for (const SolidCell& cell : figure.cells) {
    excess += square(cell.centre.z - figure.centroid.z) - square(cell.centre.y - figure.centroid.y);
  }
  return excess > 0;
}

/// Soft tissue and motion read a skeleton without its names, so a fit must be one that they would read as it is meant.
bool readsAsMeant(const Skeleton& skeleton, const HumanoidLandmarks& landmarks) {
  const std::optional<Humanoid> roles = findHumanoid(skeleton, {});
  if (!roles || roles->frame != Frame{}) return false;
  const auto balanced = [&](const std::array<Limb, 2>& limbs) {
    const auto [shorter, longer] = std::minmax({lengthOf(skeleton, limbs[Left]), lengthOf(skeleton, limbs[Right])});
    return longer <= kMostImbalance * shorter;
  };
  const auto jointsAgree = [&](Side side) {
    return skeleton.positions[roles->arms[side].lower] == landmarks.sides[side].elbow &&
           skeleton.positions[roles->legs[side].lower] == landmarks.sides[side].knee;
  };
  return balanced(roles->arms) && balanced(roles->legs) && jointsAgree(Left) && jointsAgree(Right);
}

/// Limbs may be posed, but seen from the front, a standing body's shoulders mirror each other over its hips.
bool isLopsided(const HumanoidLandmarks& landmarks, double height) {
  const auto& [left, right] = landmarks.sides;
  const Vec3 hips = midpoint(left.hip, right.hip);
  const Vec3 mismatch = mirrorX(left.shoulder - hips) - (right.shoulder - hips);
  return std::hypot(mismatch.x, mismatch.y) > 0.04 * height;
}

/// Adds to `fits` each reading of the figure that is sound, and says whether one needed no guess.
bool tryToFit(const Figure& figure, std::vector<Fit>& fits) {
  if (liesLevel(figure)) return false;
  for (const ForwardReach reach : {ForwardReach::IsAProp, ForwardReach::IsAnArm}) {
    std::vector<Warning> warnings;
    const HumanoidLandmarks landmarks = findLandmarks(figure, reach, warnings);
    auto [skeleton, labels] = layOutHumanoid(landmarks);
    if (isLopsided(landmarks, figure.height()) || !readsAsMeant(skeleton, landmarks)) continue;
    fits.push_back({std::move(skeleton), std::move(labels), std::move(warnings)});
    if (fits.back().warnings.empty()) return true;
  }
  return false;
}

/// An adult with hanging arms, as tall as the figure. It fits nothing, and says so, but it can be bound and moved.
Fit standIn(const Figure& figure) {
  const double height = std::max(figure.height(), figure.bounds.longestSide() / 10);
  const auto at = [&](double x, double y, double z = 0) {
    return Vec3{figure.centroid.x, figure.floor(), figure.centroid.z} + Vec3{x, y, z} * height;
  };
  HumanoidLandmarks landmarks{at(0, 0),    at(0, 0.55), at(0, 0.6),  at(0, 0.67),
                              at(0, 0.74), at(0, 0.84), at(0, 0.89), {}};
  for (const Side side : kSides) {
    const double x = outwardSign(side);
    landmarks.sides[side] = {at(0.02 * x, 0.82), at(0.1 * x, 0.81),       at(0.12 * x, 0.65),
                             at(0.14 * x, 0.5),  at(0.05 * x, 0.52),      at(0.05 * x, 0.28, 0.01),
                             at(0.05 * x, 0.05), at(0.05 * x, 0.01, 0.07)};
  }
  auto [skeleton, labels] = layOutHumanoid(landmarks);
  const Warning warning{"not-a-humanoid", 1,
                        "No upright humanoid was found in this model, so its skeleton is a stand-in that does not fit "
                        "it. Sinew fits humanoids in a T-pose or an A-pose."};
  return {std::move(skeleton), std::move(labels), {warning}};
}

}  // namespace

Fit fitHumanoid(const Mesh& mesh, Frame frame, const Context& context) {
  validate(frame);
  requireSurface(mesh);
  const Mesh upright{toUpright(mesh.positions, frame), mesh.triangles};
  const Figure figure = solidify(upright, kResolution, context.threads);
  context.report(0.5);

  std::vector<Fit> fits;
  if (!tryToFit(figure, fits)) tryToFit(symmetricPart(figure), fits);
  Fit fit = fits.empty() ? standIn(figure) : std::ranges::min(fits, {}, [](const Fit& f) { return f.warnings.size(); });
  // The grid knows the floor only to the nearest cell.
  double& rootHeight = fit.skeleton.positions.front().y;
  if (const double soles = boundsOf(upright.positions).low.y; std::abs(rootHeight - soles) < figure.cellSize())
    rootHeight = soles;
  for (Vec3& position : fit.skeleton.positions) position = frame.fromUpright(position);
  context.report(1);
  return fit;
}

}  // namespace sinew
