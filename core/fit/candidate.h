#pragma once

#include <span>
#include <vector>

#include "anatomy/anatomy.h"
#include "anatomy/labelled_skeleton.h"
#include "base/error.h"
#include "fit/figure.h"

namespace sinew {

/// One way to read an upright figure.
struct Candidate {
  BodyType type = BodyType::Creature;
  LabelledSkeleton rig;
  std::vector<int> guessed;  ///< Joints that were placed by proportion, and not measured.
  std::vector<Warning> warnings;
};

/// How badly a skeleton accounts for a figure, from 0 to 2: the share of the skin that is far from every bone for the
/// thickness of the flesh there, and the share of the bones' length that is in the air.
double misfitOf(const Figure& figure, const Skeleton& skeleton);

/// For each joint, from 0 to 1: whether it was measured, is in the flesh, and is in the middle of it.
std::vector<double> confidenceIn(const Figure& figure, const Candidate& candidate);

/// The middle of the flesh across a bone that runs along `axis` through `point`, looking no farther than `reach`.
Vec3 centredAcross(const Figure& figure, Vec3 point, Vec3 axis, double reach);

/// Moves two lines to mirror each other across the plane at x = `mirror`, unless they are posed differently.
void symmetrise(std::span<Vec3> left, std::span<Vec3> right, double mirror, double tolerance);

}  // namespace sinew
