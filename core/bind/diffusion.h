#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/context.h"
#include "bind/heat_sources.h"
#include "mesh/mesh.h"
#include "rig/weights.h"

namespace sinew {

struct JointHeat {
  int joint = 0;
  double heat = 0;  ///< From 0 to 1. Over all joints, a vertex's heats sum to 1.
};

/// A vertex's warmest joints, warmest first: those it can keep, and the first that it must drop.
using Warmest = std::array<JointHeat, kMaxInfluences + 1>;

/// Spreads each joint's heat over a welded surface until it is steady.
std::vector<Warmest> diffuse(const Mesh& surface, std::span<const HeatSource> sources, const Context& context);

}  // namespace sinew
