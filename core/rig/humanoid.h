#pragma once

#include <optional>
#include <string_view>

#include "rig/tetrapod.h"

namespace sinew {

/// Finds the roles from topology and proportion alone, in any axes and at any scale. Which way it faces comes from
/// its feet, or from `declared` if it has none. Nothing, unless it has two arms and two legs of three joints each.
std::optional<Tetrapod> findHumanoid(const Skeleton& skeleton, Frame declared);

/// The same, but refuses a skeleton that is no humanoid. `subject` begins that sentence.
Tetrapod requireHumanoid(const Skeleton& skeleton, Frame declared, std::string_view subject);

}  // namespace sinew
