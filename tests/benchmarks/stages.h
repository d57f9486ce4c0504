#pragma once

#include <functional>
#include <string>
#include <vector>

namespace sinew::benchmarks {

using Work = std::function<void()>;

struct Stage {
  std::string name;
  /// Does the set-up, which is not timed, and returns what is.
  std::function<Work(int threads)> prepare;
};

/// The same for the native suite and for WebAssembly.
std::vector<Stage> stages();

/// One, and one a core.
std::vector<int> threadCounts();

}  // namespace sinew::benchmarks
