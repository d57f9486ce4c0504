#include "import/scene.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/bounds.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "base/scalar.h"
#include "import/keyframes.h"

namespace sinew {
namespace {

/// Radians. A clip loops if every joint ends this near to how it began.
constexpr double kLoopTolerance = 0.02;
/// A clip of more joint poses than this is long: 56 MB of them, or four minutes of a person at 120 frames a second.
constexpr std::uint64_t kLongClip = 1'000'000;

std::vector<Affine> inModelSpace(const std::vector<SceneNode>& nodes, bool atBind) {
  std::vector<Affine> world;
  world.reserve(nodes.size());
  for (const auto& [parent, translation, rotation, scale, bindMatrix] : nodes) {
    const Affine local = affineOf(asRotation(rotation), translation, scale);
    if (atBind && !bindMatrix.empty())
      world.push_back(affineAt(bindMatrix.data()));
    else
      world.push_back(parent < 0 ? local : world[parent] * local);
  }
  return world;
}

/// A mirroring counts as a negative scale along X.
Vec3 scaleOf(const Affine& m) {
  return {std::copysign(length(m.columns[0]), m.determinant()), length(m.columns[1]), length(m.columns[2])};
}

/// By Shepperd's method. A map that flattens space has no rotation.
Quat rotationOf(Affine map, Vec3 scale) {
  if (map.determinant() == 0) return {};
  auto& m = map.columns;
  for (int axis = 0; axis < 3; ++axis) m[axis] = m[axis] / scale[axis];
  const Vec3 skew{m[1].z - m[2].y, m[2].x - m[0].z, m[0].y - m[1].x};
  const double trace = m[0].x + m[1].y + m[2].z;
  if (trace > 0) return normalized(Quat{skew.x, skew.y, skew.z, 1 + trace});
  const int i = m[0].x > m[1].y && m[0].x > m[2].z ? 0 : (m[1].y > m[2].z ? 1 : 2);
  Vec3 v = m[i] + Vec3{m[0][i], m[1][i], m[2][i]};
  v[i] += 1 - trace;
  return normalized(Quat{v.x, v.y, v.z, skew[i]});
}

Quat rotationOf(const Affine& map) { return rotationOf(map, scaleOf(map)); }

/// Fills in the poses at the clip's times, and tells whether any joint was scaled.
bool sample(const Scene& scene, std::span<const Affine> bind, const Animation& animation, Clip& clip) {
  std::vector<SceneNode> nodes = scene.nodes;
  std::vector<ChannelCursor> cursors(animation.channels.begin(), animation.channels.end());
  std::vector<std::pair<Quat, Vec3>> unturnAndScale;
  unturnAndScale.reserve(scene.joints.size());
  for (const int j : scene.joints) unturnAndScale.emplace_back(conjugate(rotationOf(bind[j])), scaleOf(bind[j]));
  bool scales = false;
  clip.poses.reserve(clip.times.size() * scene.joints.size());
  serialFor(clip.times.size(), [&](std::size_t key) {
    for (ChannelCursor& cursor : cursors) cursor.poseAt(clip.times[key], nodes);
    const std::vector<Affine> world = inModelSpace(nodes, false);
    for (std::size_t i = 0; const int j : scene.joints) {
      const auto [unturn, bound] = unturnAndScale[i++];
      const Vec3 scale = scaleOf(world[j]);
      clip.poses.push_back({rotationOf(world[j], scale) * unturn, world[j].shift - bind[j].shift});
      scales = scales || squaredDistance(scale, bound) > square(0.02) * dot(bound, bound);
    }
  });
  const auto alike = [](JointPose a, JointPose b) {
    return angleOf(conjugate(a.rotation) * b.rotation) < kLoopTolerance;
  };
  clip.loops = clip.times.size() > 1 && std::ranges::equal(clip.key(0), clip.key(clip.times.size() - 1), alike);
  return scales;
}

/// The skeleton's longest side, if no node were scaled.
double sizeInNodeUnits(const Scene& scene) {
  std::vector<SceneNode> nodes = scene.nodes;
  for (SceneNode& node : nodes) node.scale = {1, 1, 1};
  const std::vector<Affine> world = inModelSpace(nodes, false);
  Bounds box;
  for (const int j : scene.joints) box.include(world[j].shift);
  return box.longestSide();
}

}  // namespace

ImportedScene importScene(Scene scene) {
  ImportedScene imported;
  Body& body = imported.character.body;
  std::vector<Clip>& clips = imported.character.clips;
  const std::vector<Affine> bind = inModelSpace(scene.nodes, true);
  std::uint64_t jointPoses = 0;
  for (const Animation& animation : scene.animations) {
    clips.push_back({animation.name, false, keyTimesOf(animation), {}});
    std::vector<double>& times = clips.back().times;
    if (const std::size_t keys = times.size();
        scene.thinKeys && std::uint64_t{scene.joints.size()} * keys > kLongClip) {
      times = thinned(animation, times, 0.002 * sizeInNodeUnits(scene));
      imported.thinnedKeys += static_cast<int>(keys - times.size());
    }
    jointPoses += std::uint64_t{scene.joints.size()} * times.size();
  }
  checkLimit(jointPoses, kLimits.jointPoses, "joint poses");

  std::vector<int> carriers(scene.nodes.size(), -1);
  const auto carrierAbove = [&](std::size_t n) {
    return scene.nodes[n].parent < 0 ? -1 : carriers[scene.nodes[n].parent];
  };
  for (std::size_t j = 0; j < scene.joints.size(); ++j) carriers[scene.joints[j]] = static_cast<int>(j);
  for (std::size_t n = 0; n < carriers.size(); ++n) carriers[n] = carriers[n] < 0 ? carrierAbove(n) : carriers[n];
  for (const int node : scene.joints) {
    body.skeleton.parents.push_back(carrierAbove(node));
    body.skeleton.positions.push_back(bind[node].shift);
    imported.character.labels.axes.push_back(rotationOf(bind[node]));
  }

  std::size_t vertices = 0;
  for (const Primitive& primitive : scene.primitives) vertices += primitive.part.vertexCount;
  body.mesh.positions.reserve(vertices);
  for (Primitive& primitive : scene.primitives)
    addInDefaultPose(imported.character, std::move(primitive), bind, carriers);
  for (std::size_t i = 0; i < clips.size(); ++i)
    imported.scalingClips += sample(scene, bind, scene.animations[i], clips[i]) ? 1 : 0;
  std::erase_if(clips, [](const Clip& clip) { return clip.poses.empty(); });
  return imported;
}

}  // namespace sinew
