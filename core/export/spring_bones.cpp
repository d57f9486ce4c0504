#include "export/spring_bones.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <utility>

#include "dyna/bake.h"
#include "dyna/spring.h"

namespace sinew {
namespace {

/// VRM's springs take one step a frame, and so change with the frame rate.
constexpr double kFramesPerSecond = 60;
/// Metres. About how far a spring bone swings in a run. It has no stop, so tissue that may not move so far gets less
/// of its weight instead.
constexpr double kFreeTravel = 0.032;
/// VRM's stiffness grows without end as the share of a swing that is kept from frame to frame nears nothing.
constexpr double kLeastKept = 0.05;

/// Both springs are recurrences of two terms. An anchor's is x' = (2 - k - c) x - (1 - c) x_before. For small swings,
/// VRM's is x' = g (2 - drag) x - g (1 - drag) x_before, where g = lever / (lever + stiffness / rate). They agree when
/// their roots do, once those are raised to the ratio of their rates.
void tune(SpringBone& bone, const Anchor& anchor, double lever) {
  const double k = anchor.stiffness / kQ8;
  const double c = anchor.damping / kQ8;
  const double mean = 1 - (k + c) / 2;
  const std::complex<double> spread = std::sqrt(std::complex<double>(mean * mean - (1 - c)));
  const auto perFrame = [](std::complex<double> root) {
    constexpr double kTicksPerFrame = kTicksPerSecond / kFramesPerSecond;
    return std::polar(std::pow(std::abs(root), kTicksPerFrame), std::arg(root) * kTicksPerFrame);
  };
  const std::complex<double> first = perFrame(mean + spread);
  const std::complex<double> second = perFrame(mean - spread);
  const double product = (first * second).real();
  const double kept = std::clamp((first + second).real() - product, kLeastKept, 1.0);
  bone.stiffness = lever * (1 / kept - 1) * kFramesPerSecond;
  bone.drag = std::clamp(1 - product / kept, 0.0, 1.0);
}

/// Leaves `joint` that share of its weight, and gives the rest to `parent`.
void lighten(std::span<Influences> weights, int joint, int parent, double share, int maxInfluences) {
  for (Influences& influences : weights) {
    if (!std::ranges::contains(influences.joints, joint)) continue;
    std::vector<Claim> claims{{parent, 0}};
    for (int slot = 0; slot < kMaxInfluences; ++slot) {
      const int owner = influences.joints[slot];
      const double weight = influences.weights[slot];
      const double given = owner == parent ? weight : (owner == joint ? weight * (1 - share) : 0);
      claims[0].strength += fractionalClaim(parent, given).strength;
      if (weight > given) claims.push_back(fractionalClaim(owner, weight - given));
    }
    influences = normalise(claims, maxInfluences);
  }
}

/// Level with the anchor, towards the joint that carries it, and far enough in that the tissue sways and hardly tilts.
Vec3 pivotFor(const Anchor& anchor, Vec3 carrier, Frame frame) {
  const Vec3 up = direction(frame.up);
  const Vec3 apart = anchor.position - carrier;
  const Vec3 out = apart - up * dot(apart, up);
  const Vec3 outward = length(out) > 0 ? normalized(out) : frame.ahead();
  return anchor.position - outward * std::max(length(out), anchor.radius);
}

int rootAbove(const Skeleton& skeleton, int joint) {
  while (skeleton.parents[joint] != kNoJoint) joint = skeleton.parents[joint];
  return joint;
}

}  // namespace

std::vector<SpringBone> hangSpringBones(Character& character) {
  std::erase_if(character.anchors, [](const Anchor& anchor) {
    return anchor.maxDisplacement == 0 || anchor.radius == 0 || anchor.axisMask == 0;
  });
  const std::vector<Anchor> anchors = character.anchors;
  int pivot = character.body.skeleton.size();
  const int maxInfluences = mostInfluences(character.body.weights);
  character = bakeTissue(std::move(character), maxInfluences);

  Skeleton& skeleton = character.body.skeleton;
  JointLabels& labels = character.labels;
  std::vector<SpringBone> bones;
  bones.reserve(anchors.size());
  for (const Anchor& anchor : anchors) {
    const int parent = skeleton.parents[pivot];
    skeleton.positions[pivot] = pivotFor(anchor, skeleton.positions[parent], character.body.anatomy.upright);
    const Vec3 lever = anchor.position - skeleton.positions[pivot];
    tune(bones.emplace_back(pivot, skeleton.size(), rootAbove(skeleton, pivot)), anchor, length(lever));
    if (anchor.maxDisplacement < kFreeTravel)
      lighten(character.body.weights, pivot, parent, anchor.maxDisplacement / kFreeTravel, maxInfluences);

    skeleton.parents.push_back(pivot);
    skeleton.positions.push_back(anchor.position);
    if (std::vector<Role>& roles = character.body.anatomy.roles; !roles.empty()) roles.emplace_back();
    if (!labels.names.empty()) labels.names.push_back(labels.names[pivot] + "End");
    if (!labels.axes.empty()) {
      labels.axes[pivot] = rotationBetween(kUnitY, lever);
      labels.axes.push_back(labels.axes[pivot]);
    }
    ++pivot;
  }
  return bones;
}

}  // namespace sinew
