// The module's functions for VRM avatars.
#include "export/avatar.h"
#include "export_function.h"

namespace sinew::wasm {
namespace {

EMSCRIPTEN_BINDINGS(avatars) {
  listed<SpringBone>("SpringBone")
      .field("joint", &SpringBone::joint)
      .field("stiffness", &SpringBone::stiffness)
      .field("dragForce", &SpringBone::dragForce)
      .field("gravityPower", &SpringBone::gravityPower)
      .field("hitRadius", &SpringBone::hitRadius);
  listed<SpringBoneChain>("SpringBoneChain")
      .field("name", &SpringBoneChain::name)
      .field("bones", &SpringBoneChain::bones)
      .field("tip", &SpringBoneChain::tip)
      .field("tail", &SpringBoneChain::tail)
      .field("centre", &SpringBoneChain::centre)
      .field("gravityDir", &SpringBoneChain::gravityDir)
      .field("colliders", &SpringBoneChain::colliders);
  emscripten::value_object<SpringBones>("SpringBones")
      .field("chains", &SpringBones::chains)
      .field("colliders", &SpringBones::colliders);
  emscripten::value_object<AvatarForm>("AvatarForm")
      .field("version", &AvatarForm::version)
      .field("upgrades", &AvatarForm::upgrades)
      .field("ownPose", &AvatarForm::ownPose)
      .field("face", &AvatarForm::face);
  emscripten::value_object<Avatar>("Avatar")
      .field("character", &Avatar::character)
      .field("bones", &Avatar::bones)
      .field("springs", &Avatar::springs)
      .field("ownAxes", &Avatar::ownAxes);

  exportFunction<[](const Context&, const Character& character, const AvatarForm& form) {
    return asAvatar(character, form);
  }>("asAvatar");
  exportFunction<[](const Context&, const SpringBones& bones, const Skeleton& skeleton) {
    return springsOf(bones, skeleton);
  }>("springsOf");
}

}  // namespace
}  // namespace sinew::wasm
