#pragma once

#include "attach/attachment.h"
#include "attach/cloud.h"
#include "attach/wearer.h"

namespace sinew {

/// For each vertex, whether it is below the hips on a piece that goes round both legs and is open beneath. That is a
/// skirt, even if it is so tight that it was taken for the legs.
std::vector<bool> skirtsByShape(const Wearer& wearer, const Pieces& pieces);

/// A ring of strands from the thighs down, or as much of one as there is cloth for. Each hangs from the thigh on its
/// side, so that a skirt still goes with the legs in an engine that swings nothing. None for trousers.
void hangSkirt(const Wearer& wearer, std::span<const Bead> cloth, Attachment& skirt);

/// A row of strands from the shoulders down. None for a pack.
void hangCape(const Wearer& wearer, std::span<const Bead> cloth, Attachment& cape);

/// Shares beads out by their bearing from an upright axis, into lanes about `step` radians wide.
std::vector<std::vector<Bead>> lanesAround(std::span<const Bead> beads, Vec3 axis, double step);

}  // namespace sinew
