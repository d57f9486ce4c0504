#pragma once

#include <span>
#include <vector>

#include "fit/sightings.h"
#include "voxel/volume.h"

namespace sinew {

/// Between two landmarks, each on the midline or the left. The right side has the same.
struct LandmarkBone {
  int from = 0;
  int to = 0;
  // Shares of its length.
  double medialFrom = 2;  ///< From here on, it runs down the middle of a limb.
  double fleshTo = 1;     ///< Beyond here it says nothing of the flesh, as where it enters a foot.
  double proportion = 0;  ///< Its usual length over that of the bone before it in the list, or 0 if that varies.
};

/// The landmarks that best agree with what was sighted and with the flesh: docs/fitting.md gives the terms. One with
/// no spread is a pin, and stays where it is.
std::vector<Vec3> refine(const Sightings& sightings, const LandmarkSet& set, std::span<const LandmarkBone> bones,
                         const Volume& flesh);

}  // namespace sinew
