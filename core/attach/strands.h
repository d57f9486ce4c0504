#pragma once

#include "attach/attachment.h"
#include "attach/wearer.h"

namespace sinew {

/// Finds where chains are to run through all that can swing. Each pigtail or wing becomes an attachment of its own.
void hangStrands(const Wearer& wearer, Outfit& outfit);

}  // namespace sinew
