#include "rig/clip.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/error.h"
#include "base/limits.h"
#include "base/reach.h"
#include "base/units.h"

namespace sinew {

void validate(const Clip& clip, const Skeleton& skeleton) {
  if (clip.times.empty() || skeleton.size() == 0 || clip.poses.size() != clip.times.size() * skeleton.size()) {
    throw Error(ErrorCode::BadInput, "A clip does not have a pose for each joint at each key.");
  }
  const bool timed = std::ranges::all_of(clip.times, [](double t) { return t >= 0 && std::isfinite(t); });
  const auto asStored = [](double t) { return std::round(t * kFileUnitsPerSecond); };
  if (!timed || std::ranges::adjacent_find(clip.times, std::greater_equal{}, asStored) != clip.times.end()) {
    throw Error(ErrorCode::BadInput, "A clip's key times do not rise from 0 or later.");
  }
  if (clip.duration() > static_cast<double>(kLimits.clipSeconds)) {
    throw Error(ErrorCode::OverLimit, "A clip lasts {:.0f} seconds, and Sinew takes at most {}.", clip.duration(),
                kLimits.clipSeconds);
  }
  const auto sound = [](const JointPose& pose) { return isUnit(pose.rotation) && isFinite(pose.offset); };
  if (!std::ranges::all_of(clip.poses, sound)) {
    throw Error(ErrorCode::BadInput, "A clip has a pose that is not a rotation and an offset.");
  }
  for (const JointPose& pose : clip.poses) checkReach(pose.offset);
}

void samplePose(const Skeleton& skeleton, const Clip& clip, double seconds, std::span<JointPose> out) {
  const auto next = static_cast<std::size_t>(std::ranges::upper_bound(clip.times, seconds) - clip.times.begin());
  if (next == 0 || next == clip.times.size()) {
    std::ranges::copy(clip.key(next == 0 ? 0 : next - 1), out.begin());
    return;
  }
  std::vector<Articulation> blend(skeleton.size());
  std::vector<Articulation> after(skeleton.size());
  articulate(skeleton, clip.key(next - 1), blend);
  articulate(skeleton, clip.key(next), after);
  const double t = (seconds - clip.times[next - 1]) / (clip.times[next] - clip.times[next - 1]);
  for (int j = 0; j < skeleton.size(); ++j) {
    blend[j] = {slerp(blend[j].rotation, after[j].rotation, t), lerp(blend[j].shift, after[j].shift, t)};
  }
  compose(skeleton, blend, out);
}

Vec3 travelOf(const Clip& clip) { return clip.key(clip.times.size() - 1)[0].offset - clip.key(0)[0].offset; }

}  // namespace sinew
