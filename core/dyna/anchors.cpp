#include "dyna/anchors.h"

#include <algorithm>
#include <cmath>

#include "base/bounds.h"
#include "base/error.h"

namespace sinew {

Influences carrierOf(const Body& body, Vec3 point) {
  const std::vector<Vec3>& positions = body.mesh.positions;
  return body.weights[std::ranges::min_element(positions, {}, [&](Vec3 p) { return squaredDistance(p, point); }) -
                      positions.begin()];
}

Anchor anchorAt(const Body& body, Vec3 point) {
  // Of the body's longest side.
  constexpr double kRadius = 0.07;
  constexpr double kTravel = 0.012;
  constexpr double kOffTheMidline = 0.01;
  requireSkin(body);
  const Bounds box = boundsOf(body.mesh.positions);
  const double left = dot(point - box.centre(), body.anatomy.upright.left()) / box.longestSide();
  Anchor anchor = kSoftTissue;
  anchor.side = std::abs(left) < kOffTheMidline ? 0 : (left > 0 ? -1 : 1);
  anchor.position = point;
  anchor.radius = kRadius * box.longestSide();
  anchor.maxDisplacement = kTravel * box.longestSide();
  validate({&anchor, 1});
  return anchor;
}

Anchor atFirmness(Anchor anchor, int level) {
  constexpr double kTravelStep = 1.15;
  if (level < kBounciestLevel || level > kFirmestLevel) {
    throw Error(ErrorCode::BadInput, "Firmness runs from {} to {}, not {}.", kBounciestLevel, kFirmestLevel, level);
  }
  const auto stepped = [](int value, int steps, int step) {
    return static_cast<int>(std::clamp<std::int64_t>(value + std::int64_t{steps} * step, 0, INT32_MAX));
  };
  anchor.stiffness = stepped(anchor.stiffness, std::max(level, 0), anchor.stiffnessStep);
  anchor.damping = stepped(anchor.damping, level, anchor.dampingStep);
  // Beyond two thirds of the radius, the skin at the edge of the tissue would fold over.
  const double most = std::max(anchor.maxDisplacement, anchor.radius * 2 / 3);
  anchor.maxDisplacement = std::min(anchor.maxDisplacement / std::pow(kTravelStep, level), most);
  return anchor;
}

}  // namespace sinew
