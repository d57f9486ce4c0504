#pragma once

#include <optional>

#include "fit/centre_lines.h"

namespace sinew {

/// A long round thing that leaves an upright figure backward from the middle of its lower trunk. `figure` may be
/// coarse.
std::optional<Branch> findHumanoidTail(const Figure& figure);

}  // namespace sinew
