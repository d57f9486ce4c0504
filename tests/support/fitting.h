#pragma once

#include <fstream>
#include <iterator>

#include "fit/fit.h"
#include "fit/stance.h"

namespace sinew::testing {

inline const std::vector<std::uint8_t>& recogniserFile() {
  static const std::vector<std::uint8_t> kBytes = [] {
    std::ifstream file(SINEW_SOURCE_DIR "/models/recogniser.bin", std::ios::binary);
    return std::vector<std::uint8_t>(std::istreambuf_iterator<char>(file), {});
  }();
  return kBytes;
}

inline Fit fitOf(const Mesh& mesh, const FitOptions& options = {}, Frame frame = {}, int threads = 1) {
  Recogniser recogniser(recogniserFile());
  return fitSkeleton({mesh, threads}, recogniser, frame, options, {threads, {}});
}

inline Stance stanceOf(const Body& body, const StanceOverrides& overrides = {}, int threads = 1) {
  Recogniser recogniser(recogniserFile());
  return findStance(body, {body.mesh, threads}, recogniser, overrides, {threads, {}});
}

}  // namespace sinew::testing
