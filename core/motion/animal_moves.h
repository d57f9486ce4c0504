#pragma once

#include "motion/keyed_move.h"

// The keyed moves of quadrupeds and creatures. Each starts and ends standing unless it says otherwise.
namespace sinew::animal_moves {

using enum Control;
using enum Ease;

/// It rears, lunges and bites.
KeyedMove attack();
KeyedMove hit();
/// Onto its side, where it stays.
KeyedMove keelOver();
/// Onto its belly, for a body too wide to roll.
KeyedMove slump();

// The same three for a body with no legs, which bends from side to side.
KeyedMove lunge();
KeyedMove flinch();
KeyedMove writhe();

// For quadrupeds only.
KeyedMove jump();
/// On its haunches, where it stays.
KeyedMove sit();
/// With its head down throughout.
KeyedMove eat();
/// In the air throughout.
KeyedMove hover();

}  // namespace sinew::animal_moves
