// The module's functions and types for recognising a body and fitting its skeleton.
#include "export_function.h"
#include "fit/fit.h"
#include "fit/stance.h"

namespace sinew::wasm {
namespace {

using emscripten::value_object;

void registerFitTypes() {
  value_object<StanceOverrides>("StanceOverrides")
      .field("up", &StanceOverrides::up)
      .field("forward", &StanceOverrides::forward)
      .field("metresPerUnit", &StanceOverrides::metresPerUnit)
      .field("figure", &StanceOverrides::figure);
  listed<Pin>("Pin").field("joint", &Pin::joint).field("position", &Pin::position);
  listed<Marker>("Marker").field("name", &Marker::name).field("position", &Marker::position);
  value_object<MarkedStance>("MarkedStance")
      .field("stance", &MarkedStance::stance)
      .field("markers", &MarkedStance::markers);
  emscripten::register_optional<MarkedStance>();
  value_object<FitOptions>("FitOptions")
      .field("type", &FitOptions::type)
      .field("figure", &FitOptions::figure)
      .field("markers", &FitOptions::markers);
  value_object<Fit>("Fit")
      .field("anatomy", &Fit::anatomy)
      .field("skeleton", &Fit::skeleton)
      .field("labels", &Fit::labels)
      .field("mirror", &Fit::mirror)
      .field("confidence", &Fit::confidence)
      .field("doubtful", &Fit::doubtful)
      .field("warnings", &Fit::warnings)
      .field("figures", &Fit::figures);
}

EMSCRIPTEN_BINDINGS(fitting) {
  registerFitTypes();
  exportFunction<[](const MeshContext& context, const std::vector<std::uint8_t>& file) {
    context.cache.recogniser = Recogniser(file);
  }>("useRecogniser");
  exportFunction<[](const MeshContext& context) { return context.cache.recogniser.loaded(); }>("hasRecogniser");
  exportFunction<[](const MeshContext& context, const Body& body, const StanceOverrides& overrides) {
    return findStance(body, context.cache.prepared(), context.cache.recogniser, overrides, context);
  }>("findStance");
  exportFunction<[](const MeshContext& context, const Character&, const Stance& stance) {
    return context.cache.place(stance);
  }>("standUpright");
  exportFunction<[](const Context&, const MarkedStance& marked, const Mesh& filed) {
    return stoodAsMarked(filed, marked);
  }>("stoodAsMarked");
  exportFunction<[](const MeshContext& context, const Mesh&, const Frame& frame, const FitOptions& options) {
    return fitSkeleton(context.cache.prepared(), context.cache.recogniser, frame, options, context);
  }>("fitSkeleton");
  exportFunction<[](const MeshContext& context, const Mesh&, const Skeleton& skeleton, const std::vector<Pin>& pins) {
    return withPins(skeleton, context.cache.prepared().coarseSurface(), pins, context.threads);
  }>("withPins");
}

}  // namespace
}  // namespace sinew::wasm
