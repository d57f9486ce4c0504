#include "fit/landmarks.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/scalar.h"
#include "fit/arm.h"
#include "fit/leg.h"
#include "fit/slices.h"

namespace sinew {
namespace {

/// The deepest cell on the mirror plane a little above the crotch, or a third of the way up if there is none.
CellIndex findBelly(const Figure& figure, std::optional<double> crotch) {
  const double height = crotch.value_or(figure.floor() + figure.height() / 3) + 0.03 * figure.height();
  const auto oddness = [&](const SolidCell& cell) {
    return 4 * (std::abs(cell.centre.x - figure.centroid.x) + std::abs(cell.centre.y - height)) - cell.depth;
  };
  return std::ranges::min_element(figure.cells, {}, oddness)->index;
}

Bounds solesOf(const Figure& figure) {
  Bounds soles;
  for (const SolidCell& cell : figure.cells) {
    if (cell.centre.y <= figure.floor() + 0.02 * figure.height()) soles.include(cell.centre);
  }
  return soles;
}

bool isAtTheFeet(const Figure& figure, const Bounds& soles, Vec3 point) {
  const double margin = 0.04 * figure.height();
  return point.y < figure.floor() + 0.3 * figure.height() && point.x > soles.low.x - margin &&
         point.x < soles.high.x + margin;
}

/// The thinnest place on the mirror plane in the upper half, with the bulk of a head above it.
double findNeckHeight(const Figure& figure, const Slices& midline) {
  double neck = figure.floor() + 0.86 * figure.height();
  double sharpest = 1.25;
  double head = 0;
  for (const double y :
       std::views::reverse(midline.heightsBetween(figure.floor() + 0.45 * figure.height(), figure.bounds.high.y))) {
    const double depth = midline.at(y).core.deepest() + figure.cellSize();
    head = std::max(head, depth);
    if (head / depth <= sharpest) continue;
    sharpest = head / depth;
    neck = y;
  }
  return neck;
}

/// For an arm that does not stand clear of the trunk: hanging at the side, from just under the neck.
ArmFit armByProportion(const Figure& figure, const Slices& half, Side side, double neck) {
  const auto nearFlank = [&](double heightShare, double widthShare) {
    Vec3 point = half.centred({figure.centroid.x, std::lerp(figure.floor(), neck, heightShare), figure.centroid.z});
    const Bounds& slice = half.at(point.y).bounds;
    const double halfWidth = slice.empty() ? 0.1 * figure.height() : slice.size().x + figure.cellSize();
    point.x = figure.centroid.x + outwardSign(side) * widthShare * halfWidth;
    return point;
  };
  return {nearFlank(0.93, 0.75), nearFlank(0.74, 0.82), nearFlank(0.57, 0.88), {}, {}};
}

/// The hips are a thigh's radius above the crotch. A skirt, or thighs that touch, hide the crotch; but no trunk is
/// much longer than twice its thickness.
double findHipHeight(const Figure& figure, const Slices& trunk, const Slices& leg, double crotch, double shoulders) {
  const double floor = figure.floor();
  const double overCrotch = crotch + 1.1 * leg.at(std::lerp(floor, crotch, 0.85)).core.deepest();
  const double ribs = shoulders - 0.15 * (shoulders - floor);
  const double thickness = std::sqrt(trunk.at(ribs).core.count() * 4 / kPi) * figure.cellSize();
  const double byTrunk = std::min(floor + 0.6 * (shoulders - floor), shoulders - 1.9 * thickness);
  return std::clamp(std::max(overCrotch, byTrunk), floor + 0.2 * (shoulders - floor),
                    floor + 0.72 * (shoulders - floor));
}

/// The head turns just above the neck's thinnest place, which is sought about a quarter of the way to the crown.
double findHeadHeight(const Figure& figure, const Slices& trunk, const Slices& midline, double shoulders) {
  const double span = std::max(figure.bounds.high.y - shoulders, figure.cellSize());
  const auto oddness = [&](double y) {
    const double thickness = std::sqrt(trunk.at(y).core.count()) * figure.cellSize() + 2 * midline.at(y).core.deepest();
    return std::log(thickness + figure.cellSize()) + square(((y - shoulders) / span - 0.16) / 0.3);
  };
  const double neck =
      std::ranges::min(trunk.heightsBetween(shoulders + 0.08 * span, shoulders + 0.55 * span), {}, oddness);
  return neck + std::min(0.5 * midline.at(neck).core.deepest(), 0.1 * span);
}

void placeSpine(const Figure& figure, const Slices& trunk, const Slices& midline, HumanoidLandmarks& landmarks) {
  auto& [left, right] = landmarks.sides;
  const Vec3 hips = midpoint(left.hip, right.hip);
  const Vec3 shoulders = midpoint(left.shoulder, right.shoulder);
  const auto onMidline = [&](double y) { return midline.centred({figure.centroid.x, y, shoulders.z}); };
  // The backbone runs behind the middle of the belly, nearer to the line from hips to shoulders.
  const auto upTrunk = [&](double share) {
    const Vec3 onLine = lerp(hips, shoulders, share);
    return midpoint(onLine, onMidline(onLine.y));
  };
  landmarks.root = {hips.x, figure.floor(), hips.z};
  landmarks.hips = upTrunk(0.08);
  landmarks.spine = upTrunk(0.28);
  landmarks.chest = upTrunk(0.5);
  landmarks.upperChest = upTrunk(0.74);
  landmarks.head = onMidline(findHeadHeight(figure, trunk, midline, shoulders.y));
  landmarks.neck = onMidline(lerp(shoulders, landmarks.head, 0.45).y);
  for (SideLandmarks& side : landmarks.sides) {
    side.collar = lerp(midpoint(shoulders, landmarks.neck), side.shoulder, 0.22);
  }
}

/// Evens out the grid's noise between two sides that are nearly mirror images, and leaves a posed pair alone.
void symmetrise(const Figure& figure, HumanoidLandmarks& landmarks) {
  using Half = SideLandmarks;
  const auto mirrored = [&](Vec3 p) { return Vec3{2 * figure.centroid.x - p.x, p.y, p.z}; };
  for (Vec3 Half::* joint :
       {&Half::shoulder, &Half::elbow, &Half::wrist, &Half::hip, &Half::knee, &Half::ankle, &Half::toes}) {
    Vec3& left = landmarks.sides[Left].*joint;
    Vec3& right = landmarks.sides[Right].*joint;
    if (distance(left, mirrored(right)) > 0.04 * figure.height()) continue;
    left = midpoint(left, mirrored(right));
    right = mirrored(left);
  }
}

}  // namespace

HumanoidReader::HumanoidReader(const Figure& figure)
    : figure_(figure),
      midline_(
          figure,
          [&](const SolidCell& cell) { return std::abs(cell.centre.x - figure.centroid.x) < 0.6 * figure.cellSize(); }),
      soles_(solesOf(figure)),
      crotch_(findCrotchHeight(figure, midline_)),
      fromBelly_(distancesFrom(figure.volume, std::array{findBelly(figure, crotch_)})) {}

HumanoidReading HumanoidReader::read(ForwardReach reach) const {
  const Figure& figure = figure_;
  const double crotch = crotch_.value_or(figure.floor());
  const auto outward = [&](const SolidCell& cell, Side side) {
    return (cell.centre.x - figure.centroid.x) * outwardSign(side);
  };
  HumanoidReading reading{{}, {}, crotch_.has_value()};
  HumanoidLandmarks& landmarks = reading.landmarks;
  std::vector<bool> inArm(figure.volume.cells.size());
  const auto halfOf = [&](Side side) {
    return Slices(figure, [&](const SolidCell& cell) { return !inArm[cell.index] && outward(cell, side) > 0; });
  };
  for (const Side side : kSides) {
    std::optional<ArmFit> traced = fitArm(figure, fromBelly_, side, reach);
    // A hand that touches the thigh leads the trace on down the leg.
    if (traced && isAtTheFeet(figure, soles_, traced->fingertip)) traced.reset();
    const ArmFit arm = traced ? *traced : armByProportion(figure, halfOf(side), side, findNeckHeight(figure, midline_));
    if (traced) reading.fingertips[side] = traced->fingertip;
    landmarks.sides[side].shoulder = arm.shoulder;
    landmarks.sides[side].elbow = arm.elbow;
    landmarks.sides[side].wrist = arm.wrist;
    for (const CellIndex cell : arm.cells) inArm[cell] = true;
  }

  // Arms that could not be traced must still not be measured as legs.
  for (const SolidCell& cell : figure.cells) {
    if (reading.guessedArms() > 0 && (cell.centre.x < soles_.low.x || cell.centre.x > soles_.high.x))
      inArm[cell.index] = true;
  }
  const Slices trunk(figure, [&](const SolidCell& cell) { return !inArm[cell.index]; });
  const double shoulders = std::max(midpoint(landmarks.sides[Left].shoulder, landmarks.sides[Right].shoulder).y,
                                    figure.floor() + figure.cellSize());
  const std::array halves{halfOf(Left), halfOf(Right)};
  const double hipHeight = findHipHeight(figure, trunk, halves[Left], crotch, shoulders);
  for (const Side side : kSides) {
    const LegFit leg = fitLeg(figure, halves[side], hipHeight, crotch);
    landmarks.sides[side].hip = leg.hip;
    landmarks.sides[side].knee = leg.knee;
    landmarks.sides[side].ankle = leg.ankle;
    landmarks.sides[side].toes = leg.toes;
  }
  symmetrise(figure, landmarks);
  placeSpine(figure, trunk, midline_, landmarks);
  return reading;
}

}  // namespace sinew
