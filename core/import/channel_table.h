#pragma once

#include <cstdint>
#include <vector>

#include "import/scene.h"

namespace sinew {

/// Motion as a BVH file holds it: a row of numbers for each frame.
struct ChannelTable {
  /// Three numbers a column: its joint; 0 for a position, or 1 for a turn in degrees; and its axis, from 0 to 2. A
  /// joint's turns are listed from the outermost in.
  std::vector<std::uint16_t> columns;
  double frameTime = 0;  ///< Seconds.
};

/// `offsets` has each joint's place from its parent, in place of its position. With no rows there is no animation.
Scene sceneOf(const Skeleton& offsets, const ChannelTable& table, std::span<const float> rows);

}  // namespace sinew
