#include "character/character.h"

#include <algorithm>

#include "base/error.h"
#include "base/limits.h"

namespace sinew {
namespace {

void validateLabels(const JointLabels& labels, std::size_t jointCount) {
  const auto fits = [&](std::size_t count) { return count == 0 || count == jointCount; };
  if (!fits(labels.names.size()) || !fits(labels.axes.size())) {
    throw Error(ErrorCode::BadInput, "The joints' names or axes are not one for each joint.");
  }
  if (!std::ranges::all_of(labels.axes, isUnit)) {
    throw Error(ErrorCode::BadInput, "A joint's axes are not a rotation.");
  }
}

}  // namespace

void validate(Frame frame) {
  if (!perpendicular(frame.up, frame.forward)) {
    throw Error(ErrorCode::BadInput, "Up and forward lie along the same axis; choose two different axes.");
  }
}

void requireSkin(const Body& body) {
  validate(body.frame);
  requireJoints(body.skeleton);
  requireSurface(body.mesh);
  validate(body.weights, body.mesh.positions.size(), body.skeleton.size());
}

void validate(const Character& character) {
  const auto& [frame, mesh, skeleton, weights] = character.body;
  validate(frame);
  validate(mesh);
  validate(character.appearance, mesh);
  validate(skeleton);
  validateLabels(character.labels, skeleton.parents.size());
  if (!weights.empty()) validate(weights, mesh.positions.size(), skeleton.size());
  validate(character.anchors);

  std::size_t jointPoses = character.loosePoses.size();
  if (jointPoses > 0 && (skeleton.size() == 0 || jointPoses % skeleton.size() != 0)) {
    throw Error(ErrorCode::BadInput, "A pose of the library does not have one entry for each joint.");
  }
  for (const Clip& clip : character.clips) {
    validate(clip, skeleton);
    jointPoses += clip.poses.size();
  }
  checkLimit(jointPoses, kLimits.jointPoses, "joint poses");
}

}  // namespace sinew
