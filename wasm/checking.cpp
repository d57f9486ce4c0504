// The module's function and types for checking a rig.
#include "check/check.h"
#include "export_function.h"

namespace sinew::wasm {

template <>
struct Names<Fault> {
  static constexpr std::array kAll = kFaultNames;
};
template <>
struct Names<Severity> {
  static constexpr std::array kAll = kSeverityNames;
};
template <>
struct Names<PoseSource> {
  static constexpr std::array kAll = kPoseSourceNames;
};

namespace {

EMSCRIPTEN_BINDINGS(checking) {
  emscripten::register_type<Fault>(typeScriptUnion<Fault>().c_str());
  emscripten::register_type<Severity>(typeScriptUnion<Severity>().c_str());
  emscripten::register_type<PoseSource>(typeScriptUnion<PoseSource>().c_str());
  emscripten::value_object<Showing>("Showing")
      .field("source", &Showing::source)
      .field("clip", &Showing::clip)
      .field("seconds", &Showing::seconds);
  listed<Finding>("Finding")
      .field("kind", &Finding::kind)
      .field("severity", &Finding::severity)
      .field("joint", &Finding::joint)
      .field("vertex", &Finding::vertex)
      .field("place", &Finding::place)
      .field("pose", &Finding::pose)
      .field("measure", &Finding::measure)

      .field("outward", &Finding::outward)
      .field("otherClips", &Finding::otherClips);

  exportFunction<[](const MeshContext& context, const Body& body, const std::vector<Clip>& clips) {
    return checkRig(body, context.cache.prepared(), clips, context);
  }>("checkRig");
}

}  // namespace
}  // namespace sinew::wasm
