#include "export/avatar.h"

#include <algorithm>
#include <array>
#include <optional>
#include <ranges>
#include <utility>

#include "base/error.h"
#include "character/placement.h"
#include "export/joint_axes.h"
#include "export/t_pose.h"
#include "rig/anatomy.h"
#include "rig/hand.h"

namespace sinew {
namespace {

Tetrapod rolesForVrm(const Body& body) {
  if (body.skeleton.size() == 0 || body.weights.empty())
    throw Error(ErrorCode::Unsupported, "VRM holds only rigged humanoids, and this model has no skin; rig it first.");
  std::optional<Tetrapod> roles = findFourLimbedBody(body.skeleton, body.frame);
  if (!roles || roles->onAllFours) {
    throw Error(ErrorCode::Unsupported, "VRM holds only humanoids, and this is a {}; export it as GLB or FBX.",
                roles ? "quadruped" : "creature");
  }
  if (roles->neck.empty())
    throw Error(ErrorCode::Unsupported, "VRM needs a head joint, and this skeleton has none above its chest.");
  return *std::move(roles);
}

void addFingers(std::vector<HumanBone>& bones, const std::string& side, const std::vector<std::vector<int>>& fingers) {
  constexpr std::array kFingers{"Thumb", "Index", "Middle", "Ring", "Little"};
  constexpr std::array kThumbParts{"Metacarpal", "Proximal", "Distal"};
  constexpr std::array kFingerParts{"Proximal", "Intermediate", "Distal"};
  for (std::size_t finger = 0; finger < std::min(fingers.size(), kFingers.size()); ++finger) {
    for (std::size_t part = 0; part < fingers[finger].size(); ++part)
      bones.push_back(
          {side + kFingers[finger] + (finger == 0 ? kThumbParts : kFingerParts)[part], fingers[finger][part]});
  }
}

/// Joints between those with roles are allowed, and keep still.
std::vector<HumanBone> humanBonesOf(const Skeleton& skeleton, const Tetrapod& roles) {
  const std::vector<int>& spine = roles.spine;
  std::vector<HumanBone> bones{{"hips", spine[0]}, {"spine", spine[1]}, {"head", roles.neck.back()}};
  if (spine.size() > 2) bones.push_back({"chest", spine[std::max<std::size_t>(2, spine.size() - 2)]});
  if (spine.size() > 3) bones.push_back({"upperChest", spine.back()});
  if (roles.neck.size() > 1) bones.push_back({"neck", roles.neck.front()});
  for (const Side side : kSides) {
    const std::string prefix = side == Left ? "left" : "right";
    const Limb& arm = roles.arms[side];
    const Limb& leg = roles.legs[side];
    const std::array<HumanBone, 8> limbs{{{"Shoulder", arm.girdle},
                                          {"UpperArm", arm.upper},
                                          {"LowerArm", arm.lower},
                                          {"Hand", arm.end},
                                          {"UpperLeg", leg.upper},
                                          {"LowerLeg", leg.lower},
                                          {"Foot", leg.end},
                                          {"Toes", leg.tip}}};
    for (const auto& [part, joint] : limbs) {
      if (joint != kNoJoint) bones.push_back({prefix + part, joint});
    }
    addFingers(bones, prefix, findFingerChains(skeleton, arm.end));
  }
  return bones;
}

template <class Item>
void reorder(std::vector<Item>& items, const std::vector<int>& order) {
  const std::vector<Item> before = items;
  for (std::size_t i = 0; i < items.size(); ++i) items[i] = before[order[i]];
}

/// VRM wants each foot and hand beneath its limb, where a rig made for IK hangs it from a control. Those joints go
/// last, so that parents still come first.
void hangEndsFromLimbs(Avatar& avatar, const Tetrapod& roles) {
  Skeleton& skeleton = avatar.character.body.skeleton;
  std::vector<int> parents = skeleton.parents;
  auto order = std::ranges::to<std::vector>(std::views::iota(0, skeleton.size()));
  for (const Limb& limb : {roles.arms[Left], roles.arms[Right], roles.legs[Left], roles.legs[Right]}) {
    if (isWithin(skeleton, limb.end, limb.lower)) continue;
    parents[limb.end] = limb.lower;
    std::ranges::stable_partition(order, [&](int joint) { return !isWithin(skeleton, joint, limb.end); });
  }
  std::vector<int> places(order.size());
  for (int place = 0; place < skeleton.size(); ++place) places[order[place]] = place;

  for (int j = 0; j < skeleton.size(); ++j)
    skeleton.parents[places[j]] = parents[j] == kNoJoint ? kNoJoint : places[parents[j]];
  reorder(skeleton.positions, order);
  reorder(avatar.character.labels.names, order);
  reorder(avatar.character.labels.axes, order);
  for (HumanBone& bone : avatar.bones) bone.joint = places[bone.joint];
  for (auto& [joints, weights] : avatar.character.body.weights) {
    for (int slot = 0; slot < kMaxInfluences && weights[slot] > 0; ++slot)
      joints[slot] = static_cast<std::uint16_t>(places[joints[slot]]);
  }
}

}  // namespace

Avatar asAvatar(Character character) {
  validate(character);
  const Tetrapod roles = rolesForVrm(character.body);
  character.clips.clear();
  character.loosePoses.clear();

  Avatar avatar;
  avatar.bones = humanBonesOf(character.body.skeleton, roles);
  avatar.character = standUpright(inTPose(std::move(character)), {roles.frame});
  std::vector<Quat>& axes = avatar.character.labels.axes;
  if (axes.empty()) axes = engineAxes(avatar.character.body.skeleton, {});
  hangEndsFromLimbs(avatar, roles);
  avatar.springs = hangSpringBones(avatar.character);
  return avatar;
}

}  // namespace sinew
