#pragma once

#include <optional>

#include "base/context.h"
#include "character/character.h"
#include "character/placement.h"
#include "recognise/recognition.h"
#include "voxel/prepared_mesh.h"

namespace sinew {

/// What the user has said of a model's stance. What is left out is detected.
struct StanceOverrides {
  std::optional<Axis> up;
  std::optional<Axis> forward;
  std::optional<double> metresPerUnit;
  std::optional<int> figure{};  ///< Whose stance it is, if the mesh has several.
};

/// How a body stands, as its anatomy says if it has a skeleton, and otherwise from its shape. The upright frame is then
/// its format's convention, which holds unless the evidence is clearly against it.
/// `mesh` is the body's own.
Stance findStance(const Body& body, const PreparedMesh& mesh, Recogniser& recogniser, const StanceOverrides& overrides,
                  const Context& context);

}  // namespace sinew
