#include "bind/network.h"

#include <gtest/gtest.h>

#include "support/shapes.h"

namespace sinew::testing {
namespace {

std::vector<double> solution(const Network& network, std::uint32_t heated, float negligible) {
  std::vector<double> heats(network.size());
  const std::array<Network::Entry, 1> inflow{{{heated, {0, 0, 1}}}};
  for (const auto& [node, values] : network.solve(inflow, negligible)) heats[node] = values[2];
  return heats;
}

TEST(Network, ASolutionBalancesAtEveryNodeOfAnyGraph) {
  Random random(3);
  for (int trial = 0; trial < 30; ++trial) {
    const int size = 2 + random.below(60);
    std::vector<Link> links;
    for (int i = random.below(3 * size); i > 0; --i) {
      const auto a = static_cast<std::uint32_t>(random.below(size));
      links.push_back({a, (a + 1 + random.below(size - 1)) % size, random.between(0, 2)});
    }
    std::vector<double> grounds(size);
    for (double& ground : grounds) ground = random.between(0.01, 1);
    Network network(size, links);
    network.factorise(grounds);
    const std::vector<double> x = solution(network, 1, 0);

    std::vector<double> outflow(size);
    for (const auto& [a, b, conductance] : links) {
      outflow[a] += conductance * (x[a] - x[b]);
      outflow[b] += conductance * (x[b] - x[a]);
    }
    for (int node = 0; node < size; ++node)
      ASSERT_NEAR(outflow[node] + grounds[node] * x[node], node == 1 ? 1 : 0, 1e-4);
  }
}

TEST(Network, ALocalChangeRedoesFewColumnsAndColdNodesAreLeftOut) {
  // A binary tree, in which any node is near the root of the elimination.
  std::vector<Link> links;
  for (std::uint32_t node = 1; node < 1023; ++node) links.push_back({node, (node - 1) / 2, 1});
  std::vector<double> grounds(1023, 1);
  Network network(1023, links);
  EXPECT_EQ(network.factorise(grounds), 1023);
  grounds[1000] = 3;
  EXPECT_LT(network.factorise(grounds), 100);

  Network fresh(1023, links);
  fresh.factorise(grounds);
  const std::vector<double> whole = solution(fresh, 1000, 0);
  EXPECT_EQ(solution(network, 1000, 0), whole);
  const std::vector<double> bounded = solution(network, 1000, 1e-4F);
  EXPECT_GT(std::ranges::count(bounded, 0), 900);
  for (std::size_t node = 0; node < whole.size(); ++node) EXPECT_NEAR(bounded[node], whole[node], 2e-4);
}

}  // namespace
}  // namespace sinew::testing
