#pragma once

#include <array>
#include <vector>

#include "anatomy/labelled_skeleton.h"

namespace sinew {

/// Shoulder, elbow, wrist and paw; or hip, knee, hock and paw.
using LegLandmarks = std::array<Vec3, 4>;

/// Where a quadruped's joints are. Pairs are left and then right.
struct QuadrupedLandmarks {
  Vec3 root;
  Vec3 hips;
  Vec3 spine;
  Vec3 chest;
  std::vector<Vec3> neck;
  Vec3 head;
  std::vector<Vec3> ears;  ///< Two, or none.
  std::vector<Vec3> tail;
  std::array<LegLandmarks, 2> frontLegs;
  std::array<LegLandmarks, 2> hindLegs;
};

/// With two joints in the neck, three in the tail and both ears, there are 27 and a `Root`.
LabelledSkeleton layOutQuadruped(const QuadrupedLandmarks& landmarks);

}  // namespace sinew
