#include "character/character.h"

#include <algorithm>

#include "anatomy/read_anatomy.h"
#include "base/bounds.h"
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

Anatomy readAnatomy(const Body& body, std::optional<BodyType> type) {
  const Vec3 extent = body.mesh.positions.empty() ? Vec3{} : boundsOf(body.mesh.positions).size();
  return readAnatomy(body.skeleton, body.anatomy.upright, extent, type);
}

void requireSkin(const Body& body) {
  requireJoints(body.skeleton);
  validate(body.anatomy, body.skeleton);
  requireSurface(body.mesh);
  validate(body.weights, body.mesh.positions.size(), body.skeleton.size());
}

void validate(const Character& character) {
  const auto& [anatomy, mesh, skeleton, weights] = character.body;
  validate(mesh);
  validate(character.appearance, mesh);
  validate(anatomy, skeleton);
  validateLabels(character.labels, skeleton.parents.size());
  if (!weights.empty()) validate(weights, mesh.positions.size(), skeleton.size());
  validate(character.anchors);
  validate(character.springs, skeleton);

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
