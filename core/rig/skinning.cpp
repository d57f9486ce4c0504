#include "rig/skinning.h"

#include <cmath>

namespace sinew {
namespace {

/// Where a joint's motion takes the origin.
Vec3 shiftOf(const Skeleton& skeleton, std::span<const JointPose> pose, int joint) {
  const Vec3 bind = skeleton.positions[joint];
  return bind + pose[joint].offset - pose[joint].rotation * bind;
}

/// In the hemisphere of the heaviest joint's, so that the blend takes the shorter way round.
Quat alignedRotation(std::span<const JointPose> pose, const Influences& influences, int slot) {
  return inHemisphereOf(pose[influences.joints[slot]].rotation, pose[influences.joints[0]].rotation);
}

Affine blendLinearly(const Skeleton& skeleton, std::span<const JointPose> pose, const Influences& influences) {
  Affine sum;
  for (int slot = 0; slot < kMaxInfluences && influences.weights[slot] > 0; ++slot) {
    const int joint = influences.joints[slot];
    const double weight = static_cast<double>(influences.weights[slot]) / kWeightSum;
    sum.add(affineOf(pose[joint].rotation, shiftOf(skeleton, pose, joint)), weight);
  }
  return sum;
}

Affine blendDualQuaternions(const Skeleton& skeleton, std::span<const JointPose> pose, const Influences& influences) {
  Quat real{0, 0, 0, 0};
  Quat twiceDual{0, 0, 0, 0};
  for (int slot = 0; slot < kMaxInfluences; ++slot) {
    const Quat rotation = alignedRotation(pose, influences, slot);
    const Vec3 shift = shiftOf(skeleton, pose, influences.joints[slot]);
    real = real + rotation * influences.weights[slot];
    twiceDual = twiceDual + Quat{shift.x, shift.y, shift.z, 0} * rotation * influences.weights[slot];
  }
  return affineOf(normalized(real), (twiceDual * conjugate(real)).imaginary() / dot(real, real));
}

}  // namespace

Affine skinTransform(const Skeleton& skeleton, std::span<const JointPose> pose, const Influences& influences,
                     Blending blending) {
  return blending == Blending::Linear ? blendLinearly(skeleton, pose, influences)
                                      : blendDualQuaternions(skeleton, pose, influences);
}

Quat skinRotation(std::span<const JointPose> pose, const Influences& influences) {
  Quat sum{0, 0, 0, 0};
  for (int slot = 0; slot < kMaxInfluences; ++slot)
    sum = sum + alignedRotation(pose, influences, slot) * influences.weights[slot];
  return normalized(sum);
}

}  // namespace sinew
