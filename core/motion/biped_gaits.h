#pragma once

#include "motion/biped.h"

// `leading` is the foot that lands first, or the side that it turns to. `biped` must outlive each act.
namespace sinew {

Act bipedWalk(const Biped& biped, Side leading);
Act bipedRun(const Biped& biped, Side leading);
/// A quarter turn on the spot, from standing to standing.
Act bipedTurn(const Biped& biped, Side leading);

}  // namespace sinew
