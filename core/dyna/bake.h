#pragma once

#include "character/character.h"

namespace sinew {

/// The character with a joint in place of each anchor, keyed in every clip as the tissue would move, and with keys in
/// place of its springs, so that it plays where nothing is simulated. No vertex gets more than `maxInfluences`.
Character bakeTissue(Character character, int maxInfluences = kMaxInfluences);

}  // namespace sinew
