#pragma once

#include <vector>

#include "base/context.h"
#include "base/error.h"
#include "base/frame.h"
#include "mesh/mesh.h"
#include "rig/skeleton.h"

namespace sinew {

struct Fit {
  Skeleton skeleton;
  JointLabels labels;
  std::vector<Warning> warnings;  ///< Limbs that were not found, and were placed by proportion.
};

/// A skeleton of 23 joints from the volume of a mesh that stands as `frame` says. docs/fitting.md gives the rules.
Fit fitHumanoid(const Mesh& mesh, Frame frame, const Context& context);

}  // namespace sinew
