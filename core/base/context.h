#pragma once

#include <functional>

namespace sinew {

/// How a long operation may run. Nothing in it changes a result.
struct Context {
  int threads = 1;
  /// Told the fraction done, from 0 to 1, and only ever on the caller's thread.
  std::function<void(double)> onProgress;

  void report(double fraction) const {
    if (onProgress) onProgress(fraction);
  }

  /// For a step that takes the work from `from` to `to`. It must not outlive this.
  Context part(double from, double to) const {
    return {threads, [this, from, to](double fraction) { report(from + (to - from) * fraction); }};
  }
};

}  // namespace sinew
