#include "bind/bones.h"

namespace sinew {

std::vector<Bone> deformingBones(const Skeleton& skeleton, std::span<const JointUse> uses) {
  const std::vector<std::vector<int>> children = childrenOf(skeleton);
  std::vector<Bone> bones;
  for (int j = 0; j < skeleton.size(); ++j) {
    if (uses[j] != JointUse::Deforming) continue;
    Vec3 sum;
    int count = 0;
    for (const int child : children[j]) {
      if (uses[child] == JointUse::Control) continue;
      sum += skeleton.positions[child];
      ++count;
    }
    bones.push_back({j, {skeleton.positions[j], count == 0 ? skeleton.positions[j] : sum / count}});
  }
  return bones;
}

const Bone& nearestBone(std::span<const Bone> bones, Vec3 point) {
  const Bone* nearest = bones.data();
  double least = Bounds::kFar;
  for (const Bone& bone : bones) {
    const double squared = squaredDistance(closestPoint(bone.segment, point), point);
    if (squared >= least) continue;
    least = squared;
    nearest = &bone;
  }
  return *nearest;
}

}  // namespace sinew
