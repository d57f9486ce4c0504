#pragma once

#include <cstdint>
#include <optional>

#include "rig/chains.h"
#include "rig/tetrapod.h"

namespace sinew {

enum class BodyType : std::uint8_t { Humanoid, Quadruped, Creature };

/// The roles of a skeleton that is plainly a humanoid or a quadruped, standing with `frame`'s up. Nothing for one that
/// could merely be read so, such as a dragon's or a tyrannosaur's, which moves better by its chains.
std::optional<Tetrapod> findFourLimbedBody(const Skeleton& skeleton, Frame frame);

BodyType bodyTypeOf(const Skeleton& skeleton, Frame frame);

}  // namespace sinew
