#include "rig/pose.h"

#include "rig/joint_motion.h"

namespace sinew {

void articulate(const Skeleton& skeleton, std::span<const JointPose> pose, std::span<Articulation> out) {
  for (int j = 0; j < skeleton.size(); ++j) {
    const int parent = skeleton.parents[j];
    if (parent == kNoJoint) {
      out[j] = {normalized(pose[j].rotation), pose[j].offset};
      continue;
    }
    const Quat undoParent = conjugate(normalized(pose[parent].rotation));
    const Vec3 bone = skeleton.positions[j] - skeleton.positions[parent];
    out[j] = {normalized(undoParent * pose[j].rotation),
              undoParent * (bone + pose[j].offset - pose[parent].offset) - bone};
  }
}

void compose(const Skeleton& skeleton, std::span<const Articulation> articulations, std::span<JointPose> out) {
  for (int j = 0; j < skeleton.size(); ++j) out[j] = composed(skeleton, j, articulations[j], out);
}

}  // namespace sinew
