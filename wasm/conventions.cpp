// The module's functions for giving a character the form that other programs expect.
#include "character/twist.h"
#include "edit/joint_budget.h"
#include "export/avatar.h"
#include "export/joint_axes.h"
#include "export/t_pose.h"
#include "export_function.h"

namespace sinew::wasm {

template <>
struct Names<Fingers> {
  static constexpr std::array kAll{"none", "mitten", "three", "full"};
};

namespace {

EMSCRIPTEN_BINDINGS(conventions) {
  listed<HumanBone>("HumanBone").field("name", &HumanBone::name).field("joint", &HumanBone::joint);
  emscripten::register_type<Fingers>(typeScriptUnion<Fingers>().c_str());

  exportFunction<[](const Context&, const Rig& rig) { return engineAxes(rig.skeleton, rig.anatomy); }>("engineAxes");
  exportFunction<[](const Context&, const Rig& rig) { return humanBonesOf(rig); }>("humanBonesOf");
  exportFunction<[](const Context&, const Character& character) { return inTPose(character); }>("inTPose");
  exportFunction<[](const Context&, const Character& character) { return withTwistJoints(character); }>(
      "withTwistJoints");
  exportFunction<[](const Context&, const Rig& rig, Clip clip) {
    validate(rig.anatomy, rig.skeleton);
    validate(clip, rig.skeleton);
    driveTwist(rig.skeleton, rig.anatomy, clip.poses);
    return clip;
  }>("withTwistDriven");
  exportFunction<[](const Context&, const Character& character, Fingers fingers) {
    return withFingers(character, fingers);
  }>("withFingers");
  exportFunction<[](const Context&, const Character& character, int most) {
    return withinJointBudget(character, most);
  }>("withinJointBudget");
}

}  // namespace
}  // namespace sinew::wasm
