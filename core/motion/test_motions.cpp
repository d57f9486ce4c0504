#include "motion/test_motions.h"

#include <algorithm>
#include <cmath>

#include "base/bounds.h"
#include "character/deformation.h"

namespace sinew {
namespace {

constexpr int kRings = 5;
constexpr int kKeysPerSecond = 20;

/// 0 for the trunk; for a limb's joint, how many steps it is from the trunk. A limb begins off the mirror plane.
std::vector<int> ringsOf(const Skeleton& skeleton) {
  const Bounds box = boundsOf(skeleton.positions);
  std::vector<int> rings(skeleton.size());
  for (int j = 0; j < skeleton.size(); ++j) {
    const int above = skeleton.parents[j] == kNoJoint ? 0 : rings[skeleton.parents[j]];
    const bool aside = std::abs(skeleton.positions[j].x - skeleton.positions[0].x) > 0.03 * box.longestSide();
    rings[j] = above > 0 || aside ? std::min(above + 1, kRings - 1) : 0;
  }
  return rings;
}

}  // namespace

ProceduralMotion rangeOfMotion(const Skeleton& upright) {
  const std::vector<int> rings = ringsOf(upright);
  const int steps = 3 * (std::ranges::max(rings) + 1);
  const auto trunkBend = std::min(degrees(18), degrees(110) / static_cast<double>(std::ranges::count(rings, 0)));
  const auto pose = [=](double phase, std::span<JointPose> out) {
    const int step = std::min(static_cast<int>(phase * steps), steps - 1);
    const double swing = std::sin(2 * kPi * smoothstep(0, 1, phase * steps - step));
    Vec3 axis;
    axis[step % 3] = 1;
    const int ring = step / 3;
    const Quat turn = axisAngle(axis, swing * (ring == 0 ? trunkBend : degrees(ring == kRings - 1 ? 30 : 55)));
    std::vector<Articulation> articulations(upright.size());
    for (int j = 0; j < upright.size(); ++j) {
      // The root and the hips would only swing the whole body about.
      const bool carriesAll =
          upright.parents[j] == kNoJoint || (ring == 0 && upright.parents[upright.parents[j]] == kNoJoint);
      if (rings[j] == ring && !carriesAll)
        articulations[j].rotation = upright.positions[j].x < upright.positions[0].x && ring > 0 ? mirrorX(turn) : turn;
    }
    compose(upright, articulations, out);
  };
  return {1.2 * steps, true, pose, kKeysPerSecond};
}

ProceduralMotion twistTest(const Skeleton& upright, const std::vector<int>& joints) {
  const std::vector<Segment> bones = bonesOf(upright);
  const auto pose = [=](double phase, std::span<JointPose> out) {
    std::vector<Articulation> articulations(upright.size());
    for (const int joint : joints) {
      const int parent = upright.parents[joint];
      const Segment& bone = bones[joint].from == bones[joint].to && parent != kNoJoint ? bones[parent] : bones[joint];
      if (bone.from != bone.to)
        articulations[joint].rotation =
            axisAngle(normalized(bone.to - bone.from), kTestTwist * during(0, 1, 0.35, phase));
    }
    compose(upright, articulations, out);
  };
  return {4, true, pose, kKeysPerSecond};
}

}  // namespace sinew
