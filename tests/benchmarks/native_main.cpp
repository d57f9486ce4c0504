#include <benchmark/benchmark.h>

#include <format>

#include "stages.h"

int main(int argc, char** argv) try {
  using namespace sinew::benchmarks;
  benchmark::Initialize(&argc, argv);
  for (const Stage& stage : stages()) {
    for (const int threads : threadCounts()) {
      const auto measure = [=](benchmark::State& state) {
        const Work work = stage.prepare(threads);
        while (state.KeepRunning()) work();
      };
      benchmark::RegisterBenchmark(std::format("{}/threads:{}", stage.name, threads), measure)
          ->Unit(benchmark::kMillisecond)
          ->UseRealTime();
    }
  }
  benchmark::RunSpecifiedBenchmarks();
} catch (...) {
  return 1;
}
