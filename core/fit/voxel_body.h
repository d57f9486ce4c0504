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
struct VoxelBody {
  static constexpr int kAir = -1;

  Volume volume;
  std::vector<SolidCell> cells;
  std::vector<int> places;  ///< For each cell of the grid, its place in `cells`, or kAir.
  Bounds bounds;            ///< Of the cells' centres.
  Vec3 centroid;

  double cellSize() const { return volume.grid.cellSize; }
  double floor() const { return bounds.low.y; }
  double height() const { return bounds.size().y; }
  double size() const { return bounds.longestSide() + cellSize(); }

  /// The place in `cells` of the one that is nearest to a point.
  int nearestTo(Vec3 point) const;

  /// 0 in the air.
  double depthAt(Vec3 point) const {
    const int place = places[volume.grid.indexNear(point)];
    return place == kAir ? 0 : cells[place].depth;
  }
};

/// A body as about 30,000 solid cells, filled through its holes.
Volume fleshOf(const Mesh& body, int threads);

/// Joins the nearby parts of a volume, and leaves out the rest.
VoxelBody voxelBodyOf(Volume volume);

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

/// Where the figure is thickest, which a prop or a wing barely moves. Any mirror plane passes through it.
Vec3 coreOf(const VoxelBody& voxels);

}  // namespace sinew
