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
constexpr std::size_t kMostClips = 16;

/// A point in the middle of a limb, at bind.
struct Probe {
  int joint = 0;
  Vec3 place;
};

struct Burial {
  Probe probe;
  Vec3 wayOut;
  double depth = 0;
};

struct Trial {
  const Moment* moment = nullptr;
  double depth = 0;  ///< In the capsules.
};

/// For each joint, whether its skin is that of the trunk. To an arm, which hangs beside them, the thighs are too.
std::vector<bool> trunkFor(const Specimen& specimen, ChainKind limb) {
  using enum BodyPart;
  std::vector<bool> isTrunk(specimen.leadsSkin.size());
  for (const int joint : specimen.linkage.order) {
    const BodyPart part = specimen.partOf(joint);
    const int parent = specimen.linkage.parents[joint];
    const bool helps = part == None || part == Twist || part == PelvicBone;
    isTrunk[joint] = part == Hips || part == Spine || (part == UpperLeg && limb == ChainKind::Arm) ||
                     (helps && parent != kNoJoint && isTrunk[parent]);
  }
  return isTrunk;
}

class Trunk {
 public:
  Trunk(const Specimen& specimen, std::vector<Collider> capsules, const std::vector<bool>& joints)
      : specimen_(specimen), capsules_(std::move(capsules)) {
    const auto isTrunk = [&](int joint) -> bool { return joints[joint]; };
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

  /// How far any probe goes into the capsules.
  double roughDepth(std::span<const Probe> probes, const Moment& moment) const {
    const Skeleton& skeleton = specimen_.whole.skeleton;
    double depth = -Bounds::kFar;
    for (const auto& [joint, from, to, radius] : capsules_) {
      const Segment axis{posedPoint(skeleton, moment.pose, joint, from), posedPoint(skeleton, moment.pose, joint, to)};
      for (const Probe& probe : probes)
        depth = std::max(depth, radius - distance(axis, posedPoint(skeleton, moment.pose, probe.joint, probe.place)));
    }
    return depth;
  }

  /// The probe that is farthest inside the posed skin.
  Burial deepest(std::span<const Probe> probes, const Moment& moment) {
    for (std::size_t i = 0; i < nodes_.size(); ++i) skin_.positions[i] = specimen_.posedNode(nodes_[i], moment);
    Burial burial;
    for (const Probe& probe : probes) {
      const Vec3 point = posedPoint(specimen_.whole.skeleton, moment.pose, probe.joint, probe.place);
      if (std::abs(windingNumber(skin_, point)) < kLeastWinding) continue;
      const auto wayTo = [&](const Triangle& t) { return closestPoint(skin_.cornersOf(t), point).position - point; };
      const Vec3 out =
          wayTo(std::ranges::min(skin_.triangles, {}, [&](const Triangle& t) { return length(wayTo(t)); }));
      if (length(out) > burial.depth) burial = {probe, normalized(out), length(out)};
    }
    return burial;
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

/// Of a clip's moments.
struct ClipTrials {
  Trial deepest;
  Trial median;
};

std::vector<ClipTrials> likeliestClips(const Specimen& specimen, const Trunk& trunk, std::span<const Probe> probes) {
  std::vector<ClipTrials> clips;
  for (const std::span<const Moment> clip : specimen.clipByClip()) {
    std::vector<Trial> trials;
    for (const Moment& moment : clip) trials.push_back({&moment, trunk.roughDepth(probes, moment)});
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
  const std::vector<Collider> capsules = fitCapsules(specimen.coarse);
  Suspects suspects;
  const double slight = kSlightDepth * specimen.size;
  for (const Chain& chain : specimen.whole.anatomy.chains) {
    if (chain.kind != ChainKind::Arm && chain.kind != ChainKind::Leg) continue;
    Trunk trunk(specimen, capsules, trunkFor(specimen, chain.kind));
    std::vector<Probe> probes = probesOf(specimen, chain);
    // A knee under a gown was modelled there.
    std::erase_if(probes, [&](const Probe& probe) { return trunk.deepest({&probe, 1}, specimen.atRest()).depth > 0; });
    for (const auto& [deepest, median] : likeliestClips(specimen, trunk, probes)) {
      const auto [probe, wayOut, depth] = trunk.deepest(probes, *deepest.moment);
      if (depth < slight) continue;
      Finding finding = specimen.underSkin(Fault::LimbThroughTrunk, probe.joint, probe.place, *deepest.moment, depth);
      finding.outward = specimen.whole.anatomy.upright.toUpright(wayOut);
      const double gravity = depth / specimen.size / kGraveDepth;
      // An animal that lies down folds its legs into its belly, where they do not show.
      const bool glares = chain.kind == ChainKind::Arm && trunk.deepest(probes, *median.moment).depth >= slight;
      suspects.push_back({finding, glares ? gravity : asWarning(gravity)});
    }
  }
  return suspects;
}

}  // namespace sinew
