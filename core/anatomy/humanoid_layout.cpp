#include "anatomy/humanoid_layout.h"

#include <ranges>
#include <string>

namespace sinew {
namespace {

using enum BodyPart;

void addFingers(LabelledSkeleton& rig, Side side, int hand, std::span<const FingerLandmarks> fingers) {
  constexpr std::array kRoles{Thumb, Index, Middle, Ring, Little};
  for (std::size_t finger = 0; finger < fingers.size(); ++finger) {
    int parent = hand;
    for (std::size_t bone = 0; bone < fingers[finger].size(); ++bone) {
      const Role role{kRoles.at(finger), side};
      parent = rig.add(humanBoneName(role, bone), parent, fingers[finger][bone], role);
    }
  }
}

}  // namespace

std::string humanBoneName(Role role, std::size_t ordinal) {
  std::string name;
  for (const auto word : std::views::split(nameOf(role), '-')) {
    name += static_cast<char>(word.front() - 'a' + 'A');
    name.append(word.begin() + 1, word.end());
  }
  if (role.part == Spine) return std::array{"Spine", "Chest", "UpperChest"}.at(ordinal);
  if (role.part == Thumb) return name + std::array{"Metacarpal", "Proximal", "Distal"}.at(ordinal);
  if (role.part > Thumb) return name + std::array{"Proximal", "Intermediate", "Distal"}.at(ordinal);
  return name;
}

LabelledSkeleton layOutHumanoid(const HumanoidLandmarks& landmarks) {
  LabelledSkeleton rig;
  const auto add = [&](Role role, int parent, std::optional<Vec3> position, std::size_t ordinal = 0) {
    return position ? rig.add(humanBoneName(role, ordinal), parent, *position, role) : parent;
  };

  const int hips = add({Hips}, rig.add("Root", kNoJoint, landmarks.root), landmarks.hips);
  const int spine = add({Spine}, hips, landmarks.spine);
  const int chest = add({Spine}, add({Spine}, spine, landmarks.chest, 1), landmarks.upperChest, 2);
  add({Head}, add({Neck}, chest, landmarks.neck), landmarks.head);
  for (const Side side : kSides) {
    const SideLandmarks& at = landmarks.sides[side];
    const int upperArm = add({UpperArm, side}, add({Shoulder, side}, chest, at.collar), at.shoulder);
    addFingers(rig, side, add({Hand, side}, add({LowerArm, side}, upperArm, at.elbow), at.wrist), at.fingers);
    const int lowerLeg = add({LowerLeg, side}, add({UpperLeg, side}, hips, at.hip), at.knee);
    add({Toes, side}, add({Foot, side}, lowerLeg, at.ankle), at.toes);
  }
  rig.addChain("Tail", hips, landmarks.tail, {Tail});
  return rig;
}

}  // namespace sinew
