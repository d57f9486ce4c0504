#pragma once

// A joint that is merged gives its weight to another. Every joint that stays moves in each clip exactly as it did.

#include <cstdint>

#include "character/character.h"

namespace sinew {

enum class Fingers : std::uint8_t {
  None,
  Mitten,  ///< The thumb, and one finger for the rest.
  Three,   ///< The thumb, the index finger, and one for the rest.
  Full,
};

Character withFingers(Character character, Fingers fingers);

/// Merges joints into their parents until no more than `maxJoints` are left. Those go first whose skin would be least
/// out of place without them, twins go together, and the joints that make a humanoid or a quadruped go last.
Character withinJointBudget(Character character, int maxJoints);

}  // namespace sinew
