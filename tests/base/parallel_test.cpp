#include "base/parallel.h"

#include <gtest/gtest.h>

#include <stdexcept>
#include <vector>

namespace sinew {
namespace {

TEST(Parallel, VisitsEachIndexOnce) {
  for (const int threads : {1, 2, 3, 8}) {
    for (const std::size_t count : {0, 1, 5, 100}) {
      std::vector<int> visits(count);
      parallelFor(count, threads, [&](std::size_t i) { ++visits[i]; });
      EXPECT_EQ(visits, std::vector<int>(count, 1));
    }
  }
}

TEST(Parallel, AnExceptionOnAnyThreadReachesTheCaller) {
  for (const std::size_t failing : {0, 9}) {
    const auto body = [&](std::size_t i) {
      if (i == failing) throw std::domain_error("failed");
    };
    EXPECT_THROW(parallelFor(10, 3, body), std::domain_error);
  }
}

}  // namespace
}  // namespace sinew
