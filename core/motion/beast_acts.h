#pragma once

#include <memory>

#include "motion/beast.h"

namespace sinew {

/// `leading` is the side that steps first, and that it turns or looks to.
Repertoire beastRepertoire(const std::shared_ptr<const Beast>& beast, Side leading);

}  // namespace sinew
