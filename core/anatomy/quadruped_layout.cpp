#include "anatomy/quadruped_layout.h"

#include <string>

namespace sinew {

LabelledSkeleton layOutQuadruped(const QuadrupedLandmarks& landmarks) {
  using enum BodyPart;
  LabelledSkeleton rig;
  const int hips = rig.add("Hips", rig.add("Root", kNoJoint, landmarks.root), landmarks.hips, {Hips});
  const int chest = rig.add("Chest", rig.add("Spine", hips, landmarks.spine, {Spine}), landmarks.chest, {Spine});
  const int head = rig.add("Head", rig.addChain("Neck", chest, landmarks.neck, {Neck}), landmarks.head, {Head});
  for (std::size_t side = 0; side < landmarks.ears.size(); ++side)
    rig.add(side == Left ? "LeftEar" : "RightEar", head, landmarks.ears[side], {Ear, kSides.at(side)});
  rig.addChain("Tail", hips, landmarks.tail, {Tail});

  for (const Side side : kSides) {
    const auto addLeg = [&](const char* pair, int parent, const LegLandmarks& leg, std::array<BodyPart, 4> parts) {
      constexpr std::array kNames{"UpperLeg", "LowerLeg", "Foot", "Toes"};
      const std::string prefix = std::string(side == Left ? "Left" : "Right") + pair;
      for (std::size_t i = 0; i < leg.size(); ++i)
        parent = rig.add(prefix + kNames[i], parent, leg[i], {parts[i], side});
    };
    addLeg("Front", chest, landmarks.frontLegs[side], {UpperArm, LowerArm, Hand, FrontToes});
    addLeg("Hind", hips, landmarks.hindLegs[side], {UpperLeg, LowerLeg, Foot, Toes});
  }
  return rig;
}

}  // namespace sinew
