#include "rig/weights.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "support/shapes.h"

namespace sinew::testing {
namespace {

TEST(Weights, TheRoundingRemainderGoesToTheLargest) {
  std::vector<Claim> claims{{7, 2}, {3, 3}, {9, 2}};
  // 3/7 and 2/7 of 4096 are 1755.4 and 1170.3.
  EXPECT_EQ(normalise(claims), (Influences{{3, 7, 9, 0}, {1756, 1170, 1170, 0}}));
}

TEST(Weights, AnyClaimsSumTo4096HeaviestFirst) {
  Random random(4);
  for (int trial = 0; trial < 2000; ++trial) {
    std::vector<Claim> claims(1 + random.below(9));
    for (int j = 0; Claim& claim : claims)
      claim = {j++, 1 + (std::uint64_t{1} << random.below(48)) / (1 + random.below(99))};
    const int most = 1 + random.below(4);
    const auto [joints, weights] = normalise(claims, most);
    EXPECT_EQ(std::accumulate(weights.begin(), weights.end(), 0), 4096);
    EXPECT_TRUE(std::ranges::is_sorted(weights, std::greater{}));
    EXPECT_GE(std::ranges::count(weights, 0), 4 - most);
  }
}

TEST(Weights, ImportAddsUpRepeatedJointsAndKeepsTheHeaviestFour) {
  const std::vector<std::uint16_t> joints{1, 2, 3, 4, 5, 1, /**/ 6, 6, 6, 6, 6, 6};
  const std::vector<float> weights{1, 1, 2, 0.5, 2, 2, /**/ 0, 0, 0, 0, 0, 0};
  EXPECT_EQ(importWeights(joints, weights, 6),
            (std::vector{Influences{{1, 3, 5, 2}, {1536, 1024, 1024, 512}}, rigidlyOn(0)}));
}

}  // namespace
}  // namespace sinew::testing
