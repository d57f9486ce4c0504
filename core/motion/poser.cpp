#include "motion/poser.h"

namespace sinew {

void strikePose(const UprightRig& rig, const Turns& turns, Vec3 hipsOffset, std::span<JointPose> out) {
  const Skeleton& skeleton = rig.skeleton;
  std::vector<Quat> world(skeleton.size());
  std::vector<Articulation> articulations(skeleton.size());
  for (int j = 0; j < skeleton.size(); ++j) {
    const Quat inherited = skeleton.parents[j] == kNoJoint ? Quat{} : world[skeleton.parents[j]];
    world[j] = turns[j].value_or(inherited);
    articulations[j].rotation = normalized(conjugate(inherited) * world[j]);
  }
  compose(skeleton, articulations, out);
  const Vec3 correction = hipsOffset - rig.hipsOffset(out);
  for (JointPose& pose : out) pose.offset += correction;
}

Clip finishClip(const UprightRig& rig, Clip clip, bool inPlace) {
  const Vec3 start = rig.hipsOffset(clip.key(0));
  const Vec3 end = rig.hipsOffset(clip.key(clip.times.size() - 1));
  const double span = clip.duration() - clip.times.front();
  for (std::size_t k = 0; k < clip.times.size(); ++k) {
    const Vec3 steady = lerp(start, end, span > 0 ? (clip.times[k] - clip.times.front()) / span : 0);
    const Vec3 drift = inPlace ? Vec3{steady.x, 0, steady.z} : Vec3{};
    for (JointPose& pose : clip.key(k)) {
      pose = {rig.roles.frame.fromUpright(pose.rotation), rig.roles.frame.fromUpright(pose.offset - drift)};
    }
  }
  return clip;
}

}  // namespace sinew
