#pragma once

#include <vector>

#include "base/bounds.h"
#include "mesh/mesh.h"
#include "voxel/volume.h"

namespace sinew {

struct SolidCell {
  CellIndex index = 0;
  Vec3 centre;
  double depth = 0;  ///< To the nearest air, in model units.
};

/// A mesh as one connected solid, for measuring. It is in the mesh's own space.
struct Figure {
  Volume volume;
  std::vector<SolidCell> cells;
  Bounds bounds;  ///< Of the cells' centres.
  Vec3 centroid;

  double cellSize() const { return volume.grid.cellSize; }
  double floor() const { return bounds.low.y; }
  double height() const { return bounds.size().y; }
};

/// Fills the mesh's holes, joins its nearby parts, and leaves out stray ones.
Figure solidify(const Mesh& mesh, int resolution, int threads);

/// What an upright figure has on both sides of its best mirror plane: the body, without what it carries on one.
Figure symmetricPart(const Figure& figure);

/// The middle of some cells. Deep ones count for far more, so that capes, straps and hair barely move it.
class CoreAverage {
 public:
  void add(const SolidCell& cell) {
    const double weight = cell.depth * cell.depth * cell.depth;
    sum_ += cell.centre * weight;
    weight_ += weight;
    deepest_ = std::max(deepest_, cell.depth);
    ++count_;
  }

  int count() const { return count_; }
  double deepest() const { return deepest_; }
  Vec3 centreOr(Vec3 otherwise) const { return count_ > 0 ? sum_ / weight_ : otherwise; }

 private:
  Vec3 sum_;
  double weight_ = 0;
  double deepest_ = 0;
  int count_ = 0;
};

}  // namespace sinew
