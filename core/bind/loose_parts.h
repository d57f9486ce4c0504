#pragma once

#include <span>
#include <vector>

#include "base/groups.h"
#include "bind/diffusion.h"
#include "bind/drawn_bones.h"

namespace sinew {

/// Decides which pieces of a skin should not bend.
class LooseParts {
 public:
  enum class Kind : std::uint8_t {
    Supple,   ///< A body, or clothes.
    Segment,  ///< Of one bone, as a robot's forearm, a helmet or a pauldron is. It moves with that alone.
    Trinket,  ///< Small, and with no bone in it. It moves as one with whatever it sits on.
  };

  LooseParts(const Skin& skin, std::span<const DrawnBone> bones, std::span<const HeatSource> sources);

  Kind kindOf(std::uint32_t piece) const { return parts_[piece].kind; }
  int rigidCount() const;

  /// Gives all the nodes of each rigid piece the same heats.
  void stiffen(const Proxy& proxy, std::span<TopWeights> heats) const;

 private:
  struct Part {
    Kind kind = Kind::Supple;
    int joint = 0;  ///< Of a segment.
  };

  Groups<std::uint32_t> nodesOf_;
  std::vector<Part> parts_;
};

}  // namespace sinew
