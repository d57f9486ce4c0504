#include "rig/humanoid_layout.h"

#include <string>

#include "rig/humanoid.h"

namespace sinew {

LabelledSkeleton layOutHumanoid(const HumanoidLandmarks& landmarks) {
  LabelledSkeleton result;
  const auto add = [&](const std::string& name, int parent, std::optional<Vec3> position) {
    if (!position) return parent;
    result.skeleton.parents.push_back(parent);
    result.skeleton.positions.push_back(*position);
    result.labels.names.push_back(name);
    return result.skeleton.size() - 1;
  };

  const int hips = add("Hips", add("Root", kNoJoint, landmarks.root), landmarks.hips);
  const int spine = add("Spine", hips, landmarks.spine);
  const int chest = add("UpperChest", add("Chest", spine, landmarks.chest), landmarks.upperChest);
  add("Head", add("Neck", chest, landmarks.neck), landmarks.head);
  for (const Side side : kSides) {
    const std::string prefix = side == Left ? "Left" : "Right";
    const SideLandmarks& at = landmarks.sides[side];
    const int upperArm = add(prefix + "UpperArm", add(prefix + "Shoulder", chest, at.collar), at.shoulder);
    add(prefix + "Hand", add(prefix + "LowerArm", upperArm, at.elbow), at.wrist);
    const int lowerLeg = add(prefix + "LowerLeg", add(prefix + "UpperLeg", hips, at.hip), at.knee);
    add(prefix + "Toes", add(prefix + "Foot", lowerLeg, at.ankle), at.toes);
  }
  return result;
}

}  // namespace sinew
