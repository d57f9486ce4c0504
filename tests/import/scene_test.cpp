#include "import/scene.h"

#include <gtest/gtest.h>

#include <random>

#include "base/scalar.h"
#include "support/refusals.h"

namespace sinew {
namespace {

using testing::refuses;

Character oneJoint(const SceneNode& node, const std::vector<Animation>& animations = {}) {
  return importScene({{node}, {0}, {}, animations}).character;
}

TEST(ImportScene, RecoversAnyRotationUnderUnevenAndMirroringScales) {
  std::mt19937 random(5);  // NOLINT(bugprone-random-generator-seed)
  const auto next = [&] { return static_cast<double>(random() % 2001) / 1000 - 1; };
  for (int trial = 0; trial < 200; ++trial) {
    const Quat rotation = normalized(Quat{next(), next(), next(), next()});
    const Quat found = oneJoint({-1, {}, rotation, {trial % 2 == 0 ? 2.0 : -2.0, 0.5, 100}}).labels.axes[0];
    EXPECT_LT(angleOf(conjugate(rotation) * found), 1e-7);
  }
}

TEST(ImportScene, AJointWithNoSizeOrNoQuaternionIsUnturned) {
  EXPECT_EQ(oneJoint({-1, {}, axisAngle(kUnitX, 1), {0, 0, 0}}).labels.axes[0], Quat{});
  EXPECT_EQ(oneJoint({-1, {}, {0, 0, 0, 0}}).labels.axes[0], Quat{});
}

TEST(ImportScene, ACubicCurveFollowsItsTangents) {
  // From 0 to 0 in two seconds, leaving at a slope of 1 and arriving at -1, which is the parabola t - t * t / 2.
  const Channel channel{
      0, "translation", "CUBICSPLINE", {0, 2}, {0, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 0, 0, 0}};
  const Clip clip = oneJoint({}, {{"arc", {channel}}}).clips.at(0);
  ASSERT_EQ(clip.times.size(), 61);
  for (std::size_t k = 0; k < clip.times.size(); ++k)
    EXPECT_NEAR(clip.poses[k].offset.x, clip.times[k] - square(clip.times[k]) / 2, 1e-12);
}

TEST(ImportScene, RefusesAChannelWithTooFewValues) {
  const Channel channel{0, "rotation", "LINEAR", {0, 1}, {0, 0, 0, 1, 0, 0, 0}};
  EXPECT_TRUE(refuses([&] { oneJoint({}, {{"", {channel}}}); }, ErrorCode::BadInput, "each of its keys"));
}

/// One vertex, with a morph, on the first joint of a skin, which is the skeleton's second.
Scene skinnedVertex() {
  const Primitive primitive{.part = {"", -1, 1, 0, {}, {{"", 0, {0}, {1, 0, 0}, {}, {}}}},
                            .positions = {1, 0, 0},
                            .triangles = {},
                            .skin = {1, 0},
                            .inverseBinds = {},
                            .skinning = {{"JOINTS_0", 4, {0, 0, 0, 0}}, {"WEIGHTS_0", 4, {1, 0, 0, 0}}}};
  return {{{}, {0, kUnitY, {}, {2, 2, 2}}}, {0, 1}, {primitive}, {}};
}

TEST(ImportScene, AMorphFollowsItsOwnJointHoweverTheSkinOrdersThem) {
  const Character character = importScene(skinnedVertex()).character;
  EXPECT_EQ(character.body.mesh.positions[0], (Vec3{2, 1, 0}));
  EXPECT_EQ(character.appearance.parts[0].morphs[0].positions, (std::vector<float>{2, 0, 0}));
  EXPECT_EQ(character.body.weights[0].joints[0], 1);
}

TEST(ImportScene, RefusesArraysThatAreTooShort) {
  const auto refusal = [](const auto& spoil, const char* words) {
    Scene scene = skinnedVertex();
    spoil(scene.primitives[0]);
    return refuses([&] { importScene(scene); }, ErrorCode::BadInput, words);
  };
  EXPECT_TRUE(refusal([](Primitive& p) { p.positions.pop_back(); }, "three coordinates"));
  EXPECT_TRUE(refusal([](Primitive& p) { p.inverseBinds.resize(16); }, "inverse bind matrix"));
  EXPECT_TRUE(refusal([](Primitive& p) { p.part.attributes = {{"TANGENT", 3, {1, 0, 0}}}; }, "each vertex"));
}

}  // namespace
}  // namespace sinew
