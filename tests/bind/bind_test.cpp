#include "bind/bind.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "support/binding.h"
#include "support/figures.h"
#include "support/refusals.h"

namespace sinew::testing {
namespace {

/// A thick shell beside a thin one. The thick one's near side is closer to the thin one's bone than to its own.
int verticesOnTheOtherShellsBone(BindMethod method) {
  const Mesh thick = cylinder({}, 0.4, 2, 9);
  const Mesh both = joined(thick, cylinder({0.62, 0, 0}, 0.1, 2, 9));
  const Skeleton skeleton{{kNoJoint, 0, kNoJoint, 2}, {{0, 0.2, 0}, {0, 1.8, 0}, {0.62, 0.2, 0}, {0.62, 1.8, 0}}};
  const std::vector<Influences> weights = bindBy(method, both, skeleton, 48).weights;
  int wrong = 0;
  for (std::size_t v = 0; v < weights.size(); ++v) {
    const int other = v < thick.positions.size() ? 2 : 0;
    if (weightOn(weights[v], other) + weightOn(weights[v], other + 1) > 0) ++wrong;
  }
  return wrong;
}

TEST(Bind, TwoShellsExchangeNoWeightWhileNearestGetsThemWrong) {
  EXPECT_EQ(verticesOnTheOtherShellsBone(BindMethod::Geodesic), 0);
  EXPECT_EQ(verticesOnTheOtherShellsBone(BindMethod::Heat), 0);
  EXPECT_EQ(verticesOnTheOtherShellsBone(BindMethod::Surface), 0);
  EXPECT_GT(verticesOnTheOtherShellsBone(BindMethod::Nearest), 20);
}

TEST(Bind, EveryVertexOfAnyMeshSumsTo4096) {
  Random random(12);
  for (int trial = 0; trial < 100; ++trial) {
    Body body{{}, triangleSoup(random, 1 + random.below(40)), {}, {}};
    body.mesh.positions.push_back(random.point());
    for (int j = 0, count = 1 + random.below(12); j < count; ++j) {
      body.skeleton.parents.push_back(random.below(j + 1) - 1);
      body.skeleton.positions.push_back(trial % 6 == 0 ? Vec3{} : random.point(trial % 7 == 0 ? 1e6 : 1.2));
    }
    const BindOptions options{kMethods[trial % kMethods.size()], 8 + random.below(16), 1 + random.below(4)};
    const std::vector<Influences> weights = bind(body, options, {}).weights;
    ASSERT_EQ(weights.size(), body.mesh.positions.size());
    for (const auto& [joints, amounts] : weights) {
      ASSERT_EQ(std::accumulate(amounts.begin(), amounts.end(), 0), 4096);
      ASSERT_GE(std::ranges::count(amounts, 0), 4 - options.maxInfluences);
      ASSERT_LT(std::ranges::max(joints), body.skeleton.size());
    }
  }
}

TEST(Bind, TheResultIsTheSameAtAnyThreadCount) {
  const Body body = clayFigure().body;
  for (const BindMethod method : kMethods) {
    const BindOptions options{.method = method, .resolution = 40};
    const std::vector<Influences> alone = bind(body, options, {}).weights;
    for (const int threads : {2, 3, 8}) EXPECT_EQ(bind(body, options, {threads, {}}).weights, alone);
  }
}

TEST(Bind, AFloorRootTakesNoWeightButARootInTheBodyDoes) {
  Body figure = clayFigure().body;
  figure.mesh = joined(figure.mesh, cylinder({0.8, -0.4, 0}, 0.03, 2, 2));
  const Skeleton post{{kNoJoint, 0, 1}, {{}, {0, 1, 0}, {0, 2, 0}}};
  for (const BindMethod method : kMethods) {
    const auto [weights, report] = bindBy(method, figure.mesh, figure.skeleton);
    EXPECT_EQ(report.floorRoots, 1);
    EXPECT_TRUE(std::ranges::all_of(weights, [](const Influences& i) { return weightOn(i, 0) == 0; }));
    EXPECT_GT(weightOn(bindBy(method, cylinder({}, 0.2, 2, 9), post).weights[0], 0), 3500);
  }
}

TEST(Bind, ProgressRisesToOne) {
  std::vector<double> fractions;
  bind(clayFigure().body, {.resolution = 24}, {2, [&](double fraction) { fractions.push_back(fraction); }});
  EXPECT_GT(fractions.size(), 4);
  EXPECT_TRUE(std::ranges::is_sorted(fractions));
  EXPECT_EQ(fractions.back(), 1);
}

TEST(Bind, ABinderGivesWhatAFreshOneWouldAfterAnyEdit) {
  Random random(5);
  Body body = clayFigure().body;
  body.mesh = joined(body.mesh, box({-0.1, 1.1, 0.08}, {0.1, 1.3, 0.14}));
  PreparedMesh prepared(body.mesh);
  Binder binder(prepared);
  for (int edit = 0; edit < 12; ++edit) {
    body.skeleton.positions[random.below(body.skeleton.size())] += random.point(0.04);
    if (edit == 5) body.skeleton.parents.push_back(3), body.skeleton.positions.push_back({0, 1.2, 0.1});
    body.anatomy.roles.resize(body.skeleton.size());
    if (edit == 8) prepared.volume(16);
    const BindOptions options{.resolution = edit < 10 ? 40 : 32};
    ASSERT_EQ(binder.bind({body.skeleton, body.anatomy}, options, {}).weights, bind(body, options, {}).weights)
        << "edit " << edit;
  }
}

TEST(Bind, NeedsASkeleton) {
  EXPECT_TRUE(refuses([] { bindBy(BindMethod::Heat, box({}, {1, 1, 1}), {}); }, ErrorCode::Unsupported, "no skeleton"));
}

TEST(Geodesic, WeightsAreTheInverseSquareOfThePathPlusHalfACell) {
  // Cells are 0.1 wide. From the corner, the first joint is 2 cells along an edge and the second 3 and a diagonal.
  const Skeleton skeleton{{kNoJoint, kNoJoint}, {{0.2, 0, 0}, {0.1, 0.4, 0.1}}};
  const Influences corner = bindBy(BindMethod::Geodesic, box({}, {1, 1, 1}), skeleton, 10).weights[0];
  const double near = 1.0 / (25 * 25);
  const double far = 1.0 / (52 * 52);
  EXPECT_EQ(weightOn(corner, 1), static_cast<int>(4096 * far / (near + far)));
}

TEST(Geodesic, ReportsAnOpenShellProjectedJointsAndFallbackVertices) {
  const Mesh tube = cylinder({}, 0.4, 2, 5, false);
  const Skeleton skeleton{{kNoJoint, 0}, {{0, 0.5, 0}, {0, 1.5, 0}}};
  const BindReport closed = bindBy(BindMethod::Geodesic, cylinder({}, 0.4, 2, 5), skeleton).report;
  EXPECT_FALSE(closed.openShell);
  EXPECT_EQ(closed.projectedJoints + closed.fallbackVertices, 0);

  const Mesh sheet{{{2, 1.9, 0}, {2, 2, 0}, {2, 2, 0.1}}, {{0, 1, 2}}};
  const auto [weights, open] = bindBy(BindMethod::Geodesic, joined(tube, sheet), skeleton);
  EXPECT_TRUE(open.openShell);
  EXPECT_EQ(open.projectedJoints, 2);
  EXPECT_EQ(open.fallbackVertices, 3);
  EXPECT_EQ(weights.back(), rigidlyOn(0));
}

TEST(Nearest, ABoneRunsToTheAverageOfItsChildren) {
  const Skeleton fork{{kNoJoint, 0, 0}, {{0, 1, 0}, {-2, 3, 0}, {2, 3, 0}}};
  const Mesh mesh{{{0.1, 3, 0}, {1.2, 2.4, 0}, {-2, 4, 0}}, {{0, 1, 2}}};
  EXPECT_EQ(bindBy(BindMethod::Nearest, mesh, fork).weights, (std::vector{rigidlyOn(0), rigidlyOn(2), rigidlyOn(1)}));
}

}  // namespace
}  // namespace sinew::testing
