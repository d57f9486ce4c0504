#pragma once

#include <span>

#include "base/vec3.h"

namespace sinew {

/// Fixed point with eight fractional bits: 256 is 1.
constexpr double kQ8 = 256;

/// One piece of soft tissue, as a DYNA record declares it.
struct Anchor {
  int side = 0;                ///< -1 left, +1 right, 0 middle.
  Vec3 position;               ///< At bind, in model space and metres.
  int stiffness = 0;           ///< q8, per tick squared.
  int damping = 0;             ///< q8, per tick.
  double maxDisplacement = 0;  ///< Metres.
  double radius = 0;           ///< Metres.
  int falloff = 0;             ///< q8 exponent.
  int axisMask = 0;            ///< The model's axes along which it may move: 1 x, 2 y, 4 z.
  int stiffnessStep = 0;       ///< q8, for each level firmer.
  int dampingStep = 0;         ///< q8, for each level firmer or bouncier.

  bool operator==(const Anchor&) const = default;
};

/// Refuses too many anchors, and a field outside its range.
void validate(std::span<const Anchor> anchors);

}  // namespace sinew
