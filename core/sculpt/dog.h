#pragma once

#include "base/context.h"
#include "character/character.h"

namespace sinew {

/// The sample dog: one closed skin and two eyes, with 27 deforming joints and a root, and no weights.
Character sculptDog(const Context& context);

}  // namespace sinew
