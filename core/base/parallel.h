#pragma once

#include <cstddef>
#include <functional>

namespace sinew {

/// Cuts [0, count) into at most `threads` consecutive ranges, and calls `body(begin, end)` on each at once.
/// The range that begins at 0 runs on the caller's thread. An exception in any range reaches the caller.
void parallelRanges(std::size_t count, int threads, const std::function<void(std::size_t, std::size_t)>& body);

/// Calls `body(i)` for each i in [0, count). Calls must not depend on one another.
template <class Body>
void parallelFor(std::size_t count, int threads, const Body& body) {
  parallelRanges(count, threads, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) body(i);
  });
}

}  // namespace sinew
