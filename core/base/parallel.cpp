#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <list>
#include <thread>
#include <vector>

namespace sinew {
namespace {

/// Emscripten's standard library has no std::jthread.
class JoiningThread {
 public:
  explicit JoiningThread(std::packaged_task<void()> task) : thread_(std::move(task)) {}
  JoiningThread(const JoiningThread&) = delete;
  JoiningThread& operator=(const JoiningThread&) = delete;
  ~JoiningThread() { thread_.join(); }

 private:
  std::thread thread_;
};

}  // namespace

void parallelRanges(std::size_t count, int threads, const std::function<void(std::size_t, std::size_t)>& body) {
  constexpr std::size_t kMostRanges = 128;
  const std::size_t ranges = std::min(kMostRanges, count);
  const auto boundary = [&](std::size_t range) { return count / ranges * range + std::min(range, count % ranges); };
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t range = next++; range < ranges; range = next++) body(boundary(range), boundary(range + 1));
  };

  // Threads are joined rather than awaited through std::async: under Emscripten only a join hands the
  // worker back to the pool at once, and the next loop may need it before the event loop turns.
  std::vector<std::future<void>> outcomes;
  std::list<JoiningThread> workers;
  for (int thread = 1; thread < std::min(threads, static_cast<int>(ranges)); ++thread) {
    std::packaged_task<void()> task(work);
    outcomes.push_back(task.get_future());
    workers.emplace_back(std::move(task));
  }
  work();
  workers.clear();
  for (auto& outcome : outcomes) outcome.get();
}

}  // namespace sinew
