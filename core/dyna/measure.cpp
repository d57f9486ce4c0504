#include "dyna/measure.h"

#include <algorithm>
#include <cmath>

#include "base/bounds.h"
#include "base/scalar.h"
#include "dyna/spring.h"
#include "dyna/tissue.h"

namespace sinew {
namespace {

/// From the times at which it passes its rest, with no clamp or mask in the way.
double ringingOf(Anchor anchor) {
  constexpr int kSeconds = 2;
  anchor.axisMask = 7;
  anchor.maxDisplacement = 1e9;
  Spring spring;
  spring.advance(anchor, kUnitY);
  std::vector<double> crossings;
  for (int tick = 0; tick < kSeconds * kTicksPerSecond; ++tick) {
    const double before = spring.offset.y;
    spring.advance(anchor, {});
    if (before * spring.offset.y < 0) crossings.push_back(tick + before / (before - spring.offset.y));
  }
  return crossings.size() < 2 ? 0
                              : kTicksPerSecond * static_cast<double>(crossings.size() - 1) /
                                    (2 * (crossings.back() - crossings.front()));
}

/// Up and down twice a second, by a fiftieth of the body's size.
Clip bounceOf(const Body& body) {
  const Vec3 rise = direction(body.anatomy.upright.up) * (0.01 * boundsOf(body.mesh.positions).longestSide());
  Clip clip{"bounce", true, {}, {}};
  for (int key = 0; key <= kTicksPerSecond; ++key) {
    clip.times.push_back(static_cast<double>(key) / kTicksPerSecond);
    clip.poses.insert(clip.poses.end(), body.skeleton.size(), {{}, rise * std::sin(4 * kPi * clip.times.back())});
  }
  return clip;
}

std::optional<double> correlationOf(const std::vector<Vec3>& a, const std::vector<Vec3>& b) {
  Vec3 meanA;
  Vec3 meanB;
  for (std::size_t i = 0; i < a.size(); ++i) {
    meanA += a[i] / static_cast<double>(a.size());
    meanB += b[i] / static_cast<double>(a.size());
  }
  double shared = 0;
  double ownA = 0;
  double ownB = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    shared += dot(a[i] - meanA, b[i] - meanB);
    ownA += squaredDistance(a[i], meanA);
    ownB += squaredDistance(b[i], meanB);
  }
  return ownA * ownB > 0 ? std::optional(shared / std::sqrt(ownA * ownB)) : std::nullopt;
}

}  // namespace

TissueResponse measureTissue(const Body& body, std::span<const Anchor> anchors, std::span<const Clip> clips) {
  if (anchors.empty()) return {};
  requireSkin(body);
  const Clip bounce = bounceOf(body);
  TissueResponse response{std::vector<AnchorResponse>(anchors.size()), std::nullopt};
  std::vector<std::vector<Vec3>> offsets(anchors.size());
  for (const Clip& clip : clips.empty() ? std::span(&bounce, 1) : clips) {
    const std::vector<TissueMotion> motions = simulateTissue(body, anchors, clip);
    for (std::size_t a = 0; a < anchors.size(); ++a) {
      const TissueMotion& motion = motions[a];
      AnchorResponse& measured = response.anchors[a];
      offsets[a].insert(offsets[a].end(), motion.offsets.begin(), motion.offsets.end());
      measured.frequency = ringingOf(anchors[a]);
      for (const Vec3 offset : motion.offsets) measured.travel = std::max(measured.travel, length(offset));
      for (std::size_t i = 0; i < motion.vertices.size(); ++i) {
        const bool outside = distance(body.mesh.positions[motion.vertices[i]], anchors[a].position) > anchors[a].radius;
        if (outside) measured.torsoMovement = std::max(measured.torsoMovement, motion.shares[i] * measured.travel);
      }
    }
  }
  const auto left = std::ranges::find(anchors, -1, &Anchor::side);
  const auto right = std::ranges::find(anchors, 1, &Anchor::side);
  if (left != anchors.end() && right != anchors.end())
    response.coherence = correlationOf(offsets[left - anchors.begin()], offsets[right - anchors.begin()]);
  return response;
}

}  // namespace sinew
