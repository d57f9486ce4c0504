#pragma once

#include <vector>

#include "anatomy/anatomy.h"
#include "anatomy/labelled_skeleton.h"
#include "base/error.h"
#include "fit/voxel_body.h"

namespace sinew {

/// A skeleton for an upright figure.
struct UprightFit {
  BodyType type = BodyType::Creature;
  LabelledSkeleton rig;
  std::vector<double> confidence;  ///< For each joint, from 0 to 1.
  std::vector<Warning> warnings;
};

/// For each joint, from 0 to 1: whether it is in the flesh, and in the middle of it.
std::vector<double> confidenceIn(const VoxelBody& voxels, const Skeleton& skeleton);

/// The middle of the flesh across a bone that runs along `axis` through `point`, looking no farther than `reach`.
Vec3 centredAcross(const VoxelBody& voxels, Vec3 point, Vec3 axis, double reach);

}  // namespace sinew
