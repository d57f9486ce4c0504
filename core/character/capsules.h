#pragma once

#include <vector>

#include "character/character.h"

namespace sinew {

/// Capsules that fill the flesh of a humanoid's or a quadruped's trunk, head and limbs, without its hair, cloth or
/// props. A long bone has two, so that it can taper, and a bone of a humanoid's trunk up to three. Any other body has
/// one for each bone of its chains.
std::vector<Collider> fitCapsules(const Body& body);

}  // namespace sinew
