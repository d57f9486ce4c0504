// The module's functions for reading, rigging and animating.
#include "anatomy/read_anatomy.h"
#include "base/limits.h"
#include "bind/rebind.h"
#include "character/deformation.h"
#include "dyna/anchors.h"
#include "dyna/bake.h"
#include "dyna/chest.h"
#include "dyna/measure.h"
#include "dyna/tissue.h"
#include "export_function.h"
#include "motion/built_in.h"
#include "motion/retarget.h"
#include "nxa/reader.h"
#include "nxa/writer.h"
#include "rig/bind_quats.h"
#include "rig/node_tracks.h"
#include "sculpt/dog.h"
#include "sculpt/person.h"
#include "sculpt/shark.h"

namespace sinew::wasm {
namespace {

using Bytes = std::vector<std::uint8_t>;
using Clips = std::vector<Clip>;
using Quats = std::vector<Quat>;

void exportFormats() {
  exportFunction<[](const Context&, const Bytes& bytes) { return nxa::read(bytes); }>("readNxa");
  exportFunction<[](const Context&, const Character& character) { return nxa::write(character); }>("writeNxa");
  exportFunction<[](const Context&, const Character& character) { validate(character); }>("validate");
  exportFunction<[](const Context&, const std::vector<std::uint16_t>& joints, const std::vector<float>& weights,
                    int slots) { return importWeights(joints, weights, slots); }>("importWeights");
  exportFunction<[](const Context&, const Skeleton& skeleton, const Quats& axes) { return restNodes(skeleton, axes); }>(
      "restNodes");
  exportFunction<[](const Context&, const Skeleton& skeleton, const Quats& axes, const Clip& clip) {
    return nodeTracks(skeleton, axes, clip);
  }>("nodeTracks");
  exportFunction<[](const Context&, const Quats& orientations) { return measureBindQuats(orientations); }>(
      "measureBindQuats");
}

void exportAnatomy() {
  exportFunction<[](const Context&, const Skeleton& skeleton, BodyType body, const Frame& upright,
                    const std::vector<Role>& roles) { return anatomyOf(skeleton, body, upright, roles); }>("anatomyOf");
  exportFunction<[](const Context&, const Body& body, const std::optional<BodyType>& type) {
    return readAnatomy(body, type);
  }>("readAnatomy");
  exportFunction<[](const Context&, const Rig& rig, const Frame& frame) {
    return standingAs(rig.skeleton, rig.anatomy, frame);
  }>("standingAs");
}

void exportRigging() {
  exportFunction<[](const Context& context) { return sculptPerson(context); }>("sculptPerson");
  exportFunction<[](const Context& context) { return sculptDog(context); }>("sculptDog");
  exportFunction<[](const Context& context) { return sculptShark(context); }>("sculptShark");
  exportFunction<[](const MeshContext& context, const Body& body, const BindOptions& options, const Springs& springs) {
    return rebind(context.cache.binder(), context.cache.prepared(), body, springs, options, context);
  }>("bind");
  exportFunction<[](const Context&, const Body& body, const std::vector<JointPose>& pose, Blending blending) {
    return posedVertices(body, pose, blending);
  }>("posedVertices");
  exportFunction<[](const Context&, const Body& body, const Clips& clips) { return measureDeformation(body, clips); }>(
      "measureDeformation");
}

void exportSoftTissue() {
  exportFunction<[](const Context&, const Body& body, const Vec3& point) { return anchorAt(body, point); }>("anchorAt");
  exportFunction<[](const Context&, const Anchor& anchor, int level) { return atFirmness(anchor, level); }>(
      "atFirmness");
  exportFunction<[](const Context&, const Body& body, const Anchor& anchor) { return reachesSkin(body, anchor); }>(
      "reachesSkin");
  exportFunction<[](const Context&, const Body& body, const std::vector<Anchor>& anchors, const Clips& clips) {
    return measureTissue(body, anchors, clips);
  }>("measureTissue");
  exportFunction<[](const Context&, const Character& character, int maxInfluences) {
    return bakeTissue(character, maxInfluences);
  }>("bakeTissue");
  exportFunction<[](const MeshContext& context, const Body& body) {
    return measureChest(body, context.cache.prepared());
  }>("measureChest");
  exportFunction<[](const Context&, const Body& body, const std::vector<Anchor>& anchors, const Clip& clip) {
    return simulateTissue(body, anchors, clip);
  }>("simulateTissue");
}

void exportMotion() {
  using Matches = std::vector<JointMatch>;
  exportFunction<[](const Context&, const Rig& rig) { return builtInMotions(rig); }>("builtInMotions");
  exportFunction<[](const Context&, const Body& body, const std::string& name, const MotionOptions& options) {
    return generateMotion(body, name, options);
  }>("generateMotion");
  exportFunction<[](const Context&, const Rig& source, const Rig& target, const Matches& corrections) {
    return matchJoints(source, target, corrections);
  }>("matchJoints");
  exportFunction<[](const Context&, const Rig& source, const Clips& clips, const Body& target,
                    const MotionOptions& options, const Matches& corrections) {
    return retarget(source, clips, target, options, corrections);
  }>("retarget");
}

void exportDefaults() {
  exportFunction<[](const Context&) { return kLimits; }>("limits");
  exportFunction<[](const Context&) { return Character{}; }>("emptyCharacter");
  exportFunction<[](const Context&) { return BindOptions{}; }>("defaultBindOptions");
  exportFunction<[](const Context&) { return MotionOptions{}; }>("defaultMotionOptions");
}

EMSCRIPTEN_BINDINGS(functions) {
  const std::string call = "{ threads: number; cache: MeshCache; onProgress(fraction: number): void; onError(code: " +
                           typeScriptUnion<ErrorCode>() + ", message: string): void }";
  emscripten::register_type<Call>(call.c_str());
  emscripten::class_<MeshCache>("MeshCache").constructor();
  emscripten::register_type<Uncopied<Mesh>>("Mesh");
  emscripten::register_type<Uncopied<Body>>("Body");
  emscripten::register_type<Uncopied<Character>>("Character");
  exportFormats();
  exportAnatomy();
  exportRigging();
  exportSoftTissue();
  exportMotion();
  exportDefaults();
}

}  // namespace
}  // namespace sinew::wasm
