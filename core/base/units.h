#pragma once

#include <cmath>

#include "base/vec3.h"

namespace sinew {

/// NXA stores lengths in units of 0.01 mm.
constexpr double kFileUnitsPerMetre = 100'000;
/// And times in microseconds.
constexpr double kFileUnitsPerSecond = 1'000'000;

inline Vec3 roundedToFileUnits(Vec3 metres) {
  const Vec3 units = metres * kFileUnitsPerMetre;
  return Vec3{std::round(units.x), std::round(units.y), std::round(units.z)} / kFileUnitsPerMetre;
}

}  // namespace sinew
