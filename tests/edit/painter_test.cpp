#include "edit/painter.h"

#include <gtest/gtest.h>

#include "support/binding.h"
#include "support/figures.h"
#include "support/refusals.h"

namespace sinew {
namespace {

using namespace testing;

/// The first vertex of a ring of the elbow.
constexpr std::size_t ring(std::size_t number) { return 16 * number; }

Body elbowBy(BindMethod method) {
  const Elbow elbow;
  return {{}, elbow.mesh, elbow.skeleton, bindBy(method, elbow.mesh, elbow.skeleton).weights};
}

/// Wholly on its first joint below ring 20, and on its second from there up.
Body hardElbow() {
  Body body = elbowBy(BindMethod::Nearest);
  for (std::size_t v = 0; v < ring(41); ++v) body.weights[v] = rigidlyOn(v < ring(20) ? 0 : 1);
  return body;
}

std::vector<Influences> painted(const Body& body, const Stroke& stroke) {
  PreparedMesh prepared(body.mesh);
  return paint(body, BrushSurface(prepared), std::vector{stroke}, kMaxInfluences);
}

TEST(Painter, AddingMovesTheWeightByTheStrengthAndFadesToNothing) {
  const Body body = elbowBy(BindMethod::Nearest);
  const Vec3 dab = body.mesh.positions[ring(8)];
  const std::vector<Influences> weights = painted(body, {BrushTool::Add, 1, {dab, dab}, 0.14, 0.5});
  EXPECT_EQ(weightOn(weights[ring(8)], 1), kWeightSum / 2);
  EXPECT_GT(weightOn(weights[ring(10)], 1), 0);
  EXPECT_LT(weightOn(weights[ring(10)], 1), kWeightSum / 4);
  EXPECT_EQ(weights[ring(11)], body.weights[ring(11)]);
}

TEST(Painter, SubtractingAVertexsOnlyBoneHandsItToTheNextOne) {
  const Body body = hardElbow();
  const Stroke stroke{BrushTool::Subtract, 1, {body.mesh.positions[ring(35)]}, 0.1, 1};
  EXPECT_EQ(painted(body, stroke)[ring(35)], rigidlyOn(0));
}

TEST(Painter, SmoothingSoftensAHardEdge) {
  const Body body = hardElbow();
  const std::vector<Influences> weights =
      painted(body, {BrushTool::Smooth, 0, {body.mesh.positions[ring(20)]}, 0.3, 1});
  for (std::size_t r = 16; r < 24; ++r) {
    const int step = weightOn(weights[ring(r + 1)], 1) - weightOn(weights[ring(r)], 1);
    EXPECT_GE(step, 0);
    EXPECT_LT(step, kWeightSum / 3);
  }
}

TEST(Painter, ABrushReachesTheLayerBeneathButNotTheNextLimbOfItsOwnPiece) {
  Mesh mesh = joined(cylinder({-0.06, 0, 0}, 0.05, 1, 21), cylinder({0.06, 0, 0}, 0.05, 1, 21));
  const auto second = static_cast<std::uint32_t>(mesh.positions.size() / 2);
  const auto paintedOnSecond = [&] {
    const Body body{{}, mesh, Elbow().skeleton, std::vector(mesh.positions.size(), rigidlyOn(0))};
    const std::vector<Influences> weights = painted(body, {BrushTool::Add, 1, {{-0.01, 0.5, 0}}, 0.1, 1});
    return std::count(weights.begin() + second, weights.end(), rigidlyOn(1));
  };
  EXPECT_GT(paintedOnSecond(), 0);
  mesh.triangles.push_back({0, 1, second});
  EXPECT_EQ(paintedOnSecond(), 0);
}

TEST(Painter, ARigidStrokeTakesOneWholeLoosePart) {
  Body body = elbowBy(BindMethod::Heat);
  const std::size_t first = body.mesh.positions.size();
  body.mesh = joined(body.mesh, splitAtEveryCorner(box({0.16, 0.2, -0.3}, {0.2, 1.8, 0.3})));
  body.weights.resize(body.mesh.positions.size(), rigidlyOn(0));
  const std::vector<Influences> weights = painted(body, {BrushTool::Rigid, 1, {{0.2, 1, 0}}, 1, 0.1});
  for (std::size_t v = 0; v < weights.size(); ++v) EXPECT_EQ(weights[v], v < first ? body.weights[v] : rigidlyOn(1));
}

TEST(Painter, AMirroredStrokePaintsTheTwinOnTheOtherSide) {
  const Character figure = boundFigure();
  const Body& body = figure.body;
  const auto [left, right] = std::pair(jointNamed(figure, "LeftHand"), jointNamed(figure, "RightHand"));
  const Vec3 knee = body.skeleton.positions[jointNamed(figure, "LeftLowerLeg")];
  const std::vector<Influences> weights =
      painted(body, {BrushTool::Add, left, {knee + Vec3{0.05, 0, 0}}, 0.1, 1, true});
  std::array<int, 2> gained{};
  for (std::size_t v = 0; v < weights.size(); ++v) {
    const bool onLeft = body.mesh.positions[v].x > 0;
    gained[onLeft ? 0 : 1] +=
        weightOn(weights[v], onLeft ? left : right) - weightOn(body.weights[v], onLeft ? left : right);
  }
  EXPECT_GT(gained[0], 3 * kWeightSum);
  EXPECT_NEAR(gained[1], gained[0], 0.1 * gained[0]);
}

TEST(Painter, ANamedTwinIsPaintedWithOrWithoutTheJointItself) {
  const Character figure = boundFigure();
  const Body& body = figure.body;
  const int foot = jointNamed(figure, "RightFoot");
  const Vec3 dab = body.skeleton.positions[jointNamed(figure, "LeftLowerLeg")] + Vec3{0.05, 0, 0};
  const Stroke image{BrushTool::Add, foot, {{-dab.x, dab.y, dab.z}}, 0.1, 1};
  const std::vector<Influences> weights = painted(body, {BrushTool::Add, kNoJoint, {dab}, 0.1, 1, true, {}, foot});
  EXPECT_NE(weights, body.weights);
  EXPECT_EQ(weights, painted(body, image));
  EXPECT_THROW(painted(body, {BrushTool::Add, kNoJoint, {dab}, 0.1, 1, true}), Error);
  EXPECT_THROW(painted(body, {BrushTool::Add, foot, {dab}, 0.1, 1, true, {}, body.skeleton.size()}), Error);
}

TEST(Painter, AnyStrokesLeaveWeightsNormalisedAndLockedOnesExact) {
  Random random(7);
  const Body body = boundFigure().body;
  const std::vector locked{2, 3, 9};
  std::vector<Stroke> strokes;
  strokes.reserve(60);
  for (int i = 0; i < 60; ++i) {
    const Vec3 dab = body.mesh.positions[random.below(static_cast<int>(body.mesh.positions.size()))];
    strokes.push_back({static_cast<BrushTool>(i % 3),
                       random.below(body.skeleton.size()),
                       {dab},
                       random.between(0.05, 0.4),
                       random.between(0, 1),
                       i % 2 == 0,
                       locked});
  }
  PreparedMesh prepared(body.mesh);
  const std::vector<Influences> weights = paint(body, BrushSurface(prepared), strokes, kMaxInfluences);
  validate(weights, body.mesh.positions.size(), body.skeleton.size());
  EXPECT_NE(weights, body.weights);
  for (std::size_t v = 0; v < weights.size(); ++v) {
    for (const int joint : locked) ASSERT_EQ(weightOn(weights[v], joint), weightOn(body.weights[v], joint));
  }
}

TEST(Painter, RefusesAStrokeThatMakesNoSense) {
  const Body body = elbowBy(BindMethod::Nearest);
  EXPECT_TRUE(refuses([&] { painted(body, {BrushTool::Add, 5, {{}}, 1, 1}); }, ErrorCode::BadInput, "no joint 5"));
  EXPECT_TRUE(refuses([&] { painted(body, {BrushTool::Add, 0, {{}}, 0, 1}); }, ErrorCode::BadInput, "radius"));
}

}  // namespace
}  // namespace sinew
