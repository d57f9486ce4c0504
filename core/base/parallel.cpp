#include "base/parallel.h"

#include <algorithm>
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
  const std::size_t ranges = std::min<std::size_t>(std::max(threads, 1), count);
  if (ranges == 0) return;
  const auto boundary = [&](std::size_t range) { return count / ranges * range + std::min(range, count % ranges); };

  // Threads are joined rather than awaited through std::async: under Emscripten only a join hands the
  // worker back to the pool at once, and the next loop may need it before the event loop turns.
  std::vector<std::future<void>> outcomes;
  std::list<JoiningThread> workers;
  for (std::size_t range = 1; range < ranges; ++range) {
    std::packaged_task<void()> task([&, range] { body(boundary(range), boundary(range + 1)); });
    outcomes.push_back(task.get_future());
    workers.emplace_back(std::move(task));
  }
  body(0, boundary(1));
  workers.clear();
  for (auto& outcome : outcomes) outcome.get();
}

}  // namespace sinew
