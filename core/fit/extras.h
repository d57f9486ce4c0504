#pragma once

#include <optional>
#include <vector>

#include "base/context.h"
#include "character/character.h"
#include "recognise/recognition.h"
#include "voxel/prepared_mesh.h"

namespace sinew {

/// The weights of a body whose skeleton was fitted, with all that is not flesh put on the joints that carry it. A base,
/// scenery and any other figure stay on the root, and a prop follows its hand. No limb pulls hair, wings or a cape, and
/// no arm a skirt. `mesh` is the body's own, and no vertex gets more than `maxInfluences`.
std::vector<Influences> attachExtras(const Body& body, const PreparedMesh& mesh, Recogniser& recogniser,
                                     std::optional<int> figure, int maxInfluences, const Context& context);

}  // namespace sinew
