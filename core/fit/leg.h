#pragma once

#include <optional>

#include "fit/figure.h"
#include "fit/slices.h"

namespace sinew {

struct LegFit {
  Vec3 hip;
  Vec3 knee;
  Vec3 ankle;
  Vec3 toes;
};

/// The top of the gap between an upright figure's legs. `midline` holds the cells on its mirror plane.
/// Nothing, if there is no gap, as under a long robe.
std::optional<double> findCrotchHeight(const Figure& figure, const Slices& midline);

/// Runs one leg down the middle of `side`, which holds that half of the figure without its arm.
LegFit fitLeg(const Figure& figure, const Slices& side, double hipHeight, double crotchHeight);

}  // namespace sinew
