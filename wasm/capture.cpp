// The module's functions for motion capture.
#include "motion/capture.h"

#include "export_function.h"
#include "import/channel_table.h"

namespace sinew::wasm {
namespace {

EMSCRIPTEN_BINDINGS(capture) {
  using emscripten::value_object;
  emscripten::register_optional<Frame>();
  value_object<ChannelTable>("ChannelTable")
      .field("columns", &ChannelTable::columns)
      .field("frameTime", &ChannelTable::frameTime);
  value_object<Capture>("Capture")
      .field("rig", &Capture::rig)
      .field("axes", &Capture::axes)
      .field("clips", &Capture::clips)
      .field("repairs", &Capture::repairs);

  // The rows and the clips cross apart from their structs, which embind would copy.
  exportFunction<[](const Context&, const Skeleton& offsets, const ChannelTable& table, std::vector<float> rows,
                    bool thinKeys) {
    Scene scene = sceneOf(offsets, table, rows);
    rows = std::vector<float>();
    scene.thinKeys = thinKeys;
    return importScene(std::move(scene));
  }>("importChannels");
  exportFunction<[](const Context&, const Rig& rig, const std::vector<Quat>& axes, std::vector<Clip> clips,
                    const std::optional<Frame>& declared) {
    return repairCapture({rig, axes, std::move(clips)}, declared);
  }>("repairCapture");
}

}  // namespace
}  // namespace sinew::wasm
