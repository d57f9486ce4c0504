#pragma once

#include <vector>

#include "anatomy/anatomy.h"

namespace sinew {

/// The tree that a body moves as. In a rig made for IK a foot hangs from a control, and here that hangs from the leg.
struct Linkage {
  std::vector<int> parents;  ///< A parent may be numbered after its child.
  std::vector<int> order;    ///< Every joint, parents first.
};

Linkage linkageOf(const Skeleton& skeleton, const Anatomy& anatomy);

}  // namespace sinew
