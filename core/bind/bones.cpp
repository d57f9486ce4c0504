#include "bind/bones.h"

#include <algorithm>

#include "base/bounds.h"

namespace sinew {
namespace {

// Fractions of the mesh's height.
constexpr double kFloorLevel = 0.05;
constexpr double kLowestHips = 0.1;

/// `heights` are the joints', as fractions of the mesh's height.
bool isFloorRoot(const Skeleton& skeleton, const std::vector<double>& heights, int root) {
  if (skeleton.parents[root] != kNoJoint || heights[root] > kFloorLevel) return false;
  for (int foot = root + 1; foot < skeleton.size(); ++foot) {
    if (!isWithin(skeleton, foot, root)) continue;
    const double hips = heights[pathBelow(skeleton, root, foot).front()];
    if (hips >= kLowestHips && heights[foot] < hips / 2) return true;
  }
  return false;
}

}  // namespace

std::vector<Bone> deformingBones(const Body& body) {
  const Bounds bounds = boundsOf(toUpright(body.mesh.positions, body.frame));
  std::vector<double> heights;
  heights.reserve(body.skeleton.positions.size());
  for (const Vec3 position : body.skeleton.positions) {
    heights.push_back(bounds.size().y > 0 ? (body.frame.toUpright(position).y - bounds.low.y) / bounds.size().y : 1);
  }

  const std::vector<Segment> segments = bonesOf(body.skeleton);
  std::vector<Bone> bones;
  for (int j = 0; j < body.skeleton.size(); ++j) {
    if (!isFloorRoot(body.skeleton, heights, j)) bones.push_back({j, segments[j]});
  }
  return bones;
}

}  // namespace sinew
