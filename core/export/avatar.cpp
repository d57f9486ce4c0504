#include "export/avatar.h"

#include <algorithm>
#include <utility>

#include "anatomy/humanoid_layout.h"
#include "anatomy/tetrapod.h"
#include "base/error.h"
#include "character/placement.h"
#include "edit/skeleton_changes.h"
#include "export/face.h"
#include "export/joint_axes.h"
#include "export/t_pose.h"

namespace sinew {
namespace {

Tetrapod rolesForVrm(const Body& body) {
  if (body.skeleton.size() == 0 || body.weights.empty())
    throw Error(ErrorCode::Unsupported, "VRM holds only rigged humanoids, and this model has no skin; rig it first.");
  if (body.anatomy.body != BodyType::Humanoid) {
    throw Error(ErrorCode::Unsupported, "VRM holds only humanoids, and this is a {}; export it as GLB or FBX.",
                kBodyTypeNames[std::to_underlying(body.anatomy.body)]);
  }
  Tetrapod roles = *tetrapodOf(body.skeleton, body.anatomy);
  if (roles.neck.empty())
    throw Error(ErrorCode::Unsupported, "VRM needs a head joint, and this skeleton has none above its chest.");
  if (roles.spine.size() < 2)
    throw Error(ErrorCode::Unsupported, "VRM needs a spine joint, and this skeleton has none above its hips.");
  return roles;
}

/// VRM wants each foot and hand beneath its limb, where a rig made for IK hangs it from a control.
void hangEndsFromLimbs(Character& character, const Tetrapod& roles) {
  Body& body = character.body;
  std::vector<JointChange> changes;
  for (const Limb& limb : {roles.arms[Left], roles.arms[Right], roles.legs[Left], roles.legs[Right]}) {
    if (!isWithin(body.skeleton, limb.end, limb.lower)) changes.push_back({limb.end, limb.lower});
  }
  ChangedRig changed = changedRig({body.skeleton, body.anatomy}, character.labels.axes, BodyType::Humanoid, changes);
  std::vector<std::uint16_t> places(changed.sources.size());
  for (std::size_t j = 0; j < places.size(); ++j) places[changed.sources[j]] = static_cast<std::uint16_t>(j);
  for (auto& [joints, weights] : body.weights) {
    for (int slot = 0; slot < kMaxInfluences && weights[slot] > 0; ++slot) joints[slot] = places[joints[slot]];
  }
  JointLabels labels{character.labels.names, std::move(changed.axes)};
  for (std::size_t j = 0; j < labels.names.size(); ++j) labels.names[places[j]] = character.labels.names[j];
  character.labels = std::move(labels);
  character.springs = carrySprings(character.springs, body.skeleton, changed.skeleton, changed.sources);
  body.skeleton = std::move(changed.skeleton);
  body.anatomy = std::move(changed.anatomy);
}

bool holdsArmsOut(const Skeleton& skeleton, const Tetrapod& roles) {
  constexpr double kLeastCosine = 0.95;
  return std::ranges::all_of(kSides, [&](Side side) {
    const Vec3 arm = skeleton.positions[roles.arms[side].end] - skeleton.positions[roles.arms[side].upper];
    return outwardSign(side) * dot(arm, roles.frame.left()) > kLeastCosine * length(arm);
  });
}

void addFace(Avatar& avatar) {
  const int head = std::ranges::find(avatar.bones, humanBoneName({BodyPart::Head}), &HumanBone::name)->joint;
  const auto [eyes, jaw] = rigFace(avatar.character, head);
  for (const HumanBone& bone : {HumanBone{"LeftEye", eyes[Left]}, {"RightEye", eyes[Right]}, {"Jaw", jaw}}) {
    if (bone.joint != kNoJoint) avatar.bones.push_back(bone);
  }
}

}  // namespace

std::vector<HumanBone> humanBonesOf(const Rig& rig) {
  const Tetrapod roles = requireHumanoid(rig.skeleton, rig.anatomy, "The rig");
  std::vector<HumanBone> bones;
  const auto add = [&](int joint, std::size_t ordinal = 0) {
    if (joint != kNoJoint) bones.push_back({humanBoneName(rig.anatomy.roles[joint], ordinal), joint});
  };
  const std::vector<int>& spine = roles.spine;
  add(spine[0]);
  if (spine.size() > 1) add(spine[1]);
  if (spine.size() > 2) add(spine[std::max<std::size_t>(2, spine.size() - 2)], 1);
  if (spine.size() > 3) add(spine.back(), 2);
  if (roles.neck.size() > 1) add(roles.neck.front());
  if (!roles.neck.empty()) bones.push_back({humanBoneName({BodyPart::Head}), roles.neck.back()});
  for (const Side side : kSides) {
    const Limb& arm = roles.arms[side];
    const Limb& leg = roles.legs[side];
    for (const int joint : {arm.girdle, arm.upper, arm.lower, arm.end, leg.upper, leg.lower, leg.end, leg.tip})
      add(joint);
    if (roles.hands[side].palm != arm.end) continue;
    for (const std::vector<int>& finger : roles.hands[side].fingers) {
      for (std::size_t i = 0; i < std::min<std::size_t>(finger.size(), 3); ++i) add(finger[i], i);
    }
  }
  return bones;
}

Avatar asAvatar(Character character, const AvatarForm& form) {
  validate(character);
  const Tetrapod roles = rolesForVrm(character.body);
  character.clips.clear();
  character.loosePoses.clear();

  const bool keepsPose = form.ownPose && holdsArmsOut(character.body.skeleton, roles);
  if (!keepsPose || form.upgrades)
    character = inTPose(std::move(character), keepsPose ? Reposing::ThumbsAndFeet : Reposing::Whole);

  Avatar avatar;
  avatar.character = standUpright(std::move(character), {roles.frame});
  const Body& body = avatar.character.body;
  std::vector<Quat>& axes = avatar.character.labels.axes;
  if (axes.empty()) axes = engineAxes(body.skeleton, body.anatomy);
  hangEndsFromLimbs(avatar.character, roles);
  avatar.bones = humanBonesOf({body.skeleton, body.anatomy});
  if (form.face) addFace(avatar);
  if (form.version == 0)
    avatar.character = standUpright(std::move(avatar.character), {{Axis::PlusY, Axis::MinusZ}, 1, Vec3{}});
  avatar.ownAxes = axes;
  const bool plain = form.upgrades || form.version == 0;
  if (plain) std::ranges::fill(axes, Quat{});
  avatar.springs = hangSpringBones(avatar.character, form.version);
  if (plain) std::ranges::fill(axes, Quat{});
  avatar.ownAxes.insert(avatar.ownAxes.end(), axes.begin() + std::ssize(avatar.ownAxes), axes.end());
  return avatar;
}

}  // namespace sinew
