#pragma once

#include "character/character.h"

namespace sinew {

/// The character with a joint in place of each anchor, keyed in every clip as the tissue would move, so that it plays
/// where nothing reads DYNA. No vertex gets more influences than `maxInfluences`.
Character bakeTissue(Character character, int maxInfluences = kMaxInfluences);

}  // namespace sinew
