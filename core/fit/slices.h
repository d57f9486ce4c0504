#pragma once

#include <vector>

#include "base/bounds.h"
#include "fit/figure.h"

namespace sinew {

/// Horizontal cuts, one cell thick, through some of an upright figure's cells.
class Slices {
 public:
  struct Slice {
    CoreAverage core;
    Bounds bounds;
  };

  template <class Predicate>
  Slices(const Figure& figure, const Predicate& included) : grid_(figure.volume.grid), slices_(grid_.size[1]) {
    for (const SolidCell& cell : figure.cells) {
      if (!included(cell)) continue;
      Slice& slice = slices_[rowAt(cell.centre.y)];
      slice.core.add(cell);
      slice.bounds.include(cell.centre);
    }
  }

  const Slice& at(double y) const { return slices_[rowAt(y)]; }

  /// The core of the slices around `point`'s height, or `point` itself if they are empty.
  Vec3 centred(Vec3 point) const {
    Vec3 sum;
    int count = 0;
    for (int row = -kSmoothingRows; row <= kSmoothingRows; ++row) {
      const CoreAverage& core = at(point.y + row * grid_.cellSize).core;
      if (core.count() == 0) continue;
      sum += core.centreOr({});
      ++count;
    }
    return count == 0 ? point : Vec3{sum.x / count, point.y, sum.z / count};
  }

  /// The heights of the slices from `low` to `high`.
  std::vector<double> heightsBetween(double low, double high) const {
    std::vector<double> heights;
    for (int row = rowAt(low); row <= rowAt(high); ++row)
      heights.push_back(grid_.origin.y + (row + 0.5) * grid_.cellSize);
    return heights;
  }

 private:
  static constexpr int kSmoothingRows = 2;

  int rowAt(double y) const {
    return static_cast<int>(std::clamp((y - grid_.origin.y) / grid_.cellSize, 0.0, grid_.size[1] - 1.0));
  }

  Grid grid_;
  std::vector<Slice> slices_;
};

}  // namespace sinew
