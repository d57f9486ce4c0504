#include "fit/candidate.h"

#include <algorithm>
#include <cmath>

#include "base/scalar.h"

namespace sinew {
namespace {

constexpr std::size_t kSkinSamples = 1500;
constexpr double kGuessedConfidence = 0.3;

/// Less the root's, which runs through the air. A leaf is given half of its parent's bone again.
std::vector<Segment> fleshedBones(const Skeleton& skeleton) {
  std::vector<Segment> bones;
  const std::vector<std::vector<int>> children = childrenOf(skeleton);
  for (int j = 1; j < skeleton.size(); ++j) {
    const Segment bone{skeleton.positions[skeleton.parents[j]], skeleton.positions[j]};
    if (skeleton.parents[j] != 0) bones.push_back({bone.from, lerp(bone.from, bone.to, children[j].empty() ? 1.5 : 1)});
  }
  return bones;
}

}  // namespace

double misfitOf(const Figure& figure, const Skeleton& skeleton) {
  const std::vector<Segment> bones = fleshedBones(skeleton);
  if (bones.empty()) return 1;
  double sampled = 0;
  double unexplained = 0;
  std::vector<Vec3> skin;
  for (const SolidCell& cell : figure.cells) {
    if (cell.depth < figure.cellSize()) skin.push_back(cell.centre);
  }
  for (std::size_t i = 0; i < skin.size(); i += 1 + skin.size() / kSkinSamples) {
    double least = Bounds::kFar;
    for (const Segment& bone : bones) {
      const Vec3 foot = closestPoint(bone, skin[i]);
      if (distance(foot, skin[i]) < least * figure.size())
        least = std::min(least, distance(foot, skin[i]) / (figure.depthAt(foot) + 0.02 * figure.size()));
    }
    ++sampled;
    unexplained += smoothstep(1.5, 3, least);
  }

  double all = 0;
  double inAir = 0;
  for (int j = 1; j < skeleton.size(); ++j) {
    const Segment bone{skeleton.positions[skeleton.parents[j]], skeleton.positions[j]};
    if (skeleton.parents[j] == 0) continue;
    all += distance(bone.from, bone.to);
    inAir += figure.volume.airAlong(bone);
  }
  return unexplained / sampled + (all > 0 ? inAir / all : 0);
}

Vec3 centredAcross(const Figure& figure, Vec3 point, Vec3 axis, double reach) {
  const Vec3 along = normalized(axis);
  const Vec3 first = normalized(cross(along, std::abs(along.x) < 0.7 ? kUnitX : kUnitY));
  const Vec3 second = cross(along, first);
  const int steps = 1 + static_cast<int>(std::min(reach / figure.cellSize(), 11.0));
  CoreAverage core;
  for (int u = -steps; u <= steps; ++u) {
    for (int v = -steps; v <= steps; ++v) {
      const Vec3 at = point + (first * u + second * v) * (reach / steps);
      if (const double depth = figure.depthAt(at); depth > 0 && u * u + v * v <= steps * steps)
        core.add({0, at, depth});
    }
  }
  return core.centreOr(point);
}

std::vector<double> confidenceIn(const Figure& figure, const Candidate& candidate) {
  const Skeleton& skeleton = candidate.rig.skeleton;
  std::vector<double> confidence(skeleton.size(), 1);
  for (int j = 1; j < skeleton.size(); ++j) {
    const Vec3 at = skeleton.positions[j];
    const double depth = figure.depthAt(at);
    const double reach = depth + 2 * figure.cellSize();
    // A limb's first joint is rightly off the middle of the trunk that it is in, so only its own bone is looked across.
    const auto child = std::ranges::find(skeleton.parents, j);
    const Vec3 axis = child != skeleton.parents.end() ? skeleton.positions[child - skeleton.parents.begin()] - at
                                                      : at - skeleton.positions[skeleton.parents[j]];
    const Vec3 middle = centredAcross(figure, at, axis, reach);
    // The grid is too coarse to say more of a finger or a tip than that there is flesh about.
    const bool fine = length(axis) < 4 * figure.cellSize() || child == skeleton.parents.end();
    const bool inFlesh = depth > 0 || (fine && middle != at);
    confidence[j] = (inFlesh ? 1 : 0.25) * (fine ? 1 : 1 - 0.8 * smoothstep(0.25, 1, distance(middle, at) / reach));
  }
  for (const int joint : candidate.guessed) confidence[joint] *= kGuessedConfidence;
  return confidence;
}

void symmetrise(std::span<Vec3> left, std::span<Vec3> right, double mirror, double tolerance) {
  const auto mirrored = [&](Vec3 p) { return Vec3{2 * mirror - p.x, p.y, p.z}; };
  const auto near = [&](Vec3 a, Vec3 b) { return distance(a, mirrored(b)) <= tolerance; };
  if (!std::ranges::equal(left, right, near)) return;
  for (std::size_t i = 0; i < left.size(); ++i) {
    left[i] = midpoint(left[i], mirrored(right[i]));
    right[i] = mirrored(left[i]);
  }
}

}  // namespace sinew
