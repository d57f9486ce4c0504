#include "fit/arm.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/scalar.h"

namespace sinew {
namespace {

/// Thick enough that a ring is whole even where paths run diagonally.
constexpr std::uint32_t kRingCost = 2 * kCostPerCell;
constexpr std::size_t kFewestRings = 6;

/// The cells at one distance from the fingertips. Until the arm meets the trunk, each is a cross-section of it.
using Rings = std::vector<CoreAverage>;

/// A hand is both far out and a long way round from the belly. A foot or a hat's brim is only one of these.
CellIndex findFingertip(const Figure& figure, const DistanceField& fromBelly, Side side, ForwardReach reach) {
  const double forwardDiscount = reach == ForwardReach::IsAProp ? 1.2 : 0;
  const auto remoteness = [&](const SolidCell& cell) {
    const Vec3 offset = cell.centre - figure.centroid;
    const double wayRound = figure.cellSize() * fromBelly[cell.index] / kCostPerCell;
    return offset.x * outwardSign(side) * std::max(0.0, wayRound - forwardDiscount * std::abs(offset.z));
  };
  return std::ranges::max_element(figure.cells, {}, remoteness)->index;
}

Rings ringsOf(const Figure& figure, const DistanceField& fromTip) {
  Rings rings;
  for (const SolidCell& cell : figure.cells) {
    const std::size_t ring = fromTip[cell.index] / kRingCost;
    rings.resize(std::max(rings.size(), ring + 1));
    rings[ring].add(cell);
  }
  return rings;
}

/// The shortest path from the fingertips to the belly hugs the underside of the arm and turns down at the armpit,
/// which is therefore its highest, innermost point.
CellIndex findArmpit(const Figure& figure, const DistanceField& fromBelly, CellIndex fingertip, Side side) {
  const Grid& grid = figure.volume.grid;
  const std::array<NeighbourStep, 26> steps = neighbourSteps(grid);
  // Of equally short ways on, the lowest, so that the path does not cut across the inside of a level arm.
  const auto rank = [&](CellIndex from, const NeighbourStep& step) {
    const CellIndex to = from + step.offset;
    const std::uint64_t cost = std::uint64_t{fromBelly[to]} + step.cost;
    return std::pair{cost, grid.coordinates(to)[1]};
  };
  const auto cornerness = [&](CellIndex cell) {
    return grid.centre(cell).y - 0.6 * grid.centre(cell).x * outwardSign(side);
  };

  CellIndex armpit = fingertip;
  for (CellIndex cell = fingertip; fromBelly[cell] > 0;) {
    if (cornerness(cell) > cornerness(armpit)) armpit = cell;
    cell += std::ranges::min(steps, {}, [&](const NeighbourStep& step) { return rank(cell, step); }).offset;
  }
  return armpit;
}

Vec3 meanCentre(const Rings& rings, std::size_t first, std::size_t last) {
  Vec3 sum;
  for (std::size_t ring = first; ring <= last; ++ring) sum += rings[ring].centreOr({});
  return sum / static_cast<double>(last - first + 1);
}

/// Carries the upper arm's axis on into the body, until it is over the armpit or about to come out at the top.
Vec3 findShoulder(const Figure& figure, const Rings& arm, Vec3 armpit, Side side) {
  const auto ringAt = [&](double fraction) {
    return static_cast<std::size_t>(fraction * static_cast<double>(arm.size() - 1));
  };
  const Vec3 near = meanCentre(arm, ringAt(0.75), ringAt(0.92));
  const Vec3 along = near - meanCentre(arm, ringAt(0.45), ringAt(0.7));
  // Most of its slope from front to back is the elbow's bend, and following that would leave through the back.
  const Vec3 axis = normalized(Vec3{along.x, along.y, 0.25 * along.z});
  const double radius = arm[ringAt(0.8)].deepest();
  // A hanging arm leans on the flank, which moves the armpit outward.
  const double inset = (0.3 + 2 * std::pow(axis.y, 4)) * radius;
  const double stride = figure.cellSize() / 2;

  Vec3 shoulder = near;
  const auto stepsToTry = static_cast<int>(figure.height() / stride);
  for (int step = 0; step < stepsToTry; ++step) {
    const bool overArmpit = (shoulder.x - armpit.x) * outwardSign(side) < -inset;
    const bool nearTop = shoulder.y > armpit.y && !figure.volume.solidAt(shoulder + axis * (2.2 * radius));
    if (overArmpit || nearTop) break;
    shoulder += axis * stride;
  }
  return shoulder;
}

/// The thinnest ring, of those about where a hand would end. `ringsToShoulder` is the whole arm's length.
std::size_t findWristRing(const Rings& arm, double ringsToShoulder) {
  constexpr double kUsualHand = 0.27;
  std::size_t wrist = 1;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t ring = 1; ring + 1 < arm.size(); ++ring) {
    const double girth = arm[ring - 1].count() + 2 * arm[ring].count() + arm[ring + 1].count();
    const double hand = (static_cast<double>(ring) + 0.5) / ringsToShoulder;
    if (const double oddness = std::log(girth) + square((hand - kUsualHand) / 0.09); oddness < least) {
      least = oddness;
      wrist = ring;
    }
  }
  return wrist;
}

/// On the arm's centre line, about as far from the shoulder as from the wrist.
Vec3 findElbow(const Rings& arm, std::size_t wristRing, Vec3 shoulder) {
  constexpr double kUpperArmToForearm = 1.03;
  const Vec3 wrist = arm[wristRing].centreOr({});
  const auto excess = [&](Vec3 p) { return distance(p, shoulder) - kUpperArmToForearm * distance(p, wrist); };
  Vec3 before = wrist;
  for (std::size_t ring = wristRing + 1; ring <= arm.size(); ++ring) {
    const Vec3 after = ring + 1 < arm.size() ? meanCentre(arm, ring - 1, ring + 1) : shoulder;
    if (excess(after) < 0) return lerp(before, after, excess(before) / (excess(before) - excess(after)));
    before = after;
  }
  return midpoint(shoulder, wrist);
}

}  // namespace

std::optional<ArmFit> fitArm(const Figure& figure, const DistanceField& fromBelly, Side side, ForwardReach reach) {
  const CellIndex fingertip = findFingertip(figure, fromBelly, side, reach);
  const CellIndex armpit = findArmpit(figure, fromBelly, fingertip, side);
  // The way from a foot never turns down: it climbs all the way to the belly.
  if (fromBelly[armpit] * figure.cellSize() / kCostPerCell < 0.06 * figure.height()) return std::nullopt;
  const DistanceField fromTip = distancesFrom(figure.volume, std::array{fingertip});
  Rings rings = ringsOf(figure, fromTip);
  rings.resize(fromTip[armpit] / kRingCost);
  if (rings.size() < kFewestRings) return std::nullopt;

  // An arm is several times as long as it is thick, which the corner of a box is not.
  const double ringThickness = figure.cellSize() * kRingCost / kCostPerCell;
  const double span = static_cast<double>(rings.size()) * ringThickness;
  const double section = rings[rings.size() / 2].count() * std::pow(figure.cellSize(), 3) / ringThickness;
  if (span < 1.5 * std::sqrt(section)) return std::nullopt;

  ArmFit arm;
  arm.fingertip = figure.volume.grid.centre(fingertip);
  arm.shoulder = findShoulder(figure, rings, figure.volume.grid.centre(armpit), side);
  const std::size_t middle = rings.size() / 2;
  const double beyondMiddle = distance(rings[middle].centreOr({}), arm.shoulder) / ringThickness;
  const std::size_t wristRing = findWristRing(rings, static_cast<double>(middle) + 0.5 + beyondMiddle);
  arm.wrist = rings[wristRing].centreOr({});
  arm.elbow = findElbow(rings, wristRing, arm.shoulder);
  for (const SolidCell& cell : figure.cells) {
    if (fromTip[cell.index] < fromTip[armpit]) arm.cells.push_back(cell.index);
  }
  return arm;
}

}  // namespace sinew
