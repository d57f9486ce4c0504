#include "clips/hand_shape.h"

#include <utility>

#include "base/error.h"
#include "clips/stage.h"

namespace sinew {

Clip withHandShape(const Rig& rig, const Clip& clip, HandShape shape, std::optional<Side> side) {
  Stage stage(rig);
  const Skeleton& skeleton = stage.skeleton();
  const Tetrapod body = requireHumanoid(rig.skeleton, rig.anatomy, "The rig");
  HandPosture posture;
  for (const Side one : kSides) {
    if (side.value_or(one) == one) posture.append_range(postureOf(skeleton, body.hands[one], one, shape));
  }
  if (posture.empty()) throw Error(ErrorCode::Unsupported, "The hand has no finger joints to pose.");

  Clip posed = stage.enter(clip);
  std::vector<Articulation> joints(skeleton.size());
  for (std::size_t k = 0; k < posed.times.size(); ++k) {
    articulate(skeleton, posed.key(k), joints);
    for (const auto& [joint, rotation] : posture) joints[joint].rotation = rotation;
    compose(skeleton, joints, posed.key(k));
  }
  return stage.leave(std::move(posed));
}

}  // namespace sinew
