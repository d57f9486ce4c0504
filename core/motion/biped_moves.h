#pragma once

#include "motion/keyed_move.h"

// A humanoid's keyed moves. Each starts and ends in the relaxed stance unless it says otherwise.
namespace sinew::biped_moves {

using enum Control;
using enum Ease;

// Defined in biped_actions.cpp.
KeyedMove jump();
/// These three join end to start, and leave the arc of the jump to the game.
KeyedMove jumpStart();
KeyedMove jumpLoop();
KeyedMove jumpLand();
/// In the air throughout, as is `hover`.
KeyedMove fall();
KeyedMove hover();
KeyedMove punch();
KeyedMove kick();
KeyedMove swordSlash();
KeyedMove hit();
/// Onto its back, where it stays.
KeyedMove death();

// Defined in biped_gestures.cpp.
KeyedMove pickUp();
/// Onto a seat at the height of its knees, where it stays.
KeyedMove sit();
KeyedMove waveHello();
KeyedMove cheer();
KeyedMove talk();
KeyedMove dance();

}  // namespace sinew::biped_moves
