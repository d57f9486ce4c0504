#include "clips/joint_offset.h"

#include "clips/stage.h"
#include "edit/require_joint.h"

namespace sinew {

Clip withOffset(const Skeleton& skeleton, Clip clip, const JointOffset& offset) {
  validate(clip, skeleton);
  const int joint = offset.joint;
  requireJoint(skeleton, joint);
  const auto [start, end] = bonesOf(skeleton)[joint];
  const int parent = skeleton.parents[joint];
  const Vec3 bone = start == end && parent != kNoJoint ? start - skeleton.positions[parent] : end - start;
  const Quat turn = rotationAbout(offset.turn * degrees(1)) * rotationAbout(normalized(bone) * degrees(offset.twist));

  std::vector<Articulation> joints(skeleton.size());
  for (std::size_t k = 0; k < clip.times.size(); ++k) {
    articulate(skeleton, clip.key(k), joints);
    joints[joint] = {joints[joint].rotation * turn, joints[joint].shift + offset.move};
    compose(skeleton, joints, clip.key(k));
  }
  validate(clip, skeleton);
  return clip;
}

}  // namespace sinew
