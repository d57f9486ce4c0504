#include "import/scene.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/limits.h"
#include "base/scalar.h"

namespace sinew {
namespace {

/// Seconds. Keys closer than this are one key that two channels rounded differently.
constexpr double kSameTime = 1e-4;
/// Seconds. A step becomes a ramp this short.
constexpr double kStepRamp = 1e-3;
/// Keys a second at which a cubic curve is turned into straight pieces.
constexpr double kCubicRate = 30;
/// Radians. A clip loops if every joint ends this near to how it began.
constexpr double kLoopTolerance = 0.02;

/// Files hold quaternions that are not of unit length, and some that are zero.
Quat asRotation(Quat q) { return dot(q, q) == 0 ? Quat{} : normalized(q); }

std::vector<Affine> inModelSpace(const std::vector<SceneNode>& nodes, bool atBind) {
  std::vector<Affine> world;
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
Quat rotationOf(Affine map) {
  if (map.determinant() == 0) return {};
  const Vec3 scale = scaleOf(map);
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

/// A translation or a scale is the imaginary part.
Quat rowOf(const Channel& channel, std::size_t row) {
  const std::size_t width = channel.path == "rotation" ? 4 : 3;
  if (width * (row + 1) > channel.values.size()) {
    throw Error(ErrorCode::BadInput, "An animation does not have a value for each of its keys.");
  }
  const float* at = &channel.values[width * row];
  return {at[0], at[1], at[2], width == 4 ? at[3] : 0};
}

Quat valueAt(const Channel& channel, double time) {
  const auto& times = channel.times;
  const std::size_t key = std::upper_bound(times.begin() + 1, times.end(), time) - times.begin() - 1;
  const std::size_t next = std::min(key + 1, times.size() - 1);
  const double span = double{times[next]} - times[key];
  const double t = span > 0 && channel.interpolation != "STEP" ? std::max(0.0, (time - times[key]) / span) : 0;
  if (channel.interpolation == "CUBICSPLINE") {
    const double eased = smoothstep(0, 1, t);
    return rowOf(channel, 3 * key + 1) * (1 - eased) + rowOf(channel, 3 * next + 1) * eased +
           (rowOf(channel, 3 * key + 2) * (1 - t) + rowOf(channel, 3 * next) * -t) * (span * t * (1 - t));
  }
  const Quat from = rowOf(channel, key);
  const Quat to = rowOf(channel, next);
  return channel.path == "rotation" ? slerp(asRotation(from), asRotation(to), t) : from + (to + from * -1) * t;
}

/// The times between which straight interpolation reproduces every channel.
std::vector<double> keyTimesOf(const Animation& animation) {
  std::vector<double> all;
  for (const Channel& channel : animation.channels) {
    all.insert(all.end(), channel.times.begin(), channel.times.end());
    for (std::size_t key = 1; key < channel.times.size() && channel.interpolation != "LINEAR"; ++key) {
      const double time = channel.times[key];
      const double span = time - channel.times[key - 1];
      if (channel.interpolation == "STEP") {
        if (rowOf(channel, key) != rowOf(channel, key - 1)) all.push_back(time - std::min(span, kStepRamp));
        continue;
      }
      const double pieces = std::min(std::round(span * kCubicRate), 10 * kCubicRate);
      for (int piece = 1; piece < pieces; ++piece) all.push_back(time - span * piece / pieces);
    }
  }
  std::erase_if(all, [](double time) { return !(time >= 0); });
  std::ranges::sort(all);
  std::vector<double> times;
  for (const double time : all) {
    if (times.empty() || time >= times.back() + kSameTime) times.push_back(time);
  }
  return times;
}

/// Fills in the poses at the clip's times, and tells whether any joint was scaled.
bool sample(const Scene& scene, std::span<const Affine> bind, const Animation& animation, Clip& clip) {
  std::vector<SceneNode> nodes = scene.nodes;
  bool scales = false;
  clip.poses.reserve(clip.times.size() * scene.joints.size());
  for (const double time : clip.times) {
    for (const Channel& channel : animation.channels) {
      SceneNode& node = nodes[channel.node];
      const Quat value = valueAt(channel, time);
      if (channel.path == "rotation") node.rotation = value;
      if (channel.path == "scale") node.scale = value.imaginary();
      if (channel.path == "translation") node.translation = value.imaginary();
    }
    const std::vector<Affine> world = inModelSpace(nodes, false);
    for (const int j : scene.joints) {
      clip.poses.push_back({rotationOf(world[j]) * conjugate(rotationOf(bind[j])), world[j].shift - bind[j].shift});
      scales = scales || distance(scaleOf(world[j]), scaleOf(bind[j])) > 0.02 * length(scaleOf(bind[j]));
    }
  }
  const auto alike = [](JointPose a, JointPose b) {
    return angleOf(conjugate(a.rotation) * b.rotation) < kLoopTolerance;
  };
  clip.loops = clip.times.size() > 1 && std::ranges::equal(clip.key(0), clip.key(clip.times.size() - 1), alike);
  return scales;
}

}  // namespace

ImportedScene importScene(Scene scene) {
  ImportedScene imported;
  Body& body = imported.character.body;
  std::vector<Clip>& clips = imported.character.clips;
  std::uint64_t jointPoses = 0;
  for (const Animation& animation : scene.animations) {
    clips.push_back({animation.name, false, keyTimesOf(animation), {}});
    jointPoses += std::uint64_t{scene.joints.size()} * clips.back().times.size();
  }
  checkLimit(jointPoses, kLimits.jointPoses, "joint poses");

  const std::vector<Affine> bind = inModelSpace(scene.nodes, true);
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
