#pragma once

#include "base/context.h"
#include "bind/options.h"
#include "character/character.h"

namespace sinew {

/// New weights for a body's mesh and skeleton; those that it has are not read. docs/weights.md gives the methods.
Binding bind(const Body& body, const BindOptions& options, const Context& context);

}  // namespace sinew
