#pragma once

#include <vector>

#include "anatomy/anatomy.h"
#include "fit/centre_lines.h"
#include "recognise/recognition.h"

namespace sinew {

/// One branch off the backbone, or a left and a right one.
struct Appendage {
  ChainKind kind = ChainKind::Fin;
  std::vector<Branch> sides;
  std::size_t station = 0;                  ///< The place on the backbone that it hangs from.
  std::vector<std::vector<Branch>> digits;  ///< What sticks out of it in turn, such as a wing's ribs; each by side.
};

/// An upright figure as a backbone with things on it.
struct BodyPlan {
  double mirror = 0;                  ///< The x of its mirror plane.
  Polyline backbone;                  ///< From the tail's tip to the nose's.
  std::size_t heart = 0;              ///< The place on it nearest to the middle of the bulk.
  std::vector<Appendage> appendages;  ///< From back to front.

  std::vector<const Appendage*> ofKind(ChainKind kind) const;
};

/// Geometry finds the appendages, and the labels of `recognition` help to name them.
BodyPlan findBodyPlan(const VoxelBody& voxels, Recognition& recognition);

/// The place on the backbone where the head turns: just ahead of the neck's thinnest place beyond `chest`.
std::size_t findSkullBase(const VoxelBody& voxels, const Polyline& backbone, std::size_t chest);

}  // namespace sinew
