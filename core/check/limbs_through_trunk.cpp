#include <algorithm>
#include <cmath>
#include <functional>

#include "base/bounds.h"
#include "base/triangle.h"
#include "character/capsules.h"
#include "check/faults.h"
#include "mesh/winding_number.h"
#include "rig/joint_motion.h"

namespace sinew {
namespace {

// Of the figure's size.
constexpr double kSlightDepth = 0.015;
constexpr double kGraveDepth = 0.04;
/// High, since the trunk is open wherever a limb was cut from it.
constexpr double kLeastWinding = 0.6;
/// Capsules only choose the moments. Those of so many clips, for each limb, are tried against the skin itself.
constexpr std::size_t kMostClips = 24;

/// A point in the middle of a limb, at bind.
struct Probe {
  int joint = 0;
  Vec3 place;
};

struct Trial {
  Probe probe;
  const Moment* moment = nullptr;
  double depth = -Bounds::kFar;
};

class Trunk {
 public:
  explicit Trunk(const Specimen& specimen) : specimen_(specimen), capsules_(fitCapsules(specimen.coarse)) {
    const auto isTrunk = [&](int joint) {
      return specimen.partOf(joint) == BodyPart::Hips || specimen.partOf(joint) == BodyPart::Spine;
    };
    std::erase_if(capsules_, [&](const Collider& capsule) { return !isTrunk(capsule.joint); });
    std::vector<bool> elsewhere(specimen.vertexOf.size(), true);
    for (const Triangle& triangle : specimen.coarse.mesh.triangles) {
      if (std::ranges::none_of(triangle, [&](std::uint32_t node) { return isTrunk(specimen.leaderOf(node)); }))
        continue;
      for (const std::uint32_t node : triangle) elsewhere[node] = false;
    }
    skin_ = without(specimen.coarse.mesh, elsewhere);
    for (std::uint32_t node = 0; node < elsewhere.size(); ++node) {
      if (!elsewhere[node]) nodes_.push_back(node);
    }
  }

  /// The probe that goes deepest into the capsules.
  Trial likeliest(std::span<const Probe> probes, const Moment& moment) const {
    const Skeleton& skeleton = specimen_.whole.skeleton;
    Trial best{{}, &moment};
    for (const auto& [joint, from, to, radius] : capsules_) {
      const Segment axis{posedPoint(skeleton, moment.pose, joint, from), posedPoint(skeleton, moment.pose, joint, to)};
      for (const Probe& probe : probes) {
        const double depth = radius - distance(axis, posedPoint(skeleton, moment.pose, probe.joint, probe.place));
        if (depth > best.depth) best = {probe, &moment, depth};
      }
    }
    return best;
  }

  /// From a probe to the nearest of the posed skin, or zero if it is outside.
  Vec3 wayOut(const Probe& probe, const Moment& moment) {
    for (std::size_t i = 0; i < nodes_.size(); ++i) skin_.positions[i] = specimen_.posedNode(nodes_[i], moment);
    const Vec3 point = posedPoint(specimen_.whole.skeleton, moment.pose, probe.joint, probe.place);
    if (std::abs(windingNumber(skin_, point)) < kLeastWinding) return {};
    const auto wayTo = [&](const Triangle& t) { return closestPoint(skin_.cornersOf(t), point).position - point; };
    return wayTo(std::ranges::min(skin_.triangles, {}, [&](const Triangle& t) { return length(wayTo(t)); }));
  }

 private:
  const Specimen& specimen_;
  std::vector<Collider> capsules_;
  Mesh skin_;
  std::vector<std::uint32_t> nodes_;  ///< For each vertex of that.
};

/// From the elbow or the knee outward. Nearer to the trunk, any limb presses into it.
std::vector<Probe> probesOf(const Specimen& specimen, const Chain& chain) {
  const std::vector<Vec3>& at = specimen.whole.skeleton.positions;
  std::vector<Probe> probes;
  for (std::size_t i = 1; i < chain.joints.size(); ++i) {
    const int joint = chain.joints[i];
    const BodyPart part = specimen.partOf(joint);
    if (part == BodyPart::UpperArm || part == BodyPart::UpperLeg || !specimen.leadsSkin[joint]) continue;
    probes.push_back({joint, at[joint]});
    const bool isLast = i + 1 == chain.joints.size();
    probes.push_back({joint, isLast ? lerp(at[chain.joints[i - 1]], at[joint], 1.25)
                                    : midpoint(at[joint], at[chain.joints[i + 1]])});
  }
  return probes;
}

/// Of a clip's moments, by the capsules.
struct ClipTrials {
  Trial deepest;
  Trial median;
};

std::vector<ClipTrials> likeliestClips(const Specimen& specimen, const Trunk& trunk, std::span<const Probe> probes) {
  std::vector<ClipTrials> clips;
  for (const std::span<const Moment> clip : specimen.clipByClip()) {
    std::vector<Trial> trials;
    for (const Moment& moment : clip) trials.push_back(trunk.likeliest(probes, moment));
    std::ranges::stable_sort(trials, std::greater{}, &Trial::depth);
    if (trials.front().depth > 0) clips.push_back({trials.front(), trials[trials.size() / 2]});
  }
  std::ranges::stable_sort(clips, std::greater{}, [](const ClipTrials& clip) { return clip.deepest.depth; });
  clips.resize(std::min(clips.size(), kMostClips));
  return clips;
}

}  // namespace

Suspects findLimbsThroughTrunk(const Specimen& specimen) {
  if (specimen.played.empty()) return {};
  Trunk trunk(specimen);
  Suspects suspects;
  const double slight = kSlightDepth * specimen.size;
  for (const Chain& chain : specimen.whole.anatomy.chains) {
    if (chain.kind != ChainKind::Arm && chain.kind != ChainKind::Leg) continue;
    std::vector<Probe> probes = probesOf(specimen, chain);
    // A knee under a gown was modelled there.
    std::erase_if(probes, [&](const Probe& probe) { return trunk.wayOut(probe, specimen.atRest()) != Vec3{}; });
    for (const auto& [deepest, median] : likeliestClips(specimen, trunk, probes)) {
      const Vec3 out = trunk.wayOut(deepest.probe, *deepest.moment);
      if (length(out) < slight) continue;
      Finding finding = specimen.underSkin(Fault::LimbThroughTrunk, deepest.probe.joint, deepest.probe.place,
                                           *deepest.moment, length(out));
      finding.outward = specimen.whole.anatomy.upright.toUpright(normalized(out));
      const double gravity = length(out) / specimen.size / kGraveDepth;
      const bool lasts = length(trunk.wayOut(median.probe, *median.moment)) >= slight;
      suspects.push_back({finding, lasts ? gravity : asWarning(gravity)});
    }
  }
  return suspects;
}

}  // namespace sinew
