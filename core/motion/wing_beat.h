#pragma once

#include "motion/procedural_motion.h"

namespace sinew {

struct WingBeat {
  double size = 0;    ///< Radians to either side.
  double cycles = 0;  ///< It is up at a whole cycle.
  double raised = 0;  ///< Radians.
};

/// Beats a wing or a fin against `body`, the turn of what it hangs from. The stroke reaches the tip late, and there it
/// is the larger.
inline void beatChain(const Chain& chain, Quat body, const WingBeat& beat, Turns& turns) {
  for (std::size_t i = 0; i < chain.joints.size(); ++i) {
    const double along = static_cast<double>(i) / static_cast<double>(chain.joints.size());
    const double stroke = (0.75 + 0.6 * along) * (beat.raised + beat.size * wave(beat.cycles - 0.22 * along));
    turns[chain.joints[i]] =
        body * roll(-chain.side * stroke) * pitch(0.2 * beat.size * along * wave(beat.cycles - 0.25));
  }
}

}  // namespace sinew
