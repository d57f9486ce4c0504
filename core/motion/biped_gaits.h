#pragma once

#include "motion/biped.h"

// `leading` is the foot that lands first, or the side that it turns to. `biped` must outlive each motion.
namespace sinew {

ProceduralMotion bipedWalk(const Biped& biped, Side leading);
ProceduralMotion bipedRun(const Biped& biped, Side leading);
/// A quarter turn on the spot, from standing to standing.
ProceduralMotion bipedTurn(const Biped& biped, Side leading);

}  // namespace sinew
