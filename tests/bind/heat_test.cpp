#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "sculpt/shapes.h"
#include "sculpt/surface_nets.h"
#include "support/binding.h"
#include "support/figures.h"

namespace sinew::testing {
namespace {

std::vector<Influences> heatOf(const Mesh& mesh, const Skeleton& skeleton, int resolution = 64) {
  return bindBy(BindMethod::Heat, mesh, skeleton, resolution).weights;
}

TEST(Heat, BlendsSmoothlyAcrossAJointAndNowhereElse) {
  const Elbow elbow;
  const std::vector<Influences> weights = bindBy(BindMethod::Heat, elbow.mesh, elbow.skeleton).weights;
  const auto atRing = [&](std::size_t ring) { return weightOn(weights[16 * ring], 1); };
  EXPECT_EQ(atRing(10), 0);
  EXPECT_NEAR(atRing(20), 2048, 100);
  EXPECT_EQ(atRing(30), 4096);
  for (int ring = 1; ring <= 40; ++ring) {
    EXPECT_GE(atRing(ring), atRing(ring - 1));
    EXPECT_LT(atRing(ring) - atRing(ring - 1), 1300);
  }
}

TEST(Heat, SplitFlippedAndDoubledTrianglesChangeNothing) {
  const Elbow elbow;
  Mesh messy = elbow.mesh;
  for (std::size_t t = 0; t < elbow.mesh.triangles.size(); ++t) {
    if (t % 4 == 0) std::swap(messy.triangles[t][1], messy.triangles[t][2]);
    if (t % 9 == 0) messy.triangles.push_back(elbow.mesh.triangles[t]);
  }
  const std::vector<Influences> clean = bindBy(BindMethod::Heat, elbow.mesh, elbow.skeleton).weights;
  const std::vector<Influences> mended = bindBy(BindMethod::Heat, splitAtEveryCorner(messy), elbow.skeleton).weights;
  for (std::size_t corner = 0; corner < mended.size(); ++corner) {
    EXPECT_NEAR(weightOn(mended[corner], 1), weightOn(clean[messy.triangles[corner / 3][corner % 3]], 1), 1);
  }
}

TEST(Heat, HolesAndAStrayCubeChangeLittle) {
  const Body body = clayFigure().body;
  Mesh messy = body.mesh;
  for (const std::size_t v : {100, 700, 1500}) {
    std::erase_if(messy.triangles,
                  [&](const Triangle& t) { return distance(messy.positions[t[0]], messy.positions[v]) < 0.04; });
  }
  const auto [weights, report] =
      bindBy(BindMethod::Heat, joined(messy, box({40, 0, 0}, {42, 2, 2})), body.skeleton, 64);
  const std::vector<Influences> clean = heatOf(body.mesh, body.skeleton);
  double moved = 0;
  for (std::size_t v = 0; v < clean.size(); ++v) moved += difference(clean[v], weights[v]);
  EXPECT_LT(moved / static_cast<double>(clean.size()), 0.01 * kWeightSum);
  EXPECT_GT(report.gridSize[1], 60);
  EXPECT_GE(report.fallbackVertices, 8);
}

TEST(Heat, ABuckleOnAJointIsRigidAndMovesWithTheSkinUnderIt) {
  const Elbow elbow;
  const std::size_t first = elbow.mesh.positions.size();
  const auto [weights, report] =
      bindBy(BindMethod::Heat, joined(elbow.mesh, box({0.15, 1.01, -0.02}, {0.17, 1.09, 0.02})), elbow.skeleton);
  EXPECT_EQ(report.rigidParts, 1);
  EXPECT_TRUE(std::all_of(weights.begin() + static_cast<int>(first), weights.end(),
                          [&](auto w) { return w == weights.back(); }));
  EXPECT_LT(difference(weights.back(), weights[std::size_t{16} * 21]), 250);
  // The skin does not feel it.
  EXPECT_LT(difference(weights[std::size_t{16} * 21], heatOf(elbow.mesh, elbow.skeleton, 32)[std::size_t{16} * 21]), 3);
}

TEST(Heat, ARobotsSegmentsDoNotBendAndTheirRivetsStayOnThem) {
  const Mesh segments = joined(cylinder({}, 0.15, 0.98, 9), cylinder({0, 1.02, 0}, 0.14, 0.98, 9));
  const Mesh rivet = box({0.14, 1.03, -0.01}, {0.16, 1.05, 0.01});
  const Mesh robot = joined(segments, rivet);
  const std::vector<Influences> weights = heatOf(robot, {{kNoJoint, 0}, {{0, 0.15, 0}, {0, 1.1, 0}}});
  for (std::size_t v = 0; v < weights.size(); ++v) EXPECT_EQ(weights[v], rigidlyOn(robot.positions[v].y > 1 ? 1 : 0));
}

TEST(Heat, ASleeveThatEndsJustPastTheElbowFollowsTheArmInIt) {
  const Elbow elbow;
  const Mesh sleeve = cylinder({0, 0.7, 0}, 0.156, 0.4, 9, false);
  const auto worstGap = [&](BindMethod method) {
    const std::vector<Influences> weights = bindBy(method, joined(elbow.mesh, sleeve), elbow.skeleton).weights;
    int worst = 0;
    for (std::size_t v = 0; v < std::size_t{16} * 9; ++v) {
      worst = std::max(worst, difference(weights[elbow.mesh.positions.size() + v], weights[std::size_t{16} * 14 + v]));
    }
    return worst;
  };
  EXPECT_LT(worstGap(BindMethod::Heat), 60);
  EXPECT_GT(worstGap(BindMethod::Surface), 120);
}

TEST(Heat, FingersCloserThanACellDoNotPullEachOther) {
  const Skeleton hand{{kNoJoint, 0, 1, 0, 3},
                      {{0, 0, 0}, {0.011, 0.05, 0}, {0.011, 0.09, 0}, {-0.011, 0.05, 0}, {-0.011, 0.09, 0}}};
  const auto field = [](Vec3 p) {
    const Vec3 q{std::abs(p.x), p.y, p.z};
    return std::min(distance(Segment{{0.011, 0, 0}, {0.011, 0.13, 0}}, q) - 0.008,
                    distance(Segment{{}, {0, 0.03, 0}}, q) - 0.016);
  };
  const Mesh mesh = meshField(field, {{-0.03, -0.03, -0.03}, {0.03, 0.15, 0.03}}, 0.003, 1);
  const std::vector<Influences> weights = heatOf(mesh, hand, 12);
  for (std::size_t v = 0; v < weights.size(); ++v) {
    const int other = mesh.positions[v].x > 0 ? 3 : 1;
    if (mesh.positions[v].y < 0.065) continue;
    EXPECT_EQ(weightOn(weights[v], other) + weightOn(weights[v], other + 1), 0);
  }
}

TEST(Heat, AHangingHandDoesNotPullTheHipBesideIt) {
  const Character figure = clayFigure({.armDrop = 1.35});
  const Body& body = figure.body;
  const int elbow = jointNamed(figure, "LeftLowerArm");
  const Vec3 hip = body.skeleton.positions[jointNamed(figure, "LeftUpperLeg")];
  for (const BindMethod method : {BindMethod::Heat, BindMethod::Surface}) {
    const std::vector<Influences> weights = bindBy(method, body.mesh, body.skeleton, 96).weights;
    int checked = 0;
    for (std::size_t v = 0; v < weights.size(); ++v) {
      if (distance(body.mesh.positions[v], hip) > 0.13) continue;
      ++checked;
      EXPECT_EQ(weightOn(weights[v], elbow) + weightOn(weights[v], elbow + 1), 0);
    }
    EXPECT_GT(checked, 30);
  }
}

/// The mesh's half at +X and that half's mirror image.
Mesh mirrored(Mesh half) {
  std::erase_if(half.triangles, [&](const Triangle& t) {
    return std::ranges::all_of(t, [&](auto v) { return half.positions[v].x <= 1e-9; });
  });
  for (Vec3& p : half.positions) p.x = std::max(p.x, 0.0);
  Mesh other = half;
  for (Vec3& p : other.positions) p = mirrorX(p);
  for (Triangle& t : other.triangles) std::swap(t[0], t[1]);
  return joined(half, other);
}

TEST(Heat, ASymmetricMeshGetsSymmetricWeightsEvenThroughAProxy) {
  const Body body = clayFigure({.armDrop = 0.7}).body;
  const std::vector<Vec3>& joints = body.skeleton.positions;
  for (const Mesh& mesh : {mirrored(body.mesh), subdivided(subdivided(mirrored(body.mesh)))}) {
    const std::vector<Influences> weights = heatOf(mesh, body.skeleton);
    std::map<std::array<double, 3>, Influences> at;
    for (const Triangle& t : mesh.triangles) {
      for (const std::uint32_t v : t) at[{mesh.positions[v].x, mesh.positions[v].y, mesh.positions[v].z}] = weights[v];
    }
    int worst = 0;
    for (auto [p, twin] : at) {
      for (std::uint16_t& j : twin.joints) j = std::ranges::find(joints, mirrorX(joints[j])) - joints.begin();
      worst = std::max(worst, difference(twin, at.at({-p[0], p[1], p[2]})));
    }
    EXPECT_LT(worst, 0.02 * kWeightSum);
  }
}

TEST(Heat, ADenseMeshGetsTheSameSmoothBlendAsACoarseOne) {
  const Elbow elbow;
  const Mesh dense = subdivided(subdivided(subdivided(elbow.mesh)));
  ASSERT_LT(PreparedMesh(dense).proxy().areas.size(), dense.positions.size() / 2);
  const std::vector<Influences> weights = heatOf(dense, elbow.skeleton);
  const std::vector<Influences> coarse = heatOf(elbow.mesh, elbow.skeleton);
  for (std::size_t v = 0; v < coarse.size(); ++v) EXPECT_LT(difference(weights[v], coarse[v]), 250);
  int steepest = 0;
  for (const Triangle& t : dense.triangles) steepest = std::max(steepest, difference(weights[t[0]], weights[t[1]]));
  EXPECT_LT(steepest, 250);
}

TEST(Heat, EachOf370JointsMovesItsOwnStretchOfASnake) {
  Skeleton chain;
  for (int j = 0; j < 370; ++j) chain.parents.push_back(j - 1), chain.positions.push_back({0, 0.1 * j, 0});
  const std::vector<Influences> weights = heatOf(cylinder({}, 0.05, 37, 741), chain, 512);
  for (int j = 0; j < 370; ++j) EXPECT_EQ(weights[std::size_t{16} * (2 * j + 1)].joints[0], j);
}

}  // namespace
}  // namespace sinew::testing
