#include "bind/cholesky.h"

#include <gtest/gtest.h>

#include "support/shapes.h"

namespace sinew::testing {
namespace {

std::vector<double> solution(const CholeskyFactor& factor, std::uint32_t heated, float negligible) {
  std::vector<double> heats(factor.size());
  const std::array<CholeskyFactor::Entry, 1> inflow{{{heated, {0, 0, 1}}}};
  for (const auto& [node, values] : factor.solve(inflow, negligible)) heats[node] = values[2];
  return heats;
}

TEST(CholeskyFactor, ASolutionBalancesAtEveryNodeOfAnyGraph) {
  Random random(3);
  for (int trial = 0; trial < 30; ++trial) {
    const int size = 2 + random.below(60);
    std::vector<Edge> edges;
    for (int i = random.below(3 * size); i > 0; --i) {
      const auto a = static_cast<std::uint32_t>(random.below(size));
      edges.push_back({a, (a + 1 + random.below(size - 1)) % size, random.between(0, 2)});
    }
    std::vector<double> diagonal(size);
    for (double& entry : diagonal) entry = random.between(0.01, 1);
    CholeskyFactor factor(size, edges);
    factor.factorise(diagonal);
    const std::vector<double> x = solution(factor, 1, 0);

    std::vector<double> outflow(size);
    for (const auto& [a, b, conductance] : edges) {
      outflow[a] += conductance * (x[a] - x[b]);
      outflow[b] += conductance * (x[b] - x[a]);
    }
    for (int node = 0; node < size; ++node)
      ASSERT_NEAR(outflow[node] + diagonal[node] * x[node], node == 1 ? 1 : 0, 1e-4);
  }
}

TEST(CholeskyFactor, ALocalChangeRedoesFewColumnsAndColdNodesAreLeftOut) {
  // A binary tree, in which any node is near the root of the elimination.
  std::vector<Edge> edges;
  for (std::uint32_t node = 1; node < 1023; ++node) edges.push_back({node, (node - 1) / 2, 1});
  std::vector<double> diagonal(1023, 1);
  CholeskyFactor factor(1023, edges);
  EXPECT_EQ(factor.factorise(diagonal), 1023);
  diagonal[1000] = 3;
  EXPECT_LT(factor.factorise(diagonal), 100);

  CholeskyFactor fresh(1023, edges);
  fresh.factorise(diagonal);
  const std::vector<double> whole = solution(fresh, 1000, 0);
  EXPECT_EQ(solution(factor, 1000, 0), whole);
  const std::vector<double> bounded = solution(factor, 1000, 1e-4F);
  EXPECT_GT(std::ranges::count(bounded, 0), 900);
  for (std::size_t node = 0; node < whole.size(); ++node) EXPECT_NEAR(bounded[node], whole[node], 2e-4);
}

}  // namespace
}  // namespace sinew::testing
