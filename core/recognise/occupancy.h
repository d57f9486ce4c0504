#pragma once

#include "mesh/mesh.h"
#include "recognise/tensor.h"

namespace sinew {

/// A mesh as the model sees it: 62 cells along its longest side, each 1 if the surface encloses it along all three
/// axes. That hides inner surfaces, holes and flipped faces, which the figures that it learned from do not have.
struct Occupancy {
  Vec3 origin;  ///< The low corner, in the mesh's space.
  double cellSize = 0;
  Tensor solid;

  /// The cell that holds a point, or the nearest.
  Tensor::Cell cellOf(Vec3 point) const;

  /// The x of its middle.
  double middle() const { return origin.x + cellSize * solid.size[0] / 2; }
  /// Reflected about that.
  Occupancy mirrored() const;
  /// The share of the solid cells that are air in that reflection.
  double asymmetry() const;
  /// It all but fills its bounds, as a box or a cylinder does, and so has no up, no front and no limbs.
  bool isShapeless() const;
};

Occupancy occupancyOf(const Mesh& mesh);

}  // namespace sinew
