#include "motion/gait.h"

#include <algorithm>
#include <cmath>

#include "base/scalar.h"

namespace sinew {

Step stepAt(const Gait& gait, Vec3 atRest, double landing, double cycles) {
  const double landed = std::floor(cycles - landing) + landing;
  const double phase = cycles - landed;
  const Heading from = gait.path(landed + gait.duty / 2);
  if (phase <= gait.duty) return {from(atRest), from.yaw, phase / gait.duty, 0};

  const Heading to = gait.path(landed + 1 + gait.duty / 2);
  if (to(atRest) == from(atRest)) return {from(atRest), from.yaw, 1, 0};
  const double swing = (phase - gait.duty) / (1 - gait.duty);
  const double eased = smoothstep(0, 1, swing);
  // It is highest early, as a foot that is picked up and then reached forward is.
  const double height =
      std::min(gait.lift, distance(from(atRest), to(atRest)) / 2) * square(std::sin(kPi * std::pow(swing, 0.75)));
  return {lerp(from(atRest), to(atRest), eased) + kUnitY * height, std::lerp(from.yaw, to.yaw, eased), 1, swing};
}

}  // namespace sinew
