#pragma once

#include <vector>

#include "motion/performer.h"

namespace sinew {

/// Keys through which a hand or a foot stays put, or slides along the floor. Both ends are included.
struct Hold {
  std::size_t first = 0;
  std::size_t last = 0;
  bool bears = false;  ///< It is on the floor, a step or a ledge, and not just still in the air.
  /// How far a foot hovers that is really on the floor. A capture's floor is seldom level, nor the same for both feet.
  double hover = 0;
};

/// How one part of the body meets the ground.
struct Touch {
  std::vector<double> heights;  ///< Of its underside over the floor, at each key.
  std::vector<Hold> holds{};
};

/// What a clip shows of the ground that it was played on. Its lists match the Performer's.
struct Ground {
  double floor = 0;
  std::vector<bool> sound;  ///< For each key, false if the body has only jumped below the floor for an instant.
  std::vector<Touch> feet;
  std::vector<Touch> hands;
  std::vector<Touch> bearings;
};

/// Finds the floor from what touches it, since a rest pose cannot say where that is: motion capture rests with its
/// hips at the origin.
Ground findGround(const Performer& performer, const Playback& played);

/// The same, on a floor that is known.
Ground findGround(const Performer& performer, const Playback& played, double floor);

/// The height of the lowest of a bearing's pads.
double undersideOf(const Performer& performer, const Bearing& bearing, const Playback& played, std::size_t key);

}  // namespace sinew
