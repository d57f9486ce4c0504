#pragma once

#include "motion/biped.h"

// A humanoid's motions that are worked out from its legs, and not keyed. A mirror swaps the sides that these name.
namespace sinew {

ProceduralMotion bipedIdle(const Biped& biped);
ProceduralMotion bipedCrouchIdle(const Biped& biped);
ProceduralMotion bipedWalk(const Biped& biped);
ProceduralMotion bipedWalkBack(const Biped& biped);
ProceduralMotion bipedCrouchWalk(const Biped& biped);
/// `pace` is 0 for a run and 1 for a sprint.
ProceduralMotion bipedRun(const Biped& biped, double pace);
/// Sideways, facing ahead, and never crossing its feet.
ProceduralMotion bipedStrafe(const Biped& biped, Side towards);
/// On the spot, from standing to standing.
ProceduralMotion bipedTurn(const Biped& biped, Side towards, int quarters);

}  // namespace sinew
