#include "rig/pose.h"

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
  for (int j = 0; j < skeleton.size(); ++j) {
    const auto& [rotation, shift] = articulations[j];
    const int parent = skeleton.parents[j];
    if (parent == kNoJoint) {
      out[j] = {rotation, shift};
      continue;
    }
    const Vec3 bone = skeleton.positions[j] - skeleton.positions[parent];
    out[j] = {out[parent].rotation * rotation, out[parent].offset + out[parent].rotation * (bone + shift) - bone};
  }
}

Vec3 skinPoint(const Skeleton& skeleton, std::span<const JointPose> pose, const Influences& influences, Vec3 point) {
  Vec3 sum;
  for (int slot = 0; slot < kMaxInfluences; ++slot) {
    const int j = influences.joints[slot];
    const Vec3 bind = skeleton.positions[j];
    sum += (pose[j].rotation * (point - bind) + bind + pose[j].offset) * influences.weights[slot];
  }
  return sum / kWeightSum;
}

Quat skinRotation(std::span<const JointPose> pose, const Influences& influences) {
  const Quat heaviest = pose[influences.joints[0]].rotation;
  Quat sum{0, 0, 0, 0};
  for (int slot = 0; slot < kMaxInfluences; ++slot) {
    const Quat q = inHemisphereOf(pose[influences.joints[slot]].rotation, heaviest);
    const double weight = influences.weights[slot];
    sum = {sum.x + q.x * weight, sum.y + q.y * weight, sum.z + q.z * weight, sum.w + q.w * weight};
  }
  return normalized(sum);
}

}  // namespace sinew
