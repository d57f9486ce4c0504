#pragma once

#include "anatomy/humanoid_layout.h"
#include "sculpt/shapes.h"

namespace sinew {

/// The sample person's joints, in upright space and metres.
HumanoidLandmarks personLandmarks();

/// The sample person's shape. Only the left half is modelled; the right is its mirror image.
struct PersonForm {
  PersonForm();

  double distance(Vec3 point) const;

  Clay body;  ///< Trunk, head and leg.
  Clay arm;
  Clay hair;
  Clay shoe;
};

}  // namespace sinew
