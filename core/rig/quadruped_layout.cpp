#include "rig/quadruped_layout.h"

#include <string>

#include "rig/humanoid.h"

namespace sinew {

LabelledSkeleton layOutQuadruped(const QuadrupedLandmarks& landmarks) {
  LabelledSkeleton rig;
  const int hips = rig.add("Hips", rig.add("Root", kNoJoint, landmarks.root), landmarks.hips);
  const int chest = rig.add("Chest", rig.add("Spine", hips, landmarks.spine), landmarks.chest);
  const int head = rig.add("Head", rig.addChain("Neck", chest, landmarks.neck), landmarks.head);
  for (std::size_t side = 0; side < landmarks.ears.size(); ++side)
    rig.add(side == Left ? "LeftEar" : "RightEar", head, landmarks.ears[side]);
  rig.addChain("Tail", hips, landmarks.tail);

  const auto addLeg = [&](const std::string& prefix, int parent, const LegLandmarks& leg) {
    constexpr std::array kParts{"UpperLeg", "LowerLeg", "Foot", "Toes"};
    for (std::size_t part = 0; part < leg.size(); ++part) parent = rig.add(prefix + kParts[part], parent, leg[part]);
  };
  for (const Side side : kSides) {
    const std::string prefix = side == Left ? "Left" : "Right";
    addLeg(prefix + "Front", chest, landmarks.frontLegs[side]);
    addLeg(prefix + "Hind", hips, landmarks.hindLegs[side]);
  }
  return rig;
}

}  // namespace sinew
