#include <algorithm>
#include <tuple>

#include "base/bounds.h"
#include "check/faults.h"
#include "motion/skin_hull.h"

namespace sinew {
namespace {

// Of the figure's size.
constexpr double kSlightDepth = 0.02;
constexpr double kGraveDepth = 0.03;
/// The cosine of the most that a foot is tilted while it stands.
constexpr double kFlat = 0.94;

struct Foot {
  std::span<const int> joints;  ///< From the ankle.
  std::vector<std::uint32_t> nodes{};
  SkinHull hull{};
};

std::vector<Foot> feetOf(const Specimen& specimen) {
  std::vector<Foot> feet;
  for (const Chain& chain : specimen.whole.anatomy.chains) {
    if (chain.kind != ChainKind::Leg) continue;
    const auto ankle = std::ranges::find_if(chain.joints, [&](int joint) {
      return specimen.partOf(joint) == BodyPart::Foot || specimen.partOf(joint) == BodyPart::Hand;
    });
    const auto lastWithSkin =
        std::ranges::find_last_if(chain.joints, [&](int j) -> bool { return specimen.leadsSkin[j]; });
    if (lastWithSkin.empty()) continue;
    const auto first = std::min(ankle, lastWithSkin.begin());
    const std::span<const int> joints(first, chain.joints.end());
    Foot foot{joints, {}, SkinHull(specimen.coarse, joints)};
    const std::vector<bool> within = specimen.beneath(*first);
    for (std::uint32_t node = 0; node < specimen.vertexOf.size(); ++node) {
      if (within[specimen.leaderOf(node)] && !specimen.isScenery[node]) foot.nodes.push_back(node);
    }
    if (!foot.nodes.empty()) feet.push_back(std::move(foot));
  }
  return feet;
}

/// The deepest that any foot goes in a clip. It is an error if the clip stands on a floor that is too low.
void addDeepest(const Specimen& specimen, std::span<const Foot> feet, std::span<const Moment> clip, double floor,
                Suspects& suspects) {
  const Vec3 up = direction(specimen.whole.anatomy.upright.up);
  const Foot* worstFoot = nullptr;
  const Moment* worstMoment = nullptr;
  double deepest = kSlightDepth * specimen.size;
  std::size_t sunken = 0;
  for (const Moment& moment : clip) {
    bool stands = false;
    for (const Foot& foot : feet) {
      const bool isFlat =
          std::ranges::all_of(foot.joints, [&](int j) { return dot(moment.pose[j].rotation * up, up) > kFlat; });
      for (const Vec3 point : foot.hull.posed(specimen.whole.skeleton, moment.pose)) {
        const double depth = floor - dot(point, up);
        stands = stands || (isFlat && depth > kGraveDepth * specimen.size);
        if (depth > deepest) std::tie(deepest, worstFoot, worstMoment) = std::tuple{depth, &foot, &moment};
      }
    }
    sunken += stands ? 1 : 0;
  }
  if (worstFoot == nullptr) return;
  const auto depthOf = [&](std::uint32_t node) { return floor - dot(specimen.posedNode(node, *worstMoment), up); };
  const std::uint32_t node = std::ranges::max(worstFoot->nodes, {}, depthOf);
  if (depthOf(node) < kSlightDepth * specimen.size) return;
  const int ankle = worstFoot->joints.front();
  Finding finding = specimen.onSkin(Fault::FootUnderFloor, ankle, specimen.vertexOf[node], *worstMoment, depthOf(node));
  // From a little above, or the floor would not be seen.
  finding.outward = normalized(specimen.flankOf(ankle) + kUnitY * 0.25);
  const double gravity = deepest / specimen.size / kGraveDepth;
  // However deep a foot dips, it may be meant to: a jump is often keyed with its hips held still.
  suspects.push_back({finding, 2 * sunken > clip.size() ? gravity : asWarning(gravity)});
}

}  // namespace

Suspects findFeetUnderFloor(const Specimen& specimen) {
  if (specimen.played.empty()) return {};
  const Vec3 up = direction(specimen.whole.anatomy.upright.up);
  double floor = Bounds::kFar;
  for (std::uint32_t node = 0; node < specimen.vertexOf.size(); ++node) {
    if (!specimen.isScenery[node]) floor = std::min(floor, dot(specimen.coarse.mesh.positions[node], up));
  }
  const std::vector<Foot> feet = feetOf(specimen);
  Suspects suspects;
  for (const std::span<const Moment> clip : specimen.clipByClip()) addDeepest(specimen, feet, clip, floor, suspects);
  return suspects;
}

}  // namespace sinew
