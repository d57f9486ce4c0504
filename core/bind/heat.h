#pragma once

#include <span>
#include <vector>

#include "anatomy/anatomy.h"
#include "base/context.h"
#include "bind/cholesky.h"
#include "bind/heat_sources.h"
#include "bind/joint_uses.h"
#include "bind/options.h"
#include "bind/ties.h"

namespace sinew {

/// The volume decides which bone warms each node, and that heat then spreads over the surface and on into the pieces
/// that lie on it. One of these serves one skin, for any number of skeletons.
class Heat {
 public:
  static constexpr double kGain = 4.5;

  Heat(const Skin& skin, int threads);

  /// Nothing is tied to a piece that is true in `apart`, which may be empty.
  Binding bind(const Skin& skin, const Rig& rig, std::span<const JointUse> uses, const std::vector<bool>& apart,
               int maxInfluences, const Context& context);

 private:
  std::vector<Tie> ties_;
  CholeskyFactor factor_;
  HeatSources sources_;
};

}  // namespace sinew
