#pragma once

#include <optional>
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

  /// 0 in the air.
  double depthAt(Vec3 point) const {
    const int place = places[volume.grid.indexNear(point)];
    return place == kAir ? 0 : cells[place].depth;
  }
};

/// The resolution, up to `finest`, at which a body has about `solidCells`. Measuring then takes as long for a stout
/// body as for a thin one.
int resolutionFor(const Mesh& body, double solidCells, int finest);

/// Fills a body's holes, joins its nearby parts, and leaves out the rest.
Figure solidify(const Mesh& body, int resolution, int threads);

/// The largest connected part of a volume.
Figure figureOf(Volume volume);

/// A figure less the cells that its skin passes through, which parts an arm from the flank that it lies along.
/// Nothing, if that would leave little.
std::optional<Figure> insideOf(const Figure& figure);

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

/// Where the figure is thickest, which a prop or a wing barely moves. Any mirror plane passes through it.
Vec3 coreOf(const Figure& figure);

}  // namespace sinew
