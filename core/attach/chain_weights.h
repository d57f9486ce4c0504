#pragma once

#include <span>
#include <vector>

#include "base/polyline.h"
#include "rig/mixture.h"

namespace sinew {

/// A strand that has been given its joints.
struct JointedStrand {
  std::vector<int> joints;
  Polyline line;  ///< Through those, and on to its tip.
};

/// The weights that strands in a row give a point: blended along each between the middles of its bones, and across from
/// the nearest to those beside it. They sum to less than 1 where the strands begin, which is left for the body.
Mixture weightsAmong(std::span<const JointedStrand> strands, bool ring, Vec3 point);

}  // namespace sinew
