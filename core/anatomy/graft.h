#pragma once

#include <vector>

#include "anatomy/tetrapod.h"

namespace sinew {

/// A skeleton as its anatomy has it, renumbered so that parents still come first.
struct GraftedSkeleton {
  Skeleton skeleton;
  std::vector<int> original;  ///< For each joint.

  Tetrapod inOriginal(Tetrapod roles) const;
};

/// Less the twist and corrective joints that lie along a limb's bone, which would pass for fingers or for a shin.
GraftedSkeleton withoutBoneHelpers(const Skeleton& skeleton);

/// Rigs made for IK hang each foot from the root, and end the leg at the shin. This puts such feet back on their legs.
GraftedSkeleton graftFeet(const Skeleton& skeleton);

}  // namespace sinew
