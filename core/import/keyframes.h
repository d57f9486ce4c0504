#pragma once

#include <vector>

#include "import/scene.h"

namespace sinew {

/// Files hold quaternions that are not of unit length, and some that are zero.
inline Quat asRotation(Quat q) { return dot(q, q) == 0 ? Quat{} : normalized(q); }

/// Reads a channel at times that never fall. It borrows the channel.
class ChannelCursor {
 public:
  explicit ChannelCursor(const Channel& channel);

  /// A translation or a scale is the imaginary part.
  Quat valueAt(double time);
  /// Sets that part of the channel's node.
  void poseAt(double time, std::span<SceneNode> nodes);

 private:
  const Channel* channel_;
  bool turns_;
  bool scales_;
  bool steps_;
  bool cubic_;
  std::size_t key_ = 0;
};

/// The times between which straight interpolation reproduces every channel.
std::vector<double> keyTimesOf(const Animation& animation);

/// Of those `times`, at least 30 a second, and each other at which a node would otherwise be more than 2 degrees or
/// `slack` from its own key.
std::vector<double> thinned(const Animation& animation, const std::vector<double>& times, double slack);

}  // namespace sinew
