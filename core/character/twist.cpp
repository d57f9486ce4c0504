#include "character/twist.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "anatomy/tetrapod.h"
#include "base/limits.h"
#include "base/scalar.h"
#include "rig/joint_motion.h"
#include "rig/mixture.h"

namespace sinew {
namespace {

constexpr int kJointsPerBone = 2;

/// A joint, and how far along the bone it takes all of the weight.
struct Station {
  int joint = 0;
  double along = 0;
};

struct LongBone {
  int joint = 0;
  int next = 0;
  bool upper = false;
  Segment segment;
  std::vector<Station> twists;
};

std::vector<LongBone> longBonesOf(const Skeleton& skeleton, const Anatomy& anatomy) {
  const auto roles = tetrapodOf(skeleton, anatomy);
  if (!roles) return {};
  std::vector<LongBone> bones;
  for (const Limb& limb : {roles->arms[Left], roles->arms[Right], roles->legs[Left], roles->legs[Right]}) {
    for (const auto& [joint, next] : {std::pair{limb.upper, limb.lower}, std::pair{limb.lower, limb.end}}) {
      LongBone bone{joint, next, joint == limb.upper, {skeleton.positions[joint], skeleton.positions[next]}, {}};
      for (int j = joint + 1; j < skeleton.size(); ++j) {
        if (skeleton.parents[j] == joint && anatomy.roles[j].part == BodyPart::Twist)
          bone.twists.push_back({j, closestFraction(bone.segment, skeleton.positions[j])});
      }
      if (bone.segment.from != bone.segment.to && skeleton.parents[joint] != kNoJoint) bones.push_back(std::move(bone));
    }
  }
  return bones;
}

/// The part of a turn that is about `axis`. It fades out as the swing nears a half turn, where it has no meaning.
double twistOf(Quat turn, Vec3 axis) {
  const Quat q = inHemisphereOf(turn, {});
  const double about = dot(q.imaginary(), axis);
  return 2 * std::atan2(about, q.w) * smoothstep(0.05, 0.3, std::hypot(about, q.w));
}

bool hasHelper(const Skeleton& skeleton, const Anatomy& anatomy, const LongBone& bone) {
  for (int j = bone.joint + 1; j < skeleton.size(); ++j) {
    const double along = closestFraction(bone.segment, skeleton.positions[j]);
    const double aside = distance(bone.segment, skeleton.positions[j]) / distance(bone.segment.from, bone.segment.to);
    if (skeleton.parents[j] == bone.joint && anatomy.roles[j].part == BodyPart::None && along < 0.9 && aside < 0.1)
      return true;
  }
  return !bone.twists.empty();
}

std::vector<JointPose> widened(std::span<const JointPose> poses, int before, int after) {
  std::vector<JointPose> wider;
  for (std::size_t at = 0; at < poses.size(); at += before) {
    wider.append_range(poses.subspan(at, before));
    wider.resize(wider.size() + after - before);
  }
  return wider;
}

}  // namespace

void driveTwist(const Skeleton& skeleton, const Anatomy& anatomy, std::span<JointPose> poses) {
  if (!std::ranges::contains(anatomy.roles, BodyPart::Twist, &Role::part)) return;
  for (const auto& [joint, next, upper, segment, twists] : longBonesOf(skeleton, anatomy)) {
    const Vec3 axis = normalized(segment.to - segment.from);
    for (std::size_t at = 0; at < poses.size(); at += skeleton.size()) {
      const std::span<JointPose> pose = poses.subspan(at, skeleton.size());
      const Quat own = pose[joint].rotation;
      const double angle = twistOf(
          upper ? conjugate(pose[skeleton.parents[joint]].rotation) * own : conjugate(own) * pose[next].rotation, axis);
      for (const auto [twist, along] : twists) {
        const Vec3 place = skeleton.positions[twist];
        pose[twist] = {own * axisAngle(axis, angle * (upper ? along - 1 : along)),
                       posedPoint(skeleton, pose, joint, place) - place};
      }
    }
  }
}

void spreadOverTwistJoints(const Rig& rig, const Mesh& mesh, std::span<Influences> weights, int maxInfluences) {
  for (auto [joint, next, upper, segment, stations] : longBonesOf(rig.skeleton, rig.anatomy)) {
    if (stations.empty()) continue;
    stations.push_back({joint, upper ? 1.0 : 0.0});
    std::ranges::stable_sort(stations, {}, &Station::along);
    for (std::size_t v = 0; v < weights.size(); ++v) {
      if (!std::ranges::contains(weights[v].joints, joint)) continue;
      Mixture mixture(weights[v]);
      const double whole = mixture.total();
      mixture.remove(joint);
      const double weight = whole - mixture.total();
      const double along = closestFraction(segment, mesh.positions[v]);
      const auto after = std::ranges::lower_bound(stations.begin() + 1, stations.end() - 1, along, {}, &Station::along);
      const Station before = *(after - 1);
      const double share = std::clamp((along - before.along) / std::max(after->along - before.along, 1e-6), 0.0, 1.0);
      mixture.add(before.joint, weight * (1 - share));
      mixture.add(after->joint, weight * share);
      weights[v] = mixture.normalised(maxInfluences);
    }
  }
}

Character withTwistJoints(Character character) {
  validate(character);
  auto& [anatomy, mesh, skeleton, weights] = character.body;
  requireHumanoid(skeleton, anatomy, "The rig");
  auto& [names, axes] = character.labels;
  const int count = skeleton.size();
  const std::vector<LongBone> bones = longBonesOf(skeleton, anatomy);
  const std::vector<Role> roles = anatomy.roles;
  for (const LongBone& bone : bones) {
    if (anatomy.roles[bone.joint].part == BodyPart::LowerLeg || hasHelper(skeleton, anatomy, bone)) continue;
    for (int i = 1; i <= kJointsPerBone; ++i) {
      skeleton.parents.push_back(bone.joint);
      skeleton.positions.push_back(lerp(bone.segment.from, bone.segment.to, i / (kJointsPerBone + 1.0)));
      anatomy.roles.push_back({BodyPart::Twist});
      if (!names.empty()) names.push_back(std::format("{}Twist{}", names[bone.joint], i));
      if (!axes.empty()) axes.push_back(axes[bone.joint]);
    }
  }
  validate(skeleton);
  // Twist joints that it came with already have their weights.
  std::ranges::replace(std::span(anatomy.roles).first(count), Role{BodyPart::Twist}, Role{});
  spreadOverTwistJoints({skeleton, anatomy}, mesh, weights, mostInfluences(weights));
  std::ranges::copy(roles, anatomy.roles.begin());

  const auto drive = [&](std::vector<JointPose>& poses) {
    checkLimit(std::uint64_t{poses.size()} / count * skeleton.size(), kLimits.jointPoses, "joint poses");
    poses = widened(poses, count, skeleton.size());
    driveTwist(skeleton, anatomy, poses);
  };
  for (Clip& clip : character.clips) drive(clip.poses);
  drive(character.loosePoses);
  return character;
}

}  // namespace sinew
