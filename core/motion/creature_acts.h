#pragma once

#include "motion/act.h"
#include "rig/skeleton.h"

namespace sinew {

/// An idle, and a walk, flap, swim or slither as the upright skeleton's chains allow. `sign` is 1, or -1 to mirror.
Repertoire creatureRepertoire(const Skeleton& upright, double sign);

}  // namespace sinew
