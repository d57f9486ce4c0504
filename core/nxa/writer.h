#pragma once

#include <cstdint>
#include <vector>

#include "character/character.h"

namespace sinew::nxa {

/// The character as an NXA file of the current version. Reading that and writing it again gives the same bytes.
std::vector<std::uint8_t> write(const Character& character);

}  // namespace sinew::nxa
