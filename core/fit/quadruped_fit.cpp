#include "fit/quadruped_fit.h"

#include <algorithm>
#include <cmath>

#include "anatomy/quadruped_layout.h"
#include "anatomy/tetrapod.h"

namespace sinew {
namespace {

// Of the figure's size.
constexpr double kPosedApart = 0.04;
constexpr double kShortestTail = 0.08;
/// In trunk lengths.
constexpr double kLongestNeckBone = 0.3;
constexpr double kLongestTailBone = 0.3;

struct LegShape {
  double top;                    ///< The first joint's height over the backbone's line, in the trunk's depths.
  std::array<double, 2> joints;  ///< The middle two, as shares of the way from there to the paw.
  double bend;                   ///< 1 if the upper of them points forward, as a knee does; -1 for an elbow.
};

constexpr LegShape kFrontLeg{-0.1, {0.38, 0.74}, -1};
constexpr LegShape kHindLeg{0.1, {0.36, 0.7}, 1};

/// Over the place where a pair of legs leaves the trunk.
std::size_t stationOver(const BodyPlan& plan, const Appendage& legs) {
  const auto thigh = [](const Branch& leg) { return pointAlong(leg.free(), 0.15); };
  const Vec3 exit = midpoint(thigh(legs.sides[Left]), thigh(legs.sides[Right]));
  return nearestOn(plan.backbone,
                   midpoint(plan.backbone[legs.station], {exit.x, plan.backbone[legs.station].y, exit.z}));
}

/// `below` is the leg's centre line from the trunk to the tip of its toes.
LegLandmarks fitLeg(const Figure& figure, Vec3 backbone, const Polyline& below, const LegShape& shape) {
  const double depth = figure.depthAt(backbone);
  const double track = std::clamp(pointAlong(below, 0.3).x - backbone.x, -0.7 * depth, 0.7 * depth);
  Polyline line{{backbone.x + track, backbone.y + shape.top * depth, backbone.z}};
  // The line ends on the skin, and the paw's joint is a paw's width short of that.
  const double paw = 1.5 * figure.depthAt(pointAlong(below, 0.8)) / std::max(lengthOf(below), figure.cellSize());
  constexpr int kSamples = 16;
  for (int i = 2; i <= kSamples; ++i) line.push_back(pointAlong(below, (1 - std::min(paw, 0.3)) * i / kSamples));

  LegLandmarks leg{line.front(), pointAlong(line, shape.joints[0]), pointAlong(line, shape.joints[1]), line.back()};
  const auto aheadOf = [](const Segment& chord, Vec3 point) {
    return dot(point - chord.from, normalized(cross(chord.to - chord.from, kUnitX)));
  };
  // A hock is the point of the lower leg that sticks out the most behind.
  for (int step = -4; step <= 4 && shape.bend > 0; ++step) {
    const Vec3 point = pointAlong(line, shape.joints[1] + 0.025 * step);
    if (aheadOf({leg[1], leg[3]}, point) < aheadOf({leg[1], leg[3]}, leg[2]) - figure.cellSize() / 4) leg[2] = point;
  }
  // A joint a little off the straight tells an IK solver which way to bend it.
  const Segment chord{leg[0], leg[2]};
  const double shortfall = 0.04 * distance(leg[0], leg[2]) - shape.bend * aheadOf(chord, leg[1]);
  leg[1] += normalized(cross(chord.to - chord.from, kUnitX)) * (shape.bend * std::max(shortfall, 0.0));
  return leg;
}

std::array<LegLandmarks, 2> fitLegs(const Figure& figure, const BodyPlan& plan, std::size_t station,
                                    const Appendage* found, const LegShape& shape) {
  const Vec3 backbone = plan.backbone[station];
  std::array<LegLandmarks, 2> legs;
  for (const Side side : kSides) {
    const Vec3 foot{backbone.x + outwardSign(side) * std::max(0.6 * figure.depthAt(backbone), figure.cellSize()),
                    figure.floor() - figure.cellSize(), backbone.z};
    const Polyline guessed{{foot.x, backbone.y, foot.z}, foot};
    legs[side] = fitLeg(figure, backbone, found != nullptr ? found->sides[side].free() : guessed, shape);
  }
  symmetrise(legs[Left], legs[Right], plan.mirror, kPosedApart * figure.size());
  return legs;
}

/// The most prominent pair on the head that is not below it.
std::vector<Vec3> findEars(const Figure& figure, const BodyPlan& plan, std::size_t neck, Vec3 head) {
  const Appendage* best = nullptr;
  for (const Appendage* fin : plan.ofKind(ChainKind::Fin)) {
    const bool ear = fin->sides.size() == 2 && fin->station >= neck &&
                     fin->sides[Left].free().front().y > head.y - figure.cellSize();
    if (ear && (best == nullptr || fin->sides[Left].prominence > best->sides[Left].prominence)) best = fin;
  }
  if (best == nullptr) return {};
  std::vector<Vec3> ears{pointAlong(best->sides[Left].free(), 0.1), pointAlong(best->sides[Right].free(), 0.1)};
  symmetrise(std::span(ears).first(1), std::span(ears).last(1), plan.mirror, kPosedApart * figure.size());
  return ears;
}

/// The joints that begin each of several equal bones along a line.
Polyline bonesAlong(const Polyline& line, double longestBone, int fewest) {
  Polyline joints = evenly(line, std::clamp(static_cast<int>(std::lround(lengthOf(line) / longestBone)), fewest, 12));
  joints.pop_back();
  return joints;
}

std::vector<Vec3> findTail(const Figure& figure, const Polyline& backbone, std::size_t hips, double trunk) {
  const double rump = figure.depthAt(backbone[hips]);
  std::size_t base = hips;
  while (base > 0 && distance(backbone[base], backbone[hips]) < 0.9 * rump) --base;
  const Polyline line = stretchOf(backbone, base, 0);
  return lengthOf(line) < kShortestTail * figure.size() + 0.5 * rump ? Polyline{}
                                                                     : bonesAlong(line, kLongestTailBone * trunk, 3);
}

}  // namespace

Candidate fitQuadruped(const Figure& figure, const BodyPlan& plan) {
  const Polyline& backbone = plan.backbone;
  const std::vector<const Appendage*> legs = plan.ofKind(ChainKind::Leg);
  const bool found = legs.size() >= 2 && stationOver(plan, *legs.front()) < stationOver(plan, *legs.back());
  const std::size_t hips = found ? stationOver(plan, *legs.front()) : backbone.size() / 4;
  const std::size_t chest = found ? stationOver(plan, *legs.back()) : backbone.size() * 2 / 3;
  const std::size_t skull = findSkullBase(figure, backbone, chest);
  const double trunk = std::max(distance(backbone[hips], backbone[chest]), figure.cellSize());
  // The backbone runs above the middle of the belly.
  const auto raised = [&](std::size_t place) {
    return backbone[place] + kUnitY * (0.3 * figure.depthAt(backbone[place]));
  };
  const std::size_t neck = chest + (skull - chest) / 3;

  const QuadrupedLandmarks landmarks{
      .root = {plan.mirror, figure.floor(), backbone[hips].z},
      .hips = raised(hips),
      .spine = raised(hips + (chest - hips) * 2 / 5),
      .chest = raised(hips + (chest - hips) * 17 / 20),
      .neck = bonesAlong(stretchOf(backbone, neck, skull), kLongestNeckBone * trunk, 2),
      .head = backbone[skull],
      .ears = findEars(figure, plan, neck, backbone[skull]),
      .tail = findTail(figure, backbone, hips, trunk),
      .frontLegs = fitLegs(figure, plan, chest, found ? legs.back() : nullptr, kFrontLeg),
      .hindLegs = fitLegs(figure, plan, hips, found ? legs.front() : nullptr, kHindLeg),
  };
  Candidate candidate{BodyType::Quadruped, layOutQuadruped(landmarks), {}, {}};
  if (found) return candidate;
  // The legs are the last sixteen joints.
  for (int j = candidate.rig.skeleton.size() - 16; j < candidate.rig.skeleton.size(); ++j)
    candidate.guessed.push_back(j);
  candidate.warnings.push_back({"legs-guessed", 4, "Four legs were not found, so they were placed by proportion."});
  return candidate;
}

}  // namespace sinew
