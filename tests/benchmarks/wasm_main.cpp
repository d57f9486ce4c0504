// Google Benchmark is not packaged for WebAssembly. This prints each stage's median of five runs, after one to warm up.
#include <algorithm>
#include <array>
#include <chrono>
#include <print>

#include "stages.h"

int main() try {
  using namespace sinew::benchmarks;
  for (const Stage& stage : stages()) {
    std::print("{:32}", stage.name);
    for (const int threads : threadCounts()) {
      const Work work = stage.prepare(threads);
      work();
      std::array<std::chrono::duration<double, std::milli>, 5> times{};
      for (auto& time : times) {
        const auto start = std::chrono::steady_clock::now();
        work();
        time = std::chrono::steady_clock::now() - start;
      }
      std::ranges::sort(times);
      std::print("{:8.1f} ms on {}", times[times.size() / 2].count(), threads);
    }
    std::print("\n");
  }
} catch (...) {
  return 1;
}
