#pragma once

#include <cstdint>

#include "character/character.h"

namespace sinew::testing {

enum class Creature : std::uint8_t { Spider, Bird, Snake };

/// One closed skin, upright and facing +Z.
Mesh clayCreature(Creature kind);

/// With heat weights, on a skeleton that is fitted if it has none.
Character bound(Character character);

inline Character bound(const Mesh& mesh) {
  Character character;
  character.body.mesh = mesh;
  return bound(character);
}

}  // namespace sinew::testing
