// The module's functions for giving a character the form that a game engine expects.
#include "export/control_points.h"
#include "export/engine_clips.h"
#include "export/engine_skeleton.h"
#include "export_function.h"

namespace sinew::wasm {

template <>
struct Names<Engine> {
  static constexpr std::array kAll{"unreal", "unreal-through-gltf", "mixamo", "godot"};
};

namespace {

EMSCRIPTEN_BINDINGS(engines) {
  emscripten::register_type<Engine>(typeScriptUnion<Engine>().c_str());
  emscripten::value_object<EngineCharacter>("EngineCharacter")
      .field("character", &EngineCharacter::character)
      .field("merged", &EngineCharacter::merged)
      .field("sources", &EngineCharacter::sources)
      .field("posedAxes", &EngineCharacter::posedAxes);
  listed<ControlMesh>("ControlMesh")
      .field("points", &ControlMesh::points)
      .field("vertices", &ControlMesh::vertices)
      .field("normals", &ControlMesh::normals)
      .field("edges", &ControlMesh::edges)
      .field("smooth", &ControlMesh::smooth);

  exportFunction<[](const Context&, const Character& character, Engine engine) {
    return onEngineSkeleton(character, engine);
  }>("onEngineSkeleton");
  exportFunction<[](const Context&, const Character& character) { return asAvatarMotion(character); }>(
      "asAvatarMotion");
  exportFunction<[](const Context&, const Character& character) { return withRootMotion(character); }>(
      "withRootMotion");
  exportFunction<[](const Context&, const Skeleton& skeleton, const Clip& clip, double rate) {
    return atFrameRate(skeleton, clip, rate);
  }>("atFrameRate");
  exportFunction<[](const Context&, const Character& character, const std::vector<std::uint32_t>& firsts) {
    return controlMeshesOf(character, firsts);
  }>("controlMeshesOf");
}

}  // namespace
}  // namespace sinew::wasm
