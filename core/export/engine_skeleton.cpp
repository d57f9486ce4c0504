#include "export/engine_skeleton.h"

#include <algorithm>
#include <format>
#include <utility>

#include "base/limits.h"
#include "character/placement.h"
#include "character/twist.h"
#include "export/avatar.h"
#include "export/engine_clips.h"
#include "export/engine_match.h"
#include "export/joint_axes.h"
#include "export/rebinding.h"
#include "export/t_pose.h"
#include "rig/joint_motion.h"
#include "rig/mixture.h"

namespace sinew {
namespace {

/// The cosine of half of 20 degrees. The skin of a joint that turns more would be visibly out of place on its parent.
constexpr double kLivelyHalfCosine = 0.985;

/// A new skeleton for a character, and what each joint of it was.
struct Rejointing {
  Skeleton skeleton;
  std::vector<Role> roles;
  std::vector<int> sources;  ///< kNoJoint for a joint that is new.

  int add(int parent, Vec3 position, Role role, int source) {
    skeleton.parents.push_back(parent);
    skeleton.positions.push_back(position);
    roles.push_back(role);
    sources.push_back(source);
    return skeleton.size() - 1;
  }
};

/// A new joint moves with its parent.
std::vector<JointPose> carriedPoses(std::span<const JointPose> poses, int countBefore, const Rejointing& to) {
  const std::size_t keys = poses.size() / countBefore;
  checkLimit(std::uint64_t{keys} * to.sources.size(), kLimits.jointPoses, "joint poses");
  std::vector<JointPose> carried(keys * to.sources.size());
  for (std::size_t k = 0; k < keys; ++k) {
    const std::span pose = std::span(carried).subspan(k * to.sources.size(), to.sources.size());
    for (int j = 0; j < to.skeleton.size(); ++j)
      pose[j] = to.sources[j] == kNoJoint ? composed(to.skeleton, j, {}, pose) : poses[k * countBefore + to.sources[j]];
  }
  return carried;
}

/// A joint that is not kept leaves its skin and its colliders to the nearest above it that is, or else to `fallback`.
void rejoint(Character& character, const Rejointing& to, int fallback) {
  Body& body = character.body;
  validate(to.skeleton);
  std::vector<int> heirs = successorsOf(body.skeleton, to.skeleton, to.sources);
  for (int j = 0; j < body.skeleton.size(); ++j) {
    const int parent = body.skeleton.parents[j];
    if (heirs[j] == kNoJoint) heirs[j] = parent == kNoJoint ? fallback : heirs[parent];
  }
  for (Influences& influences : body.weights) {
    Mixture mixture;
    for (int slot = 0; slot < kMaxInfluences; ++slot)
      mixture.add(heirs[influences.joints[slot]], influences.weights[slot]);
    influences = mixture.normalised();
  }
  for (Collider& collider : character.springs.colliders) collider.joint = to.sources[heirs[collider.joint]];
  character.springs = carrySprings(character.springs, body.skeleton, to.skeleton, to.sources);
  for (Clip& clip : character.clips) clip.poses = carriedPoses(clip.poses, body.skeleton.size(), to);
  character.loosePoses = carriedPoses(character.loosePoses, body.skeleton.size(), to);

  const auto& [names, axes] = character.labels;
  JointLabels labels;
  for (const int source : to.sources) {
    labels.names.push_back(source == kNoJoint || names.empty() ? std::format("joint {}", source) : names[source]);
    if (!axes.empty()) labels.axes.push_back(source == kNoJoint ? Quat{} : axes[source]);
  }
  character.labels = std::move(labels);
  body.anatomy = anatomyOf(to.skeleton, BodyType::Humanoid, body.anatomy.upright, to.roles);
  body.skeleton = to.skeleton;
}

bool isAttachmentPart(BodyPart part) {
  return part == BodyPart::Tail || (part >= BodyPart::Ear && part != BodyPart::Twist);
}

/// A twist joint that its rig does not call so. The engine's own take its place.
bool liesAlongLimb(const Skeleton& skeleton, const Tetrapod& body, int joint) {
  const std::vector<Vec3>& at = skeleton.positions;
  const auto along = [&](int from, int to) {
    const Segment bone{at[from], at[to]};
    return isWithin(skeleton, joint, from) && !isWithin(skeleton, joint, to) &&
           distance(bone, at[joint]) < 0.1 * distance(bone.from, bone.to);
  };
  return std::ranges::any_of(
      std::array{body.arms[Left], body.arms[Right], body.legs[Left], body.legs[Right]},
      [&](const Limb& limb) { return along(limb.upper, limb.lower) || along(limb.lower, limb.end); });
}

/// For each joint, whether some clip turns it far against its parent.
std::vector<bool> livelyJoints(const Character& character) {
  const Skeleton& skeleton = character.body.skeleton;
  std::vector<bool> lively(skeleton.size());
  for (const Clip& clip : character.clips) {
    for (std::size_t at = 0; at < clip.poses.size(); ++at) {
      const auto joint = static_cast<int>(at % skeleton.size());
      if (skeleton.parents[joint] == kNoJoint) continue;
      const Quat above = clip.poses[at - joint + skeleton.parents[joint]].rotation;
      if (std::abs(dot(above, clip.poses[at].rotation)) < kLivelyHalfCosine) lively[joint] = true;
    }
  }
  return lively;
}

/// Whether a leaf only says where a finger, a foot, a hand or the head ends.
bool marksAnEnd(const Body& body, int leaf) {
  using enum BodyPart;
  const auto& [parents, at] = body.skeleton;
  const int parent = parents[leaf];
  if (parent == kNoJoint || parents[parent] == kNoJoint) return false;
  const BodyPart part = body.anatomy.roles[parent].part;
  if (part >= Foot && part <= Little) return true;
  const Vec3 onward = part == Head ? direction(body.anatomy.upright.up) : at[parent] - at[parents[parent]];
  return (part == Head || part == Hand) && std::ranges::count(parents, parent) == 1 &&
         angleBetween(onward, at[leaf] - at[parent]) < degrees(30);
}

/// For each joint, whether it stays beside the engine's. `rows` has the engine's joint for each, if there is one.
std::vector<bool> extraJoints(const Character& character, const Tetrapod& body, std::span<const int> rows) {
  const auto& [anatomy, mesh, skeleton, weights] = character.body;
  std::vector<bool> skinned(skeleton.size());
  for (const auto& [joints, shares] : weights) {
    for (int slot = 0; slot < kMaxInfluences && shares[slot] > 0; ++slot) skinned[joints[slot]] = true;
  }
  const std::vector<bool> lively = livelyJoints(character);
  std::vector<bool> extra = swingingJoints(character.springs, skeleton.size());
  std::vector<bool> bearsEngine(skeleton.size());
  std::vector<bool> bearsExtra(skeleton.size());
  const auto isNeeded = [&](int j) {
    if (liesAlongLimb(skeleton, body, j)) return false;
    if (!bearsEngine[j] && bearsExtra[j]) return true;
    // Above the hips, skin is a base that the figure stands on.
    const bool spare = bearsEngine[j] ? isWithin(skeleton, j, body.hips()) : marksAnEnd(character.body, j);
    return skinned[j] && (!spare || lively[j]);
  };
  for (int j = skeleton.size() - 1; j >= 0; --j) {
    const BodyPart part = anatomy.roles[j].part;
    extra[j] = rows[j] == kNoJoint && (extra[j] || isAttachmentPart(part) || (part == BodyPart::None && isNeeded(j)));
    if (const int parent = skeleton.parents[j]; parent != kNoJoint) {
      bearsEngine[parent] = bearsEngine[parent] || bearsEngine[j] || rows[j] != kNoJoint;
      bearsExtra[parent] = bearsExtra[parent] || bearsExtra[j] || extra[j];
    }
  }
  return extra;
}

/// One of the character's own bones, and the new joints that divide it.
struct DividedBone {
  Segment segment;
  std::vector<int> joints;  ///< Its own first.
  std::vector<double> starts;

  int jointAt(Vec3 point) const {
    return joints[std::ranges::upper_bound(starts, closestFraction(segment, point)) - starts.begin() - 1];
  }
  double middleOf(std::size_t i) const { return (starts[i] + (i + 1 < starts.size() ? starts[i + 1] : 1)) / 2; }
};

DividedBone dividedBone(std::span<const EngineJoint> figure, const Rejointing& to, int row) {
  DividedBone bone{{}, {row}, {0}};
  int beyond = figure[row].next;
  for (; beyond != kNoJoint && to.sources[beyond] == kNoJoint; beyond = figure[beyond].next) {
    if (figure[beyond].role != Role{}) bone.joints.push_back(beyond);
  }
  if (beyond == kNoJoint || to.sources[row] == kNoJoint) return {{}, {row}, {0}};
  bone.segment = {to.skeleton.positions[row], to.skeleton.positions[beyond]};
  for (const int joint : std::span(bone.joints).subspan(1))
    bone.starts.push_back(std::max(bone.starts.back(), closestFraction(bone.segment, to.skeleton.positions[joint])));
  return bone;
}

/// So that the engine's own clips, which turn the new joints too, bend the skin evenly.
void spreadAlong(const DividedBone& bone, Body& body, int maxInfluences) {
  for (std::size_t v = 0; v < body.weights.size() && bone.joints.size() > 1; ++v) {
    Influences& influences = body.weights[v];
    const auto slot = std::ranges::find(influences.joints, bone.joints.front()) - influences.joints.begin();
    if (slot == kMaxInfluences || influences.weights[slot] == 0) continue;
    const double along = closestFraction(bone.segment, body.mesh.positions[v]);
    std::size_t after = 1;
    while (after + 1 < bone.joints.size() && bone.middleOf(after) < along) ++after;
    const double from = bone.middleOf(after - 1);
    const double share = std::clamp((along - from) / std::max(bone.middleOf(after) - from, 1e-6), 0.0, 1.0);
    Mixture mixture(influences);
    const double whole = mixture.total();
    mixture.remove(bone.joints.front());
    const double weight = whole - mixture.total();
    mixture.add(bone.joints[after - 1], weight * (1 - share));
    mixture.add(bone.joints[after], weight * share);
    influences = mixture.normalised(maxInfluences);
  }
}

/// Returns the joints that are left over.
std::vector<int> addExtras(Rejointing& to, const Character& character, const Tetrapod& body,
                           std::span<const DividedBone> bones) {
  const auto& [anatomy, mesh, skeleton, weights] = character.body;
  std::vector<int> places = successorsOf(skeleton, to.skeleton, to.sources);
  const std::vector<bool> extra = extraJoints(character, body, places);
  std::vector<int> merged;
  for (int j = 0; j < skeleton.size(); ++j) {
    if (places[j] != kNoJoint) continue;
    const int above = skeleton.parents[j] == kNoJoint ? 0 : places[skeleton.parents[j]];
    if (!extra[j]) {
      places[j] = above;
      merged.push_back(j);
      continue;
    }
    const int parent = above < std::ssize(bones) ? bones[above].jointAt(skeleton.positions[j]) : above;
    const Role role = isAttachmentPart(anatomy.roles[j].part) ? anatomy.roles[j] : Role{};
    places[j] = to.add(parent, skeleton.positions[j], role, j);
  }
  return merged;
}

void followLeaders(std::span<const EngineJoint> figure, std::span<JointPose> poses, int jointCount) {
  for (std::size_t at = 0; at < poses.size(); at += jointCount) {
    for (std::size_t row = 0; row < figure.size(); ++row) {
      if (figure[row].leader != kNoJoint) poses[at + row] = poses[at + figure[row].leader];
    }
  }
}

/// The hips rise or sink so that the ankles stay as high as they were.
std::vector<JointPose> restPoseOf(std::span<const EngineJoint> figure, std::span<const MatchedJoint> matched,
                                  const Body& body) {
  const Frame frame = body.anatomy.upright;
  const Tetrapod roles = requireHumanoid(body.skeleton, body.anatomy, "The rig");
  std::vector<Articulation> joints(body.skeleton.size());
  for (std::size_t row = 0; row < figure.size(); ++row) {
    const Quat above = figure[row].parent == kNoJoint ? Quat{} : matched[figure[row].parent].turn;
    joints[row].rotation = frame.fromUpright(conjugate(above) * matched[row].turn);
  }
  std::vector<JointPose> pose(joints.size());
  compose(body.skeleton, joints, pose);
  const Vec3 up = direction(frame.up);
  joints[roles.hips()].shift =
      up * -dot(up, midpoint(pose[roles.legs[Left].end].offset, pose[roles.legs[Right].end].offset));
  compose(body.skeleton, joints, pose);
  driveTwist(body.skeleton, body.anatomy, pose);
  followLeaders(figure, pose, body.skeleton.size());
  return pose;
}

}  // namespace

EngineCharacter onEngineSkeleton(Character character, Engine engine) {
  validate(character);
  const Tetrapod roles = requireHumanoid(character.body.skeleton, character.body.anatomy, "The rig");
  const std::vector<EngineJoint> figure = jointsOf(engine);
  const std::vector<MatchedJoint> matched =
      matchFigure(figure, {character.body.skeleton, character.body.anatomy}, roles);
  if (character.labels.axes.empty())
    character.labels.axes = engineAxes(character.body.skeleton, character.body.anatomy);

  Rejointing to;
  for (std::size_t row = 0; row < figure.size(); ++row)
    to.add(figure[row].parent, roles.frame.fromUpright(matched[row].position), figure[row].role, matched[row].source);
  std::vector<DividedBone> bones;
  bones.reserve(figure.size());
  for (int row = 0; row < std::ssize(figure); ++row) bones.push_back(dividedBone(figure, to, row));
  std::vector<int> merged = addExtras(to, character, roles, bones);
  const int maxInfluences = mostInfluences(character.body.weights);
  const int hips = static_cast<int>(std::ranges::find(to.sources, roles.hips()) - to.sources.begin());
  rejoint(character, to, hips);
  for (const DividedBone& bone : bones) spreadAlong(bone, character.body, maxInfluences);
  spreadOverTwistJoints({to.skeleton, character.body.anatomy}, character.body.mesh, character.body.weights,
                        maxInfluences);

  const std::vector<JointPose> rest = restPoseOf(figure, matched, character.body);
  character = boundInPose(std::move(character), rest);
  const Rig rig{character.body.skeleton, character.body.anatomy};
  std::vector<Quat> posedAxes = character.labels.axes;
  for (std::size_t row = 0; row < figure.size(); ++row) {
    character.labels.names[row] = figure[row].name;
    character.labels.axes[row] = conjugate(roles.frame.uprighting()) * figure[row].axes;
  }
  for (Clip& clip : character.clips) {
    if (hips > 0) moveRoot(rig, clip);
    driveTwist(rig.skeleton, rig.anatomy, clip.poses);
    followLeaders(figure, clip.poses, rig.skeleton.size());
  }
  return {std::move(character), std::move(merged), std::move(to.sources), std::move(posedAxes)};
}

Character asAvatarMotion(Character character) {
  validate(character);
  const Tetrapod roles = requireHumanoid(character.body.skeleton, character.body.anatomy, "The rig");
  Character motion;
  motion.body = {character.body.anatomy, {}, character.body.skeleton, {}};
  motion.labels.names = std::move(character.labels.names);
  motion.clips = std::move(character.clips);

  const Skeleton& skeleton = character.body.skeleton;
  std::vector<int> above = skeleton.parents;
  for (const Limb& limb : {roles.arms[Left], roles.arms[Right], roles.legs[Left], roles.legs[Right]})
    above[limb.end] = limb.lower;
  // They are listed from the hips outward, so parents come first.
  Rejointing to;
  std::vector<int> places(skeleton.size(), kNoJoint);
  for (const HumanBone& bone : humanBonesOf({skeleton, character.body.anatomy})) {
    int parent = above[bone.joint];
    while (parent != kNoJoint && places[parent] == kNoJoint) parent = above[parent];
    const int fallback = to.sources.empty() ? kNoJoint : 0;
    places[bone.joint] = to.add(parent == kNoJoint ? fallback : places[parent], skeleton.positions[bone.joint],
                                character.body.anatomy.roles[bone.joint], bone.joint);
  }
  rejoint(motion, to, 0);
  return standUpright(inTPose(std::move(motion)), {roles.frame, 1, Vec3{}});
}

}  // namespace sinew
