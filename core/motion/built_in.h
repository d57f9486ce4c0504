#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "character/character.h"
#include "motion/poser.h"

namespace sinew {

/// The motions that can be made for a rig. The first is its usual way of getting about, if it has one.
std::vector<std::string> builtInMotions(const Rig& rig);

/// One of those, made for a bound body's own proportions. docs/motion.md describes them.
Clip generateMotion(const Body& body, std::string_view name, const MotionOptions& options);

}  // namespace sinew
