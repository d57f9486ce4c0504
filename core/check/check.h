#pragma once

#include <span>
#include <vector>

#include "base/context.h"
#include "character/character.h"
#include "check/finding.h"
#include "voxel/prepared_mesh.h"

namespace sinew {

/// What a rigger would look for in a bound body, at rest, through its range of motion and in its own clips, under
/// linear blending. The worst comes first. `prepared` is of the body's mesh. docs/checking.md gives the rules.
std::vector<Finding> checkRig(const Body& body, const PreparedMesh& prepared, std::span<const Clip> clips,
                              const Context& context);

}  // namespace sinew
