#pragma once

#include "base/context.h"
#include "character/character.h"

namespace sinew {

/// The sample shark: one closed skin and two eyes. It has no skeleton, so that it shows what fitting finds.
Character sculptShark(const Context& context);

}  // namespace sinew
