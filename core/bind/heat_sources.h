#pragma once

#include <vector>

#include "bind/diffusion.h"
#include "bind/drawn_bones.h"
#include "bind/skin.h"

namespace sinew {

/// Chooses the bone that warms each node of a skin, and remembers it for the next skeleton.
class HeatSources {
 public:
  /// Always the same `skin`. Only the nodes that a changed bone did or could warm are looked at again.
  const std::vector<HeatSource>& update(const Skin& skin, const std::vector<DrawnBone>& bones, int threads);

 private:
  std::vector<DrawnBone> bones_;
  std::vector<HeatSource> sources_;
};

}  // namespace sinew
