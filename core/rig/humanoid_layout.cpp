#include "rig/humanoid_layout.h"

#include <string>

#include "rig/humanoid.h"

namespace sinew {
namespace {

void addFingers(LabelledSkeleton& rig, const std::string& prefix, int hand, std::span<const FingerLandmarks> fingers) {
  constexpr std::array kFingers{"Thumb", "Index", "Middle", "Ring", "Little"};
  constexpr std::array kThumbParts{"Metacarpal", "Proximal", "Distal"};
  constexpr std::array kFingerParts{"Proximal", "Intermediate", "Distal"};
  for (std::size_t finger = 0; finger < fingers.size(); ++finger) {
    int parent = hand;
    for (std::size_t part = 0; part < kFingerParts.size(); ++part) {
      parent = rig.add(prefix + kFingers.at(finger) + (finger == 0 ? kThumbParts : kFingerParts)[part], parent,
                       fingers[finger][part]);
    }
  }
}

}  // namespace

LabelledSkeleton layOutHumanoid(const HumanoidLandmarks& landmarks) {
  LabelledSkeleton result;
  const auto add = [&](const std::string& name, int parent, std::optional<Vec3> position) {
    return position ? result.add(name, parent, *position) : parent;
  };

  const int hips = add("Hips", add("Root", kNoJoint, landmarks.root), landmarks.hips);
  const int spine = add("Spine", hips, landmarks.spine);
  const int chest = add("UpperChest", add("Chest", spine, landmarks.chest), landmarks.upperChest);
  add("Head", add("Neck", chest, landmarks.neck), landmarks.head);
  for (const Side side : kSides) {
    const std::string prefix = side == Left ? "Left" : "Right";
    const SideLandmarks& at = landmarks.sides[side];
    const int upperArm = add(prefix + "UpperArm", add(prefix + "Shoulder", chest, at.collar), at.shoulder);
    addFingers(result, prefix, add(prefix + "Hand", add(prefix + "LowerArm", upperArm, at.elbow), at.wrist),
               at.fingers);
    const int lowerLeg = add(prefix + "LowerLeg", add(prefix + "UpperLeg", hips, at.hip), at.knee);
    add(prefix + "Toes", add(prefix + "Foot", lowerLeg, at.ankle), at.toes);
  }
  result.addChain("Tail", hips, landmarks.tail);
  return result;
}

}  // namespace sinew
