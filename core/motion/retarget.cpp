#include "motion/retarget.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/limits.h"
#include "motion/joint_map.h"

namespace sinew {
namespace {

/// The rig as a mirror shows it, in which its left limbs are right ones.
UprightRig mirrored(UprightRig rig) {
  for (Vec3& position : rig.skeleton.positions) position = mirrorX(position);
  std::swap(rig.roles.arms[Left], rig.roles.arms[Right]);
  std::swap(rig.roles.legs[Left], rig.roles.legs[Right]);
  return rig;
}

Clip inUprightSpace(Clip clip, Frame frame, bool mirror) {
  for (auto& [rotation, offset] : clip.poses) {
    rotation = normalized(frame.toUpright(rotation));
    offset = frame.toUpright(offset);
    if (!mirror) continue;
    rotation = mirrorX(rotation);
    offset = mirrorX(offset);
  }
  return clip;
}

/// Raises or lowers a whole clip until its lowest ankle is as high as at rest. A source's rest pose cannot say where
/// its floor is: motion capture rests with its hips at the origin.
void standOnFloor(const UprightRig& rig, Clip& clip) {
  double lowest = std::numeric_limits<double>::infinity();
  double resting = lowest;
  for (const Limb& leg : rig.roles.legs) {
    resting = std::min(resting, rig.at(leg.end).y);
    for (std::size_t k = 0; k < clip.times.size(); ++k) lowest = std::min(lowest, rig.at(leg.end, clip.key(k)).y);
  }
  for (JointPose& pose : clip.poses) pose.offset.y += resting - lowest;
}

Clip transfer(const UprightRig& source, const Clip& played, const UprightRig& target,
              const std::vector<JointLink>& links) {
  const double scale = target.legLength() / source.legLength();
  Clip clip{played.name, played.loops, played.times,
            std::vector<JointPose>(played.times.size() * target.skeleton.size())};
  Turns turns(target.skeleton.size());
  for (std::size_t k = 0; k < clip.times.size(); ++k) {
    const std::span<const JointPose> pose = played.key(k);
    for (const JointLink& link : links) {
      turns[link.target] =
          slerp(pose[link.source].rotation, pose[link.nextSource].rotation, link.blend) * link.alignment;
    }
    strikePose(target, turns, source.hipsOffset(pose) * scale, clip.key(k));
  }
  standOnFloor(target, clip);
  return clip;
}

}  // namespace

std::vector<Clip> retarget(const Performer& source, std::span<const Clip> clips, const Performer& target,
                           const MotionOptions& options) {
  requireJoints(target.skeleton);
  validate(source.skeleton);
  std::size_t keys = 0;
  for (const Clip& clip : clips) {
    validate(clip, source.skeleton);
    keys += clip.times.size();
  }
  checkLimit(std::uint64_t{keys} * target.skeleton.size(), kLimits.jointPoses, "joint poses");

  const UprightRig to(target.skeleton, requireHumanoid(target.skeleton, target.frame, "The rig's skeleton"));
  const UprightRig asFiled(source.skeleton, requireHumanoid(source.skeleton, source.frame, "The motion's skeleton"));
  const UprightRig from = options.mirror ? mirrored(asFiled) : asFiled;
  const std::vector<JointLink> links = mapJoints(from, to);

  std::vector<Clip> results;
  for (const Clip& clip : clips) {
    const Clip played = inUprightSpace(clip, from.roles.frame, options.mirror);
    results.push_back(finishClip(to, transfer(from, played, to, links), options.inPlace));
  }
  return results;
}

}  // namespace sinew
