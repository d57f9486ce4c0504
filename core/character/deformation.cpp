#include "character/deformation.h"

#include <algorithm>

#include "base/error.h"
#include "base/groups.h"

namespace sinew {
namespace {

constexpr int kLeastRingWeight = kWeightSum / 5;
constexpr std::size_t kMostKeys = 240;
/// A dense ring is measured at about this many of its vertices.
constexpr std::size_t kMostRingVertices = 512;

Groups<std::uint32_t> blendRings(const Body& body) {
  return {body.skeleton.parents.size(), [&](const auto& add) {
            for (std::uint32_t v = 0; v < body.weights.size(); ++v) {
              const auto& [joints, weights] = body.weights[v];
              const auto heavy =
                  std::span(joints).first(std::ranges::count_if(weights, [](int w) { return w >= kLeastRingWeight; }));
              for (const int joint : heavy) {
                if (std::ranges::contains(heavy, body.skeleton.parents[joint])) add(joint, v);
              }
            }
          }};
}

struct Ring {
  int joint = 0;
  std::span<const std::uint32_t> vertices;
  Segment parentBone;
  Segment bone;
};

/// A leaf's bone is taken to be its parent's again, straight on.
Ring ringOf(const Skeleton& skeleton, int joint, Segment bone, std::span<const std::uint32_t> vertices) {
  const Segment parentBone{skeleton.positions[skeleton.parents[joint]], bone.from};
  if (bone.to == bone.from) bone.to = lerp(parentBone.from, parentBone.to, 2);
  return {joint, vertices, parentBone, bone};
}

void lower(Squeeze& worst, const Body& body, const Ring& ring, std::span<const JointPose> pose, Blending blending) {
  const auto posed = [&](int joint, const Segment& bone) {
    const Affine rigid = skinTransform(body.skeleton, pose, rigidlyOn(joint), blending);
    return Segment{rigid(bone.from), rigid(bone.to)};
  };
  const Segment parentBone = posed(body.skeleton.parents[ring.joint], ring.parentBone);
  const Segment bone = posed(ring.joint, ring.bone);
  double atBind = 0;
  double now = 0;
  for (std::size_t i = 0; i < ring.vertices.size(); i += 1 + ring.vertices.size() / kMostRingVertices) {
    const Vec3 point = body.mesh.positions[ring.vertices[i]];
    const Affine transform = skinTransform(body.skeleton, pose, body.weights[ring.vertices[i]], blending);
    atBind += std::min(distance(ring.parentBone, point), distance(ring.bone, point));
    now += std::min(distance(parentBone, transform(point)), distance(bone, transform(point)));
    worst.determinant = std::min(worst.determinant, transform.determinant());
  }
  if (atBind > 0) worst.girth = std::min(worst.girth, now / atBind);
}

void lower(Squeezes& worst, const Body& body, const Ring& ring, std::span<const JointPose> pose) {
  lower(worst.linear, body, ring, pose, Blending::Linear);
  lower(worst.dualQuaternion, body, ring, pose, Blending::DualQuaternion);
}

std::vector<std::span<const JointPose>> sampledKeys(const Skeleton& skeleton, std::span<const Clip> clips) {
  std::size_t total = 0;
  for (const Clip& clip : clips) total += clip.times.size();
  std::vector<std::span<const JointPose>> keys;
  for (const Clip& clip : clips) {
    validate(clip, skeleton);
    for (std::size_t k = 0; k < clip.times.size(); k += (total + kMostKeys - 1) / kMostKeys)
      keys.push_back(clip.key(k));
  }
  return keys;
}

}  // namespace

std::vector<JointDeformation> measureDeformation(const Body& body, std::span<const Clip> clips) {
  const Skeleton& skeleton = body.skeleton;
  validate(skeleton);
  validate(body.weights, body.mesh.positions.size(), skeleton.size());
  const Groups<std::uint32_t> rings = blendRings(body);
  const std::vector<Segment> bones = bonesOf(skeleton);
  const std::vector<std::span<const JointPose>> keys = sampledKeys(skeleton, clips);
  std::vector<JointPose> twisted(skeleton.size());
  std::vector<JointDeformation> measured;
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    if (rings[joint].empty()) continue;
    const Ring ring = ringOf(skeleton, joint, bones[joint], rings[joint]);
    std::vector<Articulation> twist(skeleton.size());
    if (ring.bone.to != ring.bone.from)
      twist[joint].rotation = axisAngle(normalized(ring.bone.to - ring.bone.from), kTestTwist);
    compose(skeleton, twist, twisted);
    JointDeformation& deformation = measured.emplace_back(joint);
    lower(deformation.twisted, body, ring, twisted);
    for (const std::span<const JointPose> key : keys) lower(deformation.inClips, body, ring, key);
  }
  return measured;
}

std::vector<Vec3> posedVertices(const Body& body, std::span<const JointPose> pose, Blending blending) {
  requireSkin(body);
  if (std::ssize(pose) != body.skeleton.size())
    throw Error(ErrorCode::BadInput, "A pose does not have one entry for each joint.");
  std::vector<Vec3> posed(body.mesh.positions.size());
  for (std::size_t v = 0; v < posed.size(); ++v) {
    posed[v] = skinTransform(body.skeleton, pose, body.weights[v], blending)(body.mesh.positions[v]);
  }
  return posed;
}

}  // namespace sinew
