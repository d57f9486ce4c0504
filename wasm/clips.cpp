// The module's functions and types for editing clips, and for showing them.
#include "clips/cross_fade.h"
#include "clips/hand_shape.h"
#include "clips/joint_offset.h"
#include "clips/layer.h"
#include "clips/loop.h"
#include "clips/mirror.h"
#include "clips/timing.h"
#include "clips/travel.h"
#include "export_function.h"
#include "motion/contacts.h"

namespace sinew::wasm {

template <>
struct Names<HandShape> {
  static constexpr std::array kAll{"relaxed", "open", "fist", "grip", "point", "thumbs-up", "peace"};
};
template <>
struct Names<Side> {
  static constexpr std::array kAll{"left", "right"};
};

namespace {

void registerClipTypes() {
  emscripten::register_type<HandShape>(typeScriptUnion<HandShape>().c_str());
  emscripten::register_type<Side>(typeScriptUnion<Side>().c_str());
  emscripten::register_optional<Side>();
  emscripten::value_object<JointOffset>("JointOffset")
      .field("joint", &JointOffset::joint)
      .field("turn", &JointOffset::turn)
      .field("twist", &JointOffset::twist)
      .field("move", &JointOffset::move);
  listed<FootContacts>("FootContacts").field("joint", &FootContacts::joint).field("seconds", &FootContacts::seconds);
}

void exportEdits() {
  exportFunction<[](const Context&, const Skeleton& skeleton, const Clip& clip, double from, double to) {
    return trimmed(skeleton, clip, from, to);
  }>("trimmed");
  exportFunction<[](const Context&, const Skeleton& skeleton, const Clip& clip, double factor) {
    return atSpeed(skeleton, clip, factor);
  }>("atSpeed");
  exportFunction<[](const Context&, const Rig& rig, const Clip& clip) { return reversed(rig, clip); }>("reversed");
  exportFunction<[](const Context&, const Rig& rig, const Clip& clip) { return mirroredClip(rig, clip); }>(
      "mirroredClip");
  exportFunction<[](const Context&, const Rig& rig, const Clip& clip) { return heldInPlace(rig, clip); }>(
      "heldInPlace");
  exportFunction<[](const Context&, const Rig& rig, const Clip& clip, double angle) {
    return turnedBy(rig, clip, angle);
  }>("turnedBy");
  exportFunction<[](const Context&, const Rig& rig, const Clip& clip, double angle) {
    return withHeading(rig, clip, angle);
  }>("withHeading");
  exportFunction<[](const Context&, const Rig& rig, const Clip& clip, bool cut) { return looped(rig, clip, cut); }>(
      "looped");
  exportFunction<[](const Context&, const Rig& rig, const Clip& first, const Clip& second, double seconds) {
    return crossFaded(rig, first, second, seconds);
  }>("crossFaded");
  exportFunction<[](const Context&, const Rig& rig, const Clip& base, const Clip& top, const std::optional<int>& from) {
    return layered(rig, base, top, from);
  }>("layered");
  exportFunction<[](const Context&, const Rig& rig, const Clip& clip, HandShape shape,
                    const std::optional<Side>& side) { return withHandShape(rig, clip, shape, side); }>(
      "withHandShape");
  exportFunction<[](const Context&, const Skeleton& skeleton, const Clip& clip, const JointOffset& offset) {
    return withOffset(skeleton, clip, offset);
  }>("withOffset");
}

EMSCRIPTEN_BINDINGS(clips) {
  registerClipTypes();
  exportEdits();
  exportFunction<[](const Context&, const Rig& rig, const Clip& clip) { return footContacts(rig, clip); }>(
      "footContacts");
  exportFunction<[](const Context&, const Rig& rig, const Clip& clip, int count) {
    return flipbookOf(rig, clip, count);
  }>("flipbookOf");
}

}  // namespace
}  // namespace sinew::wasm
