#include "rig/articulated_clip.h"

namespace sinew {

Clip articulatedAt(const Skeleton& skeleton, const Clip& clip, const std::vector<double>& times) {
  requireJoints(skeleton);
  validate(clip, skeleton);
  Clip out{clip.name, clip.loops, times, std::vector<JointPose>(times.size() * skeleton.size())};
  std::vector<JointPose> pose(skeleton.size());
  std::vector<Articulation> articulations(skeleton.size());
  for (std::size_t k = 0; k < times.size(); ++k) {
    samplePose(skeleton, clip, times[k], pose);
    articulate(skeleton, pose, articulations);
    for (int j = 0; j < skeleton.size(); ++j) {
      const Quat before = k == 0 ? Quat{} : out.key(k - 1)[j].rotation;
      out.key(k)[j] = {inHemisphereOf(articulations[j].rotation, before), articulations[j].shift};
    }
  }
  return out;
}

Clip composedClip(const Skeleton& skeleton, Clip articulated) {
  requireJoints(skeleton);
  for (JointPose& pose : articulated.poses) pose.rotation = normalized(pose.rotation);
  validate(articulated, skeleton);
  std::vector<Articulation> articulations(skeleton.size());
  for (std::size_t k = 0; k < articulated.times.size(); ++k) {
    const std::span<JointPose> key = articulated.key(k);
    for (int j = 0; j < skeleton.size(); ++j) articulations[j] = {key[j].rotation, key[j].offset};
    compose(skeleton, articulations, key);
  }
  return articulated;
}

}  // namespace sinew
