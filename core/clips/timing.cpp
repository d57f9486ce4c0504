#include "clips/timing.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "clips/stage.h"

namespace sinew {
namespace {

/// Seconds. Keys that are closer could be stored as one.
constexpr double kLeastStep = 1e-5;

void addKey(Clip& clip, double seconds, std::span<const JointPose> pose) {
  if (!clip.times.empty() && seconds - clip.times.back() < kLeastStep) return;
  clip.times.push_back(seconds);
  clip.poses.insert(clip.poses.end(), pose.begin(), pose.end());
}

}  // namespace

Clip trimmed(const Skeleton& skeleton, const Clip& clip, double from, double to) {
  validate(clip, skeleton);
  if (std::isnan(from + to) || from < 0 || to < from)
    throw Error(ErrorCode::BadInput, "A trim must begin at 0 or later, and cannot end before it begins.");
  if (from > clip.duration() + kLeastStep) {
    throw Error(ErrorCode::BadInput, "The trim begins at {:.2f} s, and the clip lasts only {:.2f} s.", from,
                clip.duration());
  }
  const double end = std::min(to, clip.duration());
  Clip part{clip.name, clip.loops && from < kLeastStep && end > clip.duration() - kLeastStep, {}, {}};
  std::vector<JointPose> pose(skeleton.size());
  samplePose(skeleton, clip, from, pose);
  addKey(part, 0, pose);
  for (std::size_t k = 0; k < clip.times.size() && clip.times[k] <= end; ++k)
    addKey(part, clip.times[k] - from, clip.key(k));
  samplePose(skeleton, clip, end, pose);
  addKey(part, end - from, pose);
  return part;
}

Clip atSpeed(const Skeleton& skeleton, const Clip& clip, double factor) {
  validate(clip, skeleton);
  if (!std::isfinite(factor) || factor <= 0) throw Error(ErrorCode::BadInput, "A clip's speed must be more than 0.");
  Clip timed{clip.name, clip.loops, {}, {}};
  for (std::size_t k = 0; k < clip.times.size(); ++k) addKey(timed, clip.times[k] / factor, clip.key(k));
  validate(timed, skeleton);
  return timed;
}

Clip reversed(const Rig& rig, const Clip& clip) {
  Stage stage(rig);
  const Clip forward = stage.enter(clip);
  const Vec3 travel = stage.travelOf(forward);
  Clip back{clip.name, forward.loops, {}, {}};
  for (std::size_t k = forward.times.size(); k-- > 0;)
    addKey(back, forward.duration() - forward.times[k], forward.key(k));
  for (std::size_t k = 0; k < back.times.size() && back.loops; ++k)
    stage.stand(back.key(k), 0, stage.placeOf(back.key(k)) - travel);
  return stage.leave(std::move(back));
}

}  // namespace sinew
