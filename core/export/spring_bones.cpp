#include "export/spring_bones.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <utility>

#include "base/bounds.h"
#include "base/scalar.h"
#include "dyna/bake.h"
#include "dyna/spring.h"

namespace sinew {
namespace {

constexpr double kFramesPerSecond = 60;
/// Metres. About how far a spring bone swings in a run. It has no stop, so tissue that may not move so far gets less
/// of its weight instead.
constexpr double kFreeTravel = 0.032;
/// VRM's stiffness grows without end as the share of a swing that is kept from frame to frame nears nothing.
constexpr double kLeastKept = 0.05;
/// VRM's gravity pulls a chain out of its modelled shape, so one gets no more than turns its end by this.
constexpr double kMostSag = degrees(2);
/// At 1, a bone would never move.
constexpr double kMostDrag = 0.99;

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
  bone.dragForce = std::clamp(1 - product / kept, 0.0, 1.0);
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

/// One step of implicit Euler, with a drag c and a pull k, is x' = ((2 + c) x - x_before) / (1 + c + k). That is VRM's
/// recurrence, for 1 - drag = 1 / (1 + c) and stiffness = rate lever k / (1 + c).
SpringBone asSpringBone(const SpringJoint& spring, Vec3 bone, double mostSag) {
  const double drag = spring.damping / kFramesPerSecond;
  const double pull = square(2 * kPi * spring.frequency) / kFramesPerSecond * length(bone) / (1 + drag);
  const double aslant = length(cross(normalized(bone), kUnitY));
  const double gravity = std::min(spring.gravity, 1 / (1 + aslant / mostSag));
  return {spring.joint, pull * (1 - gravity), drag / (1 + drag), pull * gravity, spring.radius};
}

SpringJoint asSpringJoint(const SpringBone& bone, double lever) {
  const double drag = 1 / (1 - std::clamp(bone.dragForce, 0.0, kMostDrag)) - 1;
  const double gravity = std::max(bone.gravityPower, 0.0);
  const double pull = std::max(bone.stiffness, 0.0) + gravity;
  const double frequency = lever > 0 ? std::sqrt(pull * (1 + drag) * kFramesPerSecond / lever) / (2 * kPi) : 0;
  return {bone.joint, std::min(frequency, 1000.0), drag * kFramesPerSecond, pull > 0 ? gravity / pull : 0,
          std::max(bone.hitRadius, 0.0)};
}

/// The leaf at the end of a bone, which is added if there is none.
int tailAt(Character& character, int parent, Vec3 place) {
  Skeleton& skeleton = character.body.skeleton;
  for (int j = parent + 1; j < skeleton.size(); ++j) {
    if (skeleton.parents[j] == parent && distance(skeleton.positions[j], place) < 1e-4) return j;
  }
  skeleton.parents.push_back(parent);
  skeleton.positions.push_back(place);
  if (std::vector<Role>& roles = character.body.anatomy.roles; !roles.empty()) roles.emplace_back();
  auto& [names, axes] = character.labels;
  if (!names.empty()) names.push_back(names[parent] + "End");
  if (!axes.empty()) axes.push_back(axes[parent]);
  return skeleton.size() - 1;
}

std::vector<SpringBoneChain> hangTissue(Character& character) {
  std::erase_if(character.anchors, [](const Anchor& anchor) {
    return anchor.maxDisplacement == 0 || anchor.radius == 0 || anchor.axisMask == 0;
  });
  const std::vector<Anchor> anchors = character.anchors;
  int pivot = character.body.skeleton.size();
  const int maxInfluences = mostInfluences(character.body.weights);
  character = bakeTissue(std::move(character), maxInfluences);

  Skeleton& skeleton = character.body.skeleton;
  JointLabels& labels = character.labels;
  std::vector<SpringBoneChain> chains;
  for (const Anchor& anchor : anchors) {
    const int parent = skeleton.parents[pivot];
    skeleton.positions[pivot] = pivotFor(anchor, skeleton.positions[parent], character.body.anatomy.upright);
    const Vec3 lever = anchor.position - skeleton.positions[pivot];
    SpringBone bone{pivot};
    tune(bone, anchor, length(lever));
    if (anchor.maxDisplacement < kFreeTravel)
      lighten(character.body.weights, pivot, parent, anchor.maxDisplacement / kFreeTravel, maxInfluences);
    if (!labels.axes.empty()) labels.axes[pivot] = rotationBetween(kUnitY, lever);
    chains.push_back(
        {labels.names.empty() ? "" : labels.names[pivot], {bone}, anchor.position, kNoJoint, kNoJoint, -kUnitY});
    ++pivot;
  }
  return chains;
}

/// Whether version 0 would by itself end the chain at its tip.
bool endsUnaided(const Skeleton& skeleton, const SpringBoneChain& chain) {
  constexpr double kLeafLength = 0.07;
  const int leaf = chain.bones.back().joint;
  if (skeleton.parents[leaf] == kNoJoint) return false;
  const Vec3 onward = normalized(skeleton.positions[leaf] - skeleton.positions[skeleton.parents[leaf]]);
  return distance(skeleton.positions[leaf] + onward * kLeafLength, chain.tip) < 1e-3;
}

/// Each capsule becomes a row of spheres, no further apart than their radius.
void makeSpheres(SpringBones& hung) {
  constexpr double kMostGaps = 8;
  std::vector<Collider> spheres;
  std::vector<int> firsts{0};
  for (const auto& [joint, from, to, radius] : hung.colliders) {
    const double gaps = radius > 0 ? std::min(std::ceil(distance(from, to) / radius), kMostGaps) : 0;
    for (int i = 0; i <= gaps; ++i) {
      const Vec3 centre = lerp(from, to, i / std::max(gaps, 1.0));
      spheres.push_back({joint, centre, centre, radius});
    }
    firsts.push_back(static_cast<int>(spheres.size()));
  }
  hung.colliders = std::move(spheres);
  for (SpringBoneChain& chain : hung.chains) {
    for (const int capsule : std::exchange(chain.colliders, {})) {
      for (int i = firsts[capsule]; i < firsts[capsule + 1]; ++i) chain.colliders.push_back(i);
    }
  }
}

}  // namespace

SpringBones hangSpringBones(Character& character, int version) {
  const Springs springs = std::exchange(character.springs, {});
  SpringBones hung{hangTissue(character), springs.colliders};
  const Skeleton& skeleton = character.body.skeleton;
  for (const SpringChain& chain : springs.chains) {
    const bool sags = length(chain.sag) > 0;
    SpringBoneChain bones{chain.name, {}, chain.tip, kNoJoint, kNoJoint, sags ? chain.sag : -kUnitY, chain.colliders};
    const double mostSag = sags ? Bounds::kFar : kMostSag / static_cast<double>(chain.joints.size());
    for (std::size_t i = 0; i < chain.joints.size(); ++i) {
      const Vec3 bone = chain.tailOf(skeleton, i) - skeleton.positions[chain.joints[i].joint];
      bones.bones.push_back(asSpringBone(chain.joints[i], bone, mostSag));
    }
    hung.chains.push_back(std::move(bones));
  }
  for (SpringBoneChain& chain : hung.chains) {
    const int last = chain.bones.back().joint;
    if (version != 0 || !endsUnaided(skeleton, chain)) chain.tail = tailAt(character, last, chain.tip);
    chain.centre = rootAbove(skeleton, last);
  }
  if (version == 0) makeSpheres(hung);
  for (auto& [joint, from, to, radius] : hung.colliders) {
    for (Vec3* end : {&from, &to})
      *end = conjugate(character.labels.axes.at(joint)) * (*end - skeleton.positions[joint]);
  }
  return hung;
}

Springs springsOf(const SpringBones& avatars, const Skeleton& skeleton) {
  validate(skeleton);
  Springs springs{{}, avatars.colliders};
  std::vector<bool> taken(skeleton.size());
  for (const SpringBoneChain& given : avatars.chains) {
    SpringChain chain{given.name, {}, given.tip, given.colliders, normalized(given.gravityDir)};
    std::vector<SpringBone> bones;
    for (const SpringBone& bone : given.bones) {
      if (bone.joint < 0 || bone.joint >= skeleton.size() || taken[bone.joint]) continue;
      if (!bones.empty() && !isWithin(skeleton, bone.joint, bones.back().joint)) continue;
      taken[bone.joint] = true;
      bones.push_back(bone);
      chain.joints.push_back({bone.joint});
    }
    for (std::size_t i = 0; i < bones.size(); ++i)
      chain.joints[i] =
          asSpringJoint(bones[i], distance(skeleton.positions[bones[i].joint], chain.tailOf(skeleton, i)));
    if (!bones.empty()) springs.chains.push_back(std::move(chain));
  }
  validate(springs, skeleton);
  return springs;
}

}  // namespace sinew
