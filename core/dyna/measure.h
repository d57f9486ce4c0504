#pragma once

#include <optional>
#include <span>
#include <vector>

#include "character/character.h"

namespace sinew {

struct AnchorResponse {
  double frequency = 0;      ///< Hertz, of its ringing after a tap; 0 if it does not ring.
  double travel = 0;         ///< Its largest offset, in metres.
  double torsoMovement = 0;  ///< The most that it moves a vertex outside its radius, in metres.
};

struct TissueResponse {
  std::vector<AnchorResponse> anchors;
  std::optional<double> coherence;  ///< The correlation of the first left and the first right anchor's motion.
};

/// Travel, torso movement and coherence are measured over `clips`, or over a bounce on the spot if there are none.
TissueResponse measureTissue(const Body& body, std::span<const Anchor> anchors, std::span<const Clip> clips);

}  // namespace sinew
