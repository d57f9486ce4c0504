#include "character/placement.h"

#include <cmath>

#include "anatomy/read_anatomy.h"
#include "base/bounds.h"

namespace sinew {
namespace {

int turnAxisMask(int mask, Frame frame) {
  const auto bit = [&](int axis) { return static_cast<double>(mask >> axis & 1); };
  const Vec3 turned = Frame{frame.up, frame.forward}.toUpright(Vec3{bit(0), bit(1), bit(2)});
  return (turned.x != 0 ? 1 : 0) + (turned.y != 0 ? 2 : 0) + (turned.z != 0 ? 4 : 0);
}

}  // namespace

Vec3 footingOf(const Bounds& bounds) {
  if (bounds.empty()) return {};
  const bool overOrigin = bounds.low.x <= 0 && bounds.high.x >= 0 && bounds.low.z <= 0 && bounds.high.z >= 0;
  return overOrigin ? Vec3{0, bounds.low.y, 0} : Vec3{bounds.centre().x, bounds.low.y, bounds.centre().z};
}

Character standUpright(Character character, const Stance& stance) {
  validate(character);
  validate(stance.frame);
  const Frame frame = stance.frame;
  const double scale = stance.metresPerUnit;
  const Vec3 origin =
      stance.footing ? *stance.footing : footingOf(boundsOf(toUpright(character.body.mesh.positions, frame)));
  const auto placePoint = [&](Vec3& point) { point = (frame.toUpright(point) - origin) * scale; };
  const auto placePose = [&](JointPose& pose) {
    pose = {frame.toUpright(pose.rotation), frame.toUpright(pose.offset) * scale};
  };

  Anatomy& anatomy = character.body.anatomy;
  anatomy = standingAs(character.body.skeleton, anatomy, frame);
  const Frame stood = anatomy.upright;
  const Frame square{frame.up, frame.forward};
  anatomy.upright = {nearestAxis(square.toUpright(direction(stood.up))),
                     nearestAxis(square.toUpright(direction(stood.forward)))};
  if (stood.up == frame.up) anatomy.upright = anatomy.upright.turned(stood.yaw - frame.yaw);
  for (Vec3& position : character.body.mesh.positions) placePoint(position);
  for (Vec3& position : character.body.skeleton.positions) placePoint(position);
  moveVectors(
      character.appearance, [&](std::uint32_t, Vec3 vector) { return frame.toUpright(vector); },
      [&](std::uint32_t, Vec3 vector) { return frame.toUpright(vector) * scale; });
  for (Quat& axes : character.labels.axes) axes = frame.uprighting() * axes;
  for (Anchor& anchor : character.anchors) {
    placePoint(anchor.position);
    anchor.maxDisplacement *= scale;
    anchor.radius *= scale;
    anchor.axisMask = turnAxisMask(anchor.axisMask, frame);
  }
  for (SpringChain& chain : character.springs.chains) {
    placePoint(chain.tip);
    chain.sag = frame.toUpright(chain.sag);
    for (SpringJoint& spring : chain.joints) spring.radius *= scale;
  }
  for (Collider& collider : character.springs.colliders) {
    placePoint(collider.from);
    placePoint(collider.to);
    collider.radius *= scale;
  }
  for (JointPose& pose : character.loosePoses) placePose(pose);
  for (Clip& clip : character.clips) {
    for (JointPose& pose : clip.poses) placePose(pose);
  }
  return character;
}

}  // namespace sinew
