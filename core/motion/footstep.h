#pragma once

#include "base/quat.h"
#include "base/vec3.h"

namespace sinew {

/// A foot standing flat, in upright space: the ankle, the two points that it rocks on, and its sole's tip.
struct FootShape {
  Vec3 ankle;
  Vec3 heel;
  Vec3 ball;
  Vec3 tip;
};

struct FootState {
  Vec3 ankle;
  Quat foot;  ///< World rotation from flat.
  Quat toes;
};

/// The share of a walk's cycle for which each foot is on the floor.
constexpr double kStanceShare = 0.6;

/// One foot through one cycle of a walk along +Z. At `phase` 0 its heel lands on `flat`; it rolls flat, then onto its
/// ball, and swings to land at phase 1 a `stride` further on. Whatever touches the floor stays exactly where it is.
/// `rocking` scales its angles, and is 1 in a full stride.
FootState footAt(const FootShape& flat, double stride, double rocking, double phase);

}  // namespace sinew
