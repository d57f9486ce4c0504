#pragma once

#include <vector>

#include "anatomy/anatomy.h"
#include "base/error.h"
#include "rig/clip.h"

namespace sinew {

/// A skeleton and its clips, as a file holds them.
struct Capture {
  Rig rig;
  std::vector<Quat> axes;  ///< As in JointLabels.
  std::vector<Clip> clips;
  std::vector<Warning> repairs{};
};

/// Drops the T-pose that a capture program puts before a take. With `declared`, which is how the file says that it
/// stands, a rest pose that shows no body is also replaced, by one that is read from the frames: so there must be no
/// skin bound to it. If nothing needed repair, the result is empty.
Capture repairCapture(Capture capture, std::optional<Frame> declared);

}  // namespace sinew
