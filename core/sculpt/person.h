#pragma once

#include "base/context.h"
#include "character/character.h"

namespace sinew {

/// The sample person: one closed, coloured skin 1.715 m tall, in an A-pose, on a root and 19 bones. Not yet bound.
Character sculptPerson(const Context& context);

}  // namespace sinew
