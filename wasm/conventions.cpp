// The module's functions for giving a character the form that other programs expect.
#include "export/avatar.h"
#include "export/joint_axes.h"
#include "export/t_pose.h"
#include "export_function.h"

namespace sinew::wasm {
namespace {

EMSCRIPTEN_BINDINGS(conventions) {
  listed<HumanBone>("HumanBone").field("name", &HumanBone::name).field("joint", &HumanBone::joint);
  listed<SpringBone>("SpringBone")
      .field("pivot", &SpringBone::pivot)
      .field("tail", &SpringBone::tail)
      .field("centre", &SpringBone::centre)
      .field("stiffness", &SpringBone::stiffness)
      .field("drag", &SpringBone::drag);
  emscripten::value_object<Avatar>("Avatar")
      .field("character", &Avatar::character)
      .field("bones", &Avatar::bones)
      .field("springs", &Avatar::springs);

  exportFunction<[](const Context&, const Rig& rig) { return engineAxes(rig.skeleton, rig.anatomy); }>("engineAxes");
  exportFunction<[](const Context&, const Rig& rig) { return humanBonesOf(rig); }>("humanBonesOf");
  exportFunction<[](const Context&, const Character& character) { return inTPose(character); }>("inTPose");
  exportFunction<[](const Context&, const Character& character) { return asAvatar(character); }>("asAvatar");
}

}  // namespace
}  // namespace sinew::wasm
