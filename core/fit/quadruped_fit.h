#pragma once

#include "fit/body_plan.h"
#include "fit/candidate.h"

namespace sinew {

/// Takes the plan's hindmost and foremost pairs of legs. If it has not two, they are placed by proportion.
Candidate fitQuadruped(const Figure& figure, const BodyPlan& plan);

}  // namespace sinew
