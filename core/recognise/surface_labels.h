#pragma once

#include <vector>

#include "mesh/topology.h"
#include "recognise/recognition.h"

namespace sinew {

/// Whether it is worn, held or stood on, or is a wing: anything that the four limbs and the spine are not fitted to.
constexpr bool isExtra(Label label) { return label >= Label::Wing; }

struct SurfaceLabels {
  std::vector<Label> labels;        ///< For each vertex.
  std::vector<bool> loose;          ///< Likewise: whether it is on a piece that is all extras.
  std::vector<Label> extraOfPiece;  ///< What each piece would be, if it were all extras.
};

/// Carries the labels of the grid's cells to the welded mesh that it was made from. A cell may hold both a cape and an
/// arm, so a vertex also goes by its neighbours along the surface, and by the piece that it is on.
SurfaceLabels labelSurface(Recognition& recognition, const Mesh& mesh, const Pieces& pieces);

}  // namespace sinew
