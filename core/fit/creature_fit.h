#pragma once

#include "fit/body_plan.h"
#include "fit/upright_fit.h"

namespace sinew {

/// Joints along the plan's own lines, each chain ending in a marker at its tip. What has no limbs and no long body gets
/// a plain chain, and a warning that says so.
UprightFit fitCreature(const VoxelBody& voxels, const BodyPlan& plan);

/// Three bones through the longest way of something that is no character, and that warning.
UprightFit fitPlainChain(const VoxelBody& voxels);

/// Hangs a creature's wings from a joint of any skeleton.
void addWings(LabelledSkeleton& rig, int fork, const VoxelBody& voxels, const BodyPlan& plan);

}  // namespace sinew
