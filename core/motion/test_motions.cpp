#include "motion/test_motions.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "anatomy/linkage.h"
#include "character/deformation.h"
#include "rig/joint_motion.h"

namespace sinew {
namespace {

constexpr int kKeysPerSecond = 20;
/// A swing goes one way, the other way and back. It is farthest out after a third of its keys, and after two thirds.
constexpr std::size_t kKeysPerSwing = 24;

/// Joints that turn together, in the order that they do. `Rest` is hair, cloth, sockets and helpers.
enum class Ring : std::uint8_t { Trunk, Girdles, Upper, Lower, Ends, Digits, Rest, Still };

Ring ringOf(BodyPart part, std::size_t placeInChain) {
  using enum BodyPart;
  if (part == Hips) return Ring::Still;
  if (part <= Tail) return Ring::Trunk;
  if (part == Shoulder || part == PelvicBone) return Ring::Girdles;
  if (part == UpperArm || part == UpperLeg) return Ring::Upper;
  if (part == LowerArm || part == LowerLeg) return Ring::Lower;
  if (part == Hand || part == Foot) return Ring::Ends;
  if (part <= Ear) return Ring::Digits;
  if (part >= Hair) return Ring::Rest;
  return std::array{Ring::Upper, Ring::Lower, Ring::Ends, Ring::Digits}[std::min<std::size_t>(placeInChain, 3)];
}

std::vector<Ring> ringsOf(const Linkage& linkage, const Anatomy& anatomy) {
  std::vector<Ring> rings(linkage.parents.size(), Ring::Rest);
  for (const Chain& chain : anatomy.chains) {
    for (std::size_t i = 0; i < chain.joints.size(); ++i)
      rings[chain.joints[i]] = ringOf(anatomy.roles[chain.joints[i]].part, i);
  }
  // A root would only swing the whole body about, and a helper within a limb would break it.
  for (const int joint : linkage.order | std::views::reverse) {
    const int parent = linkage.parents[joint];
    if (parent == kNoJoint)
      rings[joint] = Ring::Still;
    else if (rings[parent] == Ring::Rest && rings[joint] != Ring::Rest)
      rings[parent] = Ring::Still;
  }
  return rings;
}

/// Those that have a joint. There is always one.
std::vector<Ring> turningAmong(const std::vector<Ring>& rings) {
  using enum Ring;
  std::vector turning{Trunk, Girdles, Upper, Lower, Ends, Digits, Rest};
  std::erase_if(turning, [&](Ring ring) { return !std::ranges::contains(rings, ring); });
  return turning.empty() ? std::vector{Rest} : turning;
}

double widestTurn(Ring ring, const std::vector<Ring>& rings) {
  if (ring == Ring::Trunk || ring == Ring::Rest)
    return std::min(degrees(18), degrees(110) / std::max(1.0, static_cast<double>(std::ranges::count(rings, ring))));
  if (ring == Ring::Girdles) return degrees(18);
  return degrees(ring == Ring::Digits ? 30 : 55);
}

}  // namespace

ProceduralMotion rangeOfMotion(const Skeleton& upright, const Anatomy& anatomy) {
  const Linkage linkage = linkageOf(upright, anatomy);
  const Skeleton linked{linkage.parents, upright.positions};
  const std::vector<Ring> rings = ringsOf(linkage, anatomy);
  const std::vector<Ring> turning = turningAmong(rings);
  std::vector<bool> ofLeg(rings.size());
  for (const Chain& chain : anatomy.chains) {
    for (const int joint : chain.joints) ofLeg[joint] = chain.kind == ChainKind::Leg;
  }
  const int swings = 3 * static_cast<int>(turning.size());
  const auto pose = [=](double phase, std::span<JointPose> out) {
    const int swing = std::min(static_cast<int>(phase * swings), swings - 1);
    const Ring ring = turning[swing / 3];
    Vec3 axis;
    axis[swing % 3] = 1;
    const double share = std::sin(2 * kPi * smoothstep(0, 1, phase * swings - swing));
    const double angle = share * widestTurn(ring, rings);
    for (const int joint : linkage.order) {
      Articulation own;
      // Legs are made to swing fore and aft, and both together would do the splits.
      if (rings[joint] == ring) own.rotation = axisAngle(axis, ofLeg[joint] && axis != kUnitX ? angle / 2 : angle);
      if (!anatomy.roles.empty() && anatomy.roles[joint].side == Right) own.rotation = mirrorX(own.rotation);
      out[joint] = composed(linked, joint, own, out);
    }
  };
  return {static_cast<double>(swings * kKeysPerSwing) / kKeysPerSecond, true, pose, kKeysPerSecond};
}

std::vector<std::size_t> extremesOfRange(const Skeleton& skeleton, const Anatomy& anatomy) {
  std::vector<Ring> turning = turningAmong(ringsOf(linkageOf(skeleton, anatomy), anatomy));
  if (turning.size() > 1) std::erase(turning, Ring::Rest);
  std::vector<std::size_t> keys;
  for (std::size_t swing = 0; swing < 3 * turning.size(); ++swing) {
    for (const std::size_t thirds : {1U, 2U}) keys.push_back(swing * kKeysPerSwing + thirds * kKeysPerSwing / 3);
  }
  return keys;
}

ProceduralMotion twistTest(const Skeleton& upright, const std::vector<int>& joints) {
  const std::vector<Segment> bones = bonesOf(upright);
  const auto pose = [=](double phase, std::span<JointPose> out) {
    std::vector<Articulation> articulations(upright.size());
    for (const int joint : joints) {
      const int parent = upright.parents[joint];
      const Segment& bone = bones[joint].from == bones[joint].to && parent != kNoJoint ? bones[parent] : bones[joint];
      if (bone.from != bone.to)
        articulations[joint].rotation =
            axisAngle(normalized(bone.to - bone.from), kTestTwist * during(0, 1, 0.35, phase));
    }
    compose(upright, articulations, out);
  };
  return {4, true, pose, kKeysPerSecond};
}

}  // namespace sinew
