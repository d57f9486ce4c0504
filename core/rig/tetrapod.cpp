#include "rig/tetrapod.h"

namespace sinew {

double lengthOf(const Skeleton& skeleton, const Limb& limb) {
  const std::vector<Vec3>& at = skeleton.positions;
  return distance(at[limb.upper], at[limb.lower]) + distance(at[limb.lower], at[limb.end]);
}

Vec3 between(const Skeleton& skeleton, const std::array<Limb, 2>& limbs) {
  return midpoint(skeleton.positions[limbs[Left].upper], skeleton.positions[limbs[Right].upper]);
}

}  // namespace sinew
