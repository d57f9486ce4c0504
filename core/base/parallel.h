#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>

namespace sinew {

/// Cuts [0, count) into consecutive ranges, the same for any number of threads, and calls `body(begin, end)` on each.
/// Threads take them in order as they come free. An exception in any reaches the caller. `body` may start no threads.
void parallelRanges(std::size_t count, int threads, const std::function<void(std::size_t, std::size_t)>& body);

/// Calls `body(i)` for each i in [0, count). Calls must not depend on one another.
template <class Body>
void parallelFor(std::size_t count, int threads, const Body& body) {
  parallelRanges(count, threads, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) body(i);
  });
}

/// A plain loop, for one that is long and runs once. A WebAssembly engine optimises a function only between its calls,
/// so a `for` would stay at a third of the speed to its end.
template <class Body>
void serialFor(std::size_t count, const Body& body) {
  parallelFor(count, 1, body);
}

/// Runs tasks that do not depend on one another.
inline void inParallel(int threads, std::initializer_list<std::function<void()>> tasks) {
  parallelFor(tasks.size(), threads, [&](std::size_t task) { tasks.begin()[task](); });
}

}  // namespace sinew
