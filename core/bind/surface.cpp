#include "bind/surface.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/parallel.h"
#include "bind/diffusion.h"
#include "bind/girth.h"

namespace sinew {
namespace {

constexpr double kGain = 12;
/// Of the body's size. A bone whose middle is farther than this from the mirror plane is a limb's.
constexpr double kOffTheMidline = 0.02;
/// A limb's skin lies within this many times its bone's median girth. Beyond that is the trunk's.
constexpr double kLimbReach = 2;
constexpr double kTieRatio = 1.0001;

/// For each bone, how far away skin may be and still count it as nearest.
std::vector<double> reachesOf(const Skin& skin, Frame frame, std::span<const Bone> bones) {
  std::vector<double> reaches = girthsOf(skin.proxy, bones, 0.5);
  for (std::size_t b = 0; b < bones.size(); ++b) {
    const Vec3 middle = midpoint(bones[b].segment.from, bones[b].segment.to);
    const bool limb = std::abs(dot(middle - skin.bounds.centre(), frame.left())) > kOffTheMidline * skin.size();
    reaches[b] = limb ? kLimbReach * reaches[b] : Bounds::kFar;
  }
  return reaches;
}

/// The nearest bone that lies beneath the node and within reach; or, marked `throughAir`, the nearest of all.
HeatSource sourceFor(const Skin& skin, std::span<const Bone> bones, std::span<const double> reaches, std::size_t node) {
  const Vec3 point = skin.proxy.mesh.positions[node];
  HeatSource best{.distance = Bounds::kFar};
  for (std::size_t b = 0; b < bones.size(); ++b) {
    const Vec3 foot = closestPoint(bones[b].segment, point);
    const double away = distance(foot, point);
    if (away > std::min(best.distance * kTieRatio, reaches[b])) continue;
    if (dot(point - foot, skin.proxy.normals[node]) < 0 || skin.volume.airAlong({point, foot}) > 0) continue;
    const bool tied = away * kTieRatio >= best.distance;
    best = {bones[b].joint, tied ? best.joint : bones[b].joint, tied ? 0.5 : 0, away};
  }
  if (std::isfinite(best.distance)) return best;
  const auto& [joint, segment] = nearestBone(bones, point);
  return {joint, joint, 0, distance(segment, point), true};
}

}  // namespace

Binding bindSurface(const Skin& skin, const Skeleton& skeleton, Frame frame, std::span<const JointUse> uses,
                    int maxInfluences, const Context& context) {
  const Proxy& proxy = skin.proxy;
  const std::vector<DrawnBone> drawn = drawBones(skeleton, uses, skin);
  const std::vector<Bone> bones(drawn.begin(), drawn.end());
  const std::vector<double> reaches = reachesOf(skin, frame, bones);
  std::vector<HeatSource> sources(proxy.areas.size());
  parallelFor(sources.size(), context.threads,
              [&](std::size_t node) { sources[node] = sourceFor(skin, bones, reaches, node); });
  context.report(0.4);

  // A node that sees no bone takes its heat from its neighbours, unless none on its piece sees one.
  constexpr double kBlindCoupling = 1e-3;
  std::vector<double> couplings = couplingsOf(skin, sources, kGain);
  const std::vector<bool> blind = blindPieces(proxy, sources);
  for (std::size_t node = 0; node < sources.size(); ++node) {
    if (sources[node].throughAir && !blind[proxy.pieceOf[node]]) couplings[node] *= kBlindCoupling;
  }
  CholeskyFactor factor(sources.size(), proxy.laplacian);
  factor.factorise(couplings);

  Binding binding{weightsFrom(skin, diffuse(factor, sourceTermsOf(sources, couplings), context.threads),
                              {maxInfluences}, context.threads),
                  {}};
  describe(skin, drawn, blind, binding.report);
  return binding;
}

}  // namespace sinew
