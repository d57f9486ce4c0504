#include "motion/two_bone_ik.h"

#include <algorithm>
#include <cmath>

#include "base/scalar.h"

namespace sinew {

TwoBoneTurns solveTwoBones(Vec3 upperBone, Vec3 lowerBone, Vec3 span, Vec3 hinge) {
  const double upper = length(upperBone);
  const double lower = length(lowerBone);
  if (upper == 0 || lower == 0 || span == Vec3{}) return {};
  const double reach = std::clamp(length(span), std::abs(upper - lower) + 1e-9 * std::min(upper, lower), upper + lower);
  const Vec3 along = normalized(span);
  const Vec3 bend = normalized(cross(along, hinge));
  const double alongToJoint = (reach * reach + upper * upper - lower * lower) / (2 * reach);
  const Vec3 joint =
      along * alongToJoint + bend * std::sqrt(std::max(0.0, upper * upper - alongToJoint * alongToJoint));
  const Quat upperTurn = rotationBetween(upperBone, joint);
  return {upperTurn, rotationBetween(upperTurn * lowerBone, along * reach - joint) * upperTurn};
}

double dropToReach(Vec3 top, Vec3 foot, double reach) {
  const Vec3 span = top - foot;
  return span.y - std::sqrt(std::max(0.0, square(reach) - square(span.x) - square(span.z)));
}

}  // namespace sinew
