#pragma once

#include <optional>

#include "rig/tetrapod.h"

namespace sinew {

/// Finds the roles from topology and proportion alone. Nothing, unless exactly two pairs of legs reach down from a
/// level spine. It stands as `declared` says if it can, and otherwise with +Z up.
std::optional<Tetrapod> findQuadruped(const Skeleton& skeleton, Frame declared);

/// A humanoid or a quadruped. One that stands as `declared` says is the likelier.
std::optional<Tetrapod> findTetrapod(const Skeleton& skeleton, Frame declared);

}  // namespace sinew
