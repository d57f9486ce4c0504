#include "motion/two_bone_ik.h"

#include <algorithm>
#include <cmath>

namespace sinew {

TwoBoneTurns solveTwoBones(Vec3 upperBone, Vec3 lowerBone, Vec3 span, Quat heading) {
  const double upper = length(upperBone);
  const double lower = length(lowerBone);
  const double reach = std::clamp(length(span), std::abs(upper - lower) + 1e-9 * (upper + lower), upper + lower);
  const Vec3 along = normalized(span);
  const Vec3 bend = normalized(cross(along, heading * kUnitX));

  const double alongToJoint = (reach * reach + upper * upper - lower * lower) / (2 * reach);
  const Vec3 joint =
      along * alongToJoint + bend * std::sqrt(std::max(0.0, upper * upper - alongToJoint * alongToJoint));
  const Quat upperTurn = rotationBetween(heading * upperBone, joint) * heading;
  return {upperTurn, rotationBetween(upperTurn * lowerBone, along * reach - joint) * upperTurn};
}

}  // namespace sinew
