#include "rig/regions.h"

namespace sinew {

Region regionOf(int joint, const Skeleton& skeleton, const Tetrapod& humanoid) {
  for (const Side side : kSides) {
    if (isWithin(skeleton, joint, humanoid.arms[side].upper) || isWithin(skeleton, joint, humanoid.arms[side].end))
      return armOn(side);
    if (isWithin(skeleton, joint, humanoid.legs[side].upper) || isWithin(skeleton, joint, humanoid.legs[side].end))
      return legOn(side);
  }
  return !humanoid.neck.empty() && isWithin(skeleton, joint, humanoid.neck.front()) ? Region::Head : Region::Trunk;
}

std::vector<bool> jointsOf(Region region, const Skeleton& skeleton, const Tetrapod& humanoid) {
  std::vector<bool> joints(skeleton.size());
  for (int j = 0; j < skeleton.size(); ++j) joints[j] = regionOf(j, skeleton, humanoid) == region;
  return joints;
}

}  // namespace sinew
