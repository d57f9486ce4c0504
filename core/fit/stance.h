#pragma once

#include <optional>

#include "base/context.h"
#include "character/character.h"
#include "character/placement.h"

namespace sinew {

/// What the user has said of a model's stance. What is left out is detected.
struct StanceOverrides {
  std::optional<Axis> up;
  std::optional<Axis> forward;
  std::optional<double> metresPerUnit;
};

/// How a body stands, from its skeleton if it has one and otherwise from its shape. `body.frame` is its format's
/// convention, which holds unless the evidence is clearly against it.
Stance findStance(const Body& body, const StanceOverrides& overrides, const Context& context);

}  // namespace sinew
