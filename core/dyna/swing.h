#pragma once

#include "character/character.h"

namespace sinew {

/// The clip with the swing of the spring chains in its keys, of which it gets at least 30 a second. One that loops
/// has been playing for a while, and any other begins settled in its first pose.
Clip swungClip(const Body& body, const Springs& springs, const Clip& clip);

}  // namespace sinew
