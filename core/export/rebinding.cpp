#include "export/rebinding.h"

#include "dyna/anchors.h"
#include "rig/joint_motion.h"
#include "rig/skinning.h"

namespace sinew {
namespace {

/// Where blending loses more volume than this, undoing it would throw a vertex far out.
constexpr double kLeastDeterminant = 0.25;

Affine inverseOf(const Affine& transform) {
  const auto rows = transform.cofactors().columns;
  Affine inverse;
  for (int axis = 0; axis < 3; ++axis)
    inverse.columns[axis] = Vec3{rows[0][axis], rows[1][axis], rows[2][axis]} / transform.determinant();
  inverse.shift = -inverse(transform.shift);
  return inverse;
}

/// Makes whole poses relative to `bind` instead.
void rebase(std::span<JointPose> poses, std::span<const JointPose> bind) {
  for (std::size_t i = 0; i < poses.size(); ++i) {
    const auto& [rotation, offset] = bind[i % bind.size()];
    poses[i] = {poses[i].rotation * conjugate(rotation), poses[i].offset - offset};
  }
}

}  // namespace

Character boundInPose(Character character, std::span<const JointPose> pose) {
  validate(character);
  Body& body = character.body;
  if (!body.mesh.positions.empty() || !character.anchors.empty()) requireSkin(body);
  for (SpringChain& chain : character.springs.chains)
    chain.tip = posedPoint(body.skeleton, pose, chain.joints.back().joint, chain.tip);
  for (Collider& collider : character.springs.colliders) {
    for (Vec3* end : {&collider.from, &collider.to}) *end = posedPoint(body.skeleton, pose, collider.joint, *end);
  }
  for (int j = 0; j < body.skeleton.size(); ++j) body.skeleton.positions[j] += pose[j].offset;
  for (std::size_t j = 0; j < character.labels.axes.size(); ++j)
    character.labels.axes[j] = pose[j].rotation * character.labels.axes[j];
  for (Clip& clip : character.clips) rebase(clip.poses, pose);
  rebase(character.loosePoses, pose);

  std::vector<JointPose> wayBack(pose.size());
  rebase(wayBack, pose);
  const auto transformOf = [&](const Influences& influences) {
    const Affine back = skinTransform(body.skeleton, wayBack, influences, Blending::Linear);
    if (back.determinant() >= kLeastDeterminant) return inverseOf(back);
    return inverseOf(skinTransform(body.skeleton, wayBack, influences, Blending::DualQuaternion));
  };
  for (Anchor& anchor : character.anchors)
    anchor.position = transformOf(carrierOf(body, anchor.position))(anchor.position);
  for (std::size_t v = 0; v < body.mesh.positions.size(); ++v)
    body.mesh.positions[v] = transformOf(body.weights[v])(body.mesh.positions[v]);
  moveVectors(
      character.appearance, [&](std::uint32_t v, Vec3 vector) { return skinRotation(pose, body.weights[v]) * vector; },
      [&](std::uint32_t v, Vec3 vector) { return transformOf(body.weights[v]).linear(vector); });
  return character;
}

}  // namespace sinew
