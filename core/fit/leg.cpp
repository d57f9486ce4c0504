#include "fit/leg.h"

#include <algorithm>
#include <numeric>

namespace sinew {
namespace {

double frontToBack(const Slices::Slice& slice) { return slice.bounds.empty() ? 0 : slice.bounds.size().z; }

/// Where the foot has narrowed most of the way from its full length to the shin's thickness.
double findAnkleHeight(const Slices& side, double floor, double legLength) {
  const double lowest = floor + 0.07 * legLength;
  const std::vector<double> heights = side.heightsBetween(floor, floor + 0.3 * legLength);
  const auto lengthAt = [&](double y) { return frontToBack(side.at(y)); };
  const auto sole = std::ranges::max_element(heights, {}, lengthAt);
  const double shin = lengthAt(*std::ranges::min_element(sole, heights.end(), {}, lengthAt));
  const double instep = shin + 0.35 * (lengthAt(*sole) - shin);
  const auto ankle = std::ranges::find_if(sole, heights.end(), [&](double y) { return lengthAt(y) <= instep; });
  return std::clamp(*ankle, lowest, floor + 0.25 * legLength);
}

}  // namespace

std::optional<double> findCrotchHeight(const Figure& figure, const Slices& midline) {
  // Knees and calves may touch, and a tail may hang between them, but only the trunk stays deep for long.
  const std::vector<double> heights = midline.heightsBetween(figure.floor(), figure.floor() + 0.7 * figure.height());
  const auto depthAt = [&](double y) { return midline.at(y).core.deepest(); };
  const double trunkDepth = depthAt(std::ranges::max(heights, {}, depthAt));
  auto crotch = std::ranges::find_if(heights, [&](double y) { return depthAt(y) >= 0.5 * trunkDepth; });
  // From there, down for as long as the trunk tapers.
  while (crotch != heights.begin() && depthAt(*(crotch - 1)) > 0 && depthAt(*(crotch - 1)) < depthAt(*crotch)) {
    --crotch;
  }
  if (*crotch <= figure.floor() + 0.04 * figure.height()) return std::nullopt;
  return *crotch;
}

LegFit fitLeg(const Figure& figure, const Slices& side, double hipHeight, double crotchHeight) {
  const double floor = figure.floor();
  const double legLength = hipHeight - floor;
  const auto centreAt = [&](double y) { return side.centred({figure.centroid.x, y, figure.centroid.z}); };

  LegFit leg;
  const double ankleHeight = findAnkleHeight(side, floor, legLength);
  leg.ankle = centreAt(ankleHeight + 0.05 * legLength);
  leg.ankle.y = ankleHeight;
  // Above the crotch the core of a half lies on the mirror plane, so the hip takes its width from the thigh.
  const Vec3 thigh = centreAt(std::max(ankleHeight, std::min(hipHeight, crotchHeight) - 0.08 * legLength));
  leg.hip = {thigh.x, hipHeight, lerp(centreAt(hipHeight), thigh, 0.2).z};
  // Below a long skirt only the shins show, and they may be spread far wider than the hips.
  if (const Bounds& pelvis = side.at(hipHeight).bounds; crotchHeight < hipHeight - 0.4 * legLength && !pelvis.empty()) {
    const double widest = 0.6 * pelvis.size().x;
    leg.hip.x = std::clamp(leg.hip.x, figure.centroid.x - widest, figure.centroid.x + widest);
  }

  const Vec3 straightKnee = lerp(leg.ankle, leg.hip, 0.5);
  leg.knee = straightKnee.y < crotchHeight ? centreAt(straightKnee.y) : straightKnee;
  // A knee ahead of the line from hip to ankle tells an IK solver which way to bend it.
  leg.knee.z = std::max(leg.knee.z, straightKnee.z + 0.01 * legLength);

  Vec3 front = leg.ankle + kUnitZ * (0.05 * legLength);
  for (const double y : side.heightsBetween(floor, std::midpoint(floor, ankleHeight))) {
    const Bounds& sole = side.at(y).bounds;
    if (!sole.empty() && sole.high.z > front.z) front = {sole.centre().x, y, sole.high.z};
  }
  leg.toes = lerp(leg.ankle, front, 0.65);
  leg.toes.y = floor + 0.25 * (ankleHeight - floor);
  return leg;
}

}  // namespace sinew
