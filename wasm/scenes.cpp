// The module's functions for the scene graphs of glTF and FBX.
#include "export/euler_curves.h"
#include "export_function.h"
#include "import/scene.h"

namespace sinew::wasm {
namespace {

EMSCRIPTEN_BINDINGS(scenes) {
  using emscripten::value_object;
  emscripten::value_array<Quat>("Quat").element(&Quat::x).element(&Quat::y).element(&Quat::z).element(&Quat::w);
  listed<SceneNode>("SceneNode")
      .field("parent", &SceneNode::parent)
      .field("translation", &SceneNode::translation)
      .field("rotation", &SceneNode::rotation)
      .field("scale", &SceneNode::scale)
      .field("bindMatrix", &SceneNode::bindMatrix);
  listed<Channel>("Channel")
      .field("node", &Channel::node)
      .field("path", &Channel::path)
      .field("interpolation", &Channel::interpolation)
      .field("times", &Channel::times)
      .field("values", &Channel::values);
  listed<Animation>("Animation").field("name", &Animation::name).field("channels", &Animation::channels);
  listed<Primitive>("Primitive")
      .field("node", &Primitive::node)
      .field("part", &Primitive::part)
      .field("positions", &Primitive::positions)
      .field("triangles", &Primitive::triangles)
      .field("skin", &Primitive::skin)
      .field("inverseBinds", &Primitive::inverseBinds)
      .field("skinning", &Primitive::skinning);
  value_object<Scene>("Scene")
      .field("nodes", &Scene::nodes)
      .field("joints", &Scene::joints)
      .field("primitives", &Scene::primitives)
      .field("animations", &Scene::animations)
      .field("thinKeys", &Scene::thinKeys);
  value_object<ImportedScene>("ImportedScene")
      .field("character", &ImportedScene::character)
      .field("scalingClips", &ImportedScene::scalingClips)
      .field("thinnedKeys", &ImportedScene::thinnedKeys);
  value_object<EulerCurves>("EulerCurves").field("times", &EulerCurves::times).field("angles", &EulerCurves::angles);

  exportFunction<[](const Context&, Scene scene) { return importScene(std::move(scene)); }>("importScene");
  exportFunction<[](const Context&, const std::vector<double>& times, const std::vector<Quat>& rotations) {
    return eulerCurves(times, rotations);
  }>("eulerCurves");
}

}  // namespace
}  // namespace sinew::wasm
