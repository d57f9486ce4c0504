#pragma once

#include <vector>

#include "check/specimen.h"

// One search for each kind of fault. Each may tell of one fault many times; `checkRig` gathers them.
namespace sinew {

struct Suspect {
  Finding finding;
  double gravity = 0;  ///< From 1 up it is an error. It also ranks faults of different kinds.
};

/// Ranks what may be meant, or be over too soon to see, among the warnings.
inline double asWarning(double gravity) { return gravity / (1 + gravity); }

using Suspects = std::vector<Suspect>;

struct Strays {
  Suspects suspects;
  std::vector<bool> nodes;
};

Strays findStrayWeights(const Specimen& specimen);
/// A stray weight tears the skin too, so the nodes that are true in `explained` are passed over.
Suspects findTornSkin(const Specimen& specimen, const std::vector<bool>& explained);
Suspects findCollapsedSkin(const Specimen& specimen);
Suspects findJointsOutside(const Specimen& specimen);
Suspects findFeetUnderFloor(const Specimen& specimen);
Suspects findLimbsThroughTrunk(const Specimen& specimen);

}  // namespace sinew
