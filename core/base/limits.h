#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/error.h"

namespace sinew {

/// What fits in WebAssembly's 4 GB. Each is checked before the memory for it is taken.
struct Limits {
  std::size_t fileBytes = 500'000'000;
  std::size_t triangles = 6'000'000;
  std::size_t vertices = 18'000'000;
  std::size_t joints = 2048;
  std::size_t anchors = 256;
  std::size_t jointPoses = 10'000'000;  ///< Keys times joints, over all of a character's clips.
  std::size_t clipSeconds = 3600;
  std::size_t gridCells = 64'000'000;
  std::size_t solidCells = 16'000'000;
  int minResolution = 8;
  int maxResolution = 512;
};

constexpr Limits kLimits;

/// `things` is a plural noun, such as "triangles".
inline void checkLimit(std::uint64_t count, std::size_t limit, std::string_view things) {
  if (count > limit) {
    throw Error(ErrorCode::OverLimit, "This needs {} {}, and Sinew takes at most {}.", count, things, limit);
  }
}

}  // namespace sinew
