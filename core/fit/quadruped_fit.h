#pragma once

#include "fit/body_plan.h"
#include "fit/sightings.h"
#include "fit/subject.h"
#include "fit/upright_fit.h"

namespace sinew {

/// The trunk and the legs are sighted, and the neck, the tail, the ears and any wings are traced through `voxels`.
UprightFit fitQuadruped(const Sightings& sightings, const LabelledMesh& body, const VoxelBody& voxels,
                        const BodyPlan& plan);

}  // namespace sinew
