#include "dyna/tissue.h"

#include <algorithm>
#include <cmath>

#include "anatomy/tetrapod.h"
#include "base/scalar.h"
#include "dyna/anchors.h"
#include "dyna/spring.h"
#include "rig/skinning.h"

namespace sinew {
namespace {

/// Long enough for the bounciest chest to forget that it began at rest.
constexpr int kLeadInTicks = 3 * kTicksPerSecond;

/// Leaves out a limb that merely lies near, by keeping to the region of the body that carries the anchor.
TissueMotion reachOf(const Body& body, const Anchor& anchor, int carrierJoint) {
  const auto tetrapod = tetrapodOf(body.skeleton, body.anatomy);
  const std::vector<bool> ownJoints =
      tetrapod ? jointsOf(regionOf(carrierJoint, body.skeleton, *tetrapod), body.skeleton, *tetrapod)
               : std::vector<bool>(body.skeleton.size(), true);
  TissueMotion motion;
  motion.ticksPerSecond = kTicksPerSecond;
  for (std::uint32_t v = 0; v < body.weights.size(); ++v) {
    const double d = distance(body.mesh.positions[v], anchor.position);
    if (d >= anchor.radius) continue;
    const double belonging = smoothstep(0.5, 0.8, shareOf(body.weights[v], ownJoints));
    if (belonging == 0) continue;
    motion.vertices.push_back(v);
    motion.shares.push_back(
        static_cast<float>(belonging * std::pow(smoothstep(0, 1, 1 - d / anchor.radius), anchor.falloff / kQ8)));
  }
  return motion;
}

/// The pose at any time, with a looping clip repeated before and after, each lap starting where the last ended.
void poseAtTick(const Skeleton& skeleton, const Clip& clip, int tick, std::span<JointPose> out) {
  const double seconds = static_cast<double>(tick) / kTicksPerSecond;
  const double laps = clip.loops && clip.duration() > 0 ? std::floor(seconds / clip.duration()) : 0;
  samplePose(skeleton, clip, seconds - laps * clip.duration(), out);
  for (JointPose& pose : out) pose.offset += travelOf(clip) * laps;
}

/// An anchor as it rides on the skin.
struct Rider {
  Influences carrier;
  Spring spring;
  Vec3 position;
  Vec3 velocity;
};

}  // namespace

bool reachesSkin(const Body& body, const Anchor& anchor) {
  requireSkin(body);
  validate({&anchor, 1});
  return !reachOf(body, anchor, carrierOf(body, anchor.position).joints[0]).vertices.empty();
}

std::vector<TissueMotion> simulateTissue(const Body& body, std::span<const Anchor> anchors, const Clip& clip) {
  if (anchors.empty()) return {};
  requireSkin(body);
  validate(anchors);
  validate(clip, body.skeleton);
  std::vector<TissueMotion> motions;
  std::vector<Rider> riders(anchors.size());
  for (std::size_t a = 0; a < anchors.size(); ++a) {
    riders[a].carrier = carrierOf(body, anchors[a].position);
    motions.push_back(reachOf(body, anchors[a], riders[a].carrier.joints[0]));
  }

  const int firstTick = clip.loops ? -kLeadInTicks : 0;
  const int lastTick = static_cast<int>(clip.duration() * kTicksPerSecond) + 1;
  std::vector<JointPose> pose(body.skeleton.size());
  for (int tick = firstTick; tick <= lastTick; ++tick) {
    poseAtTick(body.skeleton, clip, tick, pose);
    for (std::size_t a = 0; a < anchors.size(); ++a) {
      Rider& rider = riders[a];
      const Vec3 position = skinPoint(body.skeleton, pose, rider.carrier, anchors[a].position);
      const Vec3 velocity = position - rider.position;
      // An acceleration needs three positions.
      if (tick >= firstTick + 2) {
        rider.spring.advance(anchors[a], conjugate(skinRotation(pose, rider.carrier)) * (velocity - rider.velocity));
      }
      rider.position = position;
      rider.velocity = velocity;
      if (tick >= 0) motions[a].offsets.push_back(rider.spring.offset);
    }
  }
  return motions;
}

}  // namespace sinew
