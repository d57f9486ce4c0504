#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "character/character.h"

namespace sinew::nxa {

struct SectionSize {
  std::string tag;
  std::size_t bytes = 0;
};

struct File {
  std::uint32_t version = 0;
  std::vector<SectionSize> sections;
  std::vector<Quat> bindQuats;  ///< As SKEL declares them. Poses do not depend on them.
  Character character;
};

/// Refuses, with its cause, a file that is truncated, corrupted, newer, or breaks an invariant of Character.
File read(std::span<const std::uint8_t> bytes);

}  // namespace sinew::nxa
