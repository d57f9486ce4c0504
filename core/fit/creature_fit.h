#pragma once

#include "fit/body_plan.h"
#include "fit/candidate.h"

namespace sinew {

/// Joints along the plan's own lines, each chain ending in a marker at its tip. It suits any figure.
Candidate fitCreature(const Figure& figure, const BodyPlan& plan);

/// Three bones through the longest way of something that is no character, with a warning that says so.
Candidate fitPlainChain(const Figure& figure);

}  // namespace sinew
