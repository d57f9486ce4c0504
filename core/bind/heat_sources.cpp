#include "bind/heat_sources.h"

#include <algorithm>
#include <utility>

#include "base/parallel.h"
#include "base/scalar.h"

namespace sinew {
namespace {

/// A second joint shares a node if it is no more than this many times as far.
constexpr double kRivalRatio = 1.005;
/// Air on the way to a bone counts this many times over, but adds at most this share of the straight distance:
/// the line to the bone of a wing or a cape is mostly air.
constexpr double kAirCost = 2;
constexpr double kMostForAir = 0.5;
/// A limb more slender than this leaves the skin behind its first joint to the trunk.
constexpr double kStubby = 0.8;

/// The straight distance, lengthened for a bone that the skin does not face away from, and behind a limb's start.
double seemingDistance(const DrawnBone& bone, Vec3 point, Vec3 normal) {
  const double along = closestFraction(bone.segment, point);
  const Vec3 outward = point - lerp(bone.segment.from, bone.segment.to, along);
  const double straight = length(outward);
  if (straight == 0) return 0;
  // 0 where the skin faces straight away from the bone, 1 where it is edge on, and 2 where it faces it.
  const double turn = 1 - dot(normal, outward) / straight;
  double seeming = straight * (1 + 0.55 * turn + 0.35 * square(turn) + 0.8 * smoothstep(1, 1.3, turn));
  if (along == 0 && bone.slenderness > kStubby) {
    const double behind = -dot(outward, normalized(bone.segment.to - bone.segment.from)) / straight;
    seeming *= 1 + (bone.slenderness - kStubby) * behind;
  }
  return seeming;
}

/// `floors` is room for a number a bone.
HeatSource sourceFor(const Skin& skin, std::span<const DrawnBone> bones, std::size_t node,
                     std::vector<double>& floors) {
  const Vec3 point = skin.proxy.mesh.positions[node];
  double least = Bounds::kFar;
  for (std::size_t b = 0; b < bones.size(); ++b) {
    const double hopeless = least * (1 + kMostForAir) * kRivalRatio;
    const bool near = squaredDistance(closestPoint(bones[b].segment, point), point) <= square(hopeless);
    floors[b] = near ? seemingDistance(bones[b], point, skin.proxy.normals[node]) : Bounds::kFar;
    least = std::min(least, floors[b]);
  }

  // Air is costly to measure and only ever adds, so bones are tried from the nearest without it.
  HeatSource best{.distance = Bounds::kFar};
  double rivalDistance = Bounds::kFar;
  for (auto next = std::ranges::min_element(floors); *next < std::min(best.distance * kRivalRatio, rivalDistance);
       next = std::ranges::min_element(floors)) {
    const Bone& bone = bones[next - floors.begin()];
    const Vec3 foot = closestPoint(bone.segment, point);
    const double air = skin.volume.airAlong({point, foot});
    const double far =
        std::exchange(*next, Bounds::kFar) + std::min(kAirCost * air, kMostForAir * distance(point, foot));
    if (far < best.distance) {
      if (bone.joint != best.joint) rivalDistance = best.distance;
      best = {bone.joint, bone.joint == best.joint ? best.rival : best.joint, 0, far, air > 0};
    } else if (far < rivalDistance && bone.joint != best.joint) {
      best.rival = bone.joint;
      rivalDistance = far;
    }
  }
  if (best.distance > 0) best.rivalShare = smoothstep(kRivalRatio, 1, rivalDistance / best.distance) / 2;
  if (best.rivalShare == 0) best.rival = best.joint;
  return best;
}

}  // namespace

const std::vector<HeatSource>& HeatSources::update(const Skin& skin, const std::vector<DrawnBone>& bones, int threads) {
  // Taken out first, so that a failure half-way leaves nothing to trust.
  const std::vector<DrawnBone> before = std::exchange(bones_, {});
  std::vector<DrawnBone> changed;
  for (const DrawnBone& bone : before) {
    if (!std::ranges::contains(bones, bone)) changed.push_back(bone);
  }
  for (const DrawnBone& bone : bones) {
    if (!std::ranges::contains(before, bone)) changed.push_back(bone);
  }
  const bool afresh = before.empty();
  sources_.resize(skin.proxy.areas.size());
  parallelRanges(sources_.size(), threads, [&](std::size_t begin, std::size_t end) {
    std::vector<double> floors(bones.size());
    for (std::size_t node = begin; node < end; ++node) {
      const auto matters = [&](const DrawnBone& bone) {
        return seemingDistance(bone, skin.proxy.mesh.positions[node], skin.proxy.normals[node]) <=
               sources_[node].distance * kRivalRatio;
      };
      if (afresh || std::ranges::any_of(changed, matters)) sources_[node] = sourceFor(skin, bones, node, floors);
    }
  });
  bones_ = bones;
  return sources_;
}

}  // namespace sinew
