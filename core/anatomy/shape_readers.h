#pragma once

// The parts of `readAnatomy`, which is their only caller. Each goes by topology and position alone.

#include <optional>
#include <vector>

#include "anatomy/tetrapod.h"

namespace sinew {

/// Reads any upright skeleton as a backbone with limbs. The spine comes first, from the hips forward.
std::vector<Chain> findChains(const Skeleton& upright);

/// Which way it faces comes from its feet, or from `declared` if it has none. Nothing, unless it has two arms and two
/// legs of three joints each.
std::optional<Tetrapod> findHumanoid(const Skeleton& skeleton, Frame declared);

/// Nothing, unless exactly two pairs of legs reach down from a level spine. It stands as `declared` says if it can, and
/// otherwise with +Z up.
std::optional<Tetrapod> findQuadruped(const Skeleton& skeleton, Frame declared);

Hand findHand(const Skeleton& skeleton, const Limb& arm);

}  // namespace sinew
