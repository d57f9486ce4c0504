#include <gtest/gtest.h>

#include <cmath>

#include "support/binding.h"
#include "support/refusals.h"

namespace sinew::testing {
namespace {

/// The weights of a vertex that is 1, 2 and 3 from joints 2, 1 and 0.
Binding bindPoint(std::vector<Envelope> envelopes, int maxInfluences = 4) {
  const Mesh mesh{{{}, {0, 0.1, 0}, {0, 0, 0.1}}, {{0, 1, 2}}};
  const Skeleton skeleton{{kNoJoint, kNoJoint, kNoJoint}, {{3, 0, 0}, {2, 0, 0}, {1, 0, 0}}};
  return bind({{}, mesh, skeleton, {}}, {BindMethod::Envelope, 16, maxInfluences, std::move(envelopes)}, {});
}

void expectPulls(const Binding& binding, double atOne, double atTwo, double atThree) {
  const double unit = kWeightSum / (atOne + atTwo + atThree);
  EXPECT_NEAR(weightOn(binding.weights[0], 2), atOne * unit, 2);
  EXPECT_NEAR(weightOn(binding.weights[0], 1), atTwo * unit, 2);
  EXPECT_NEAR(weightOn(binding.weights[0], 0), atThree * unit, 2);
}

TEST(Envelope, EachFalloffFollowsItsFormula) {
  expectPulls(bindPoint({{{}, Falloff::Fixed, 2.5}}), 1, 1, 1);
  expectPulls(bindPoint({{{}, Falloff::Flexible, 2.5}}), std::exp(-1 / 2.5), std::exp(-4 / 2.5), std::exp(-9 / 2.5));
  expectPulls(bindPoint({{{}, Falloff::Linear, 2.5}}), 0.6, 0.2, 0);
  expectPulls(bindPoint({{{}, Falloff::Parabolic, 2.5}}), 0.84, 0.36, 0);
}

TEST(Envelope, ABoneMayHaveItsOwnFalloffOrStrength) {
  expectPulls(bindPoint({{{}, Falloff::Linear, 2.5}, {0, {}, 6}, {1, Falloff::Fixed, {}}}), 0.6, 1, 0.5);
}

TEST(Envelope, TiesAndVerticesOutsideEveryEnvelopeGoToTheNearestBone) {
  EXPECT_EQ(bindPoint({{{}, Falloff::Fixed, {}}}, 1).weights[0], rigidlyOn(2));
  const auto [weights, report] = bindPoint({{{}, Falloff::Linear, 0.5}});
  EXPECT_EQ(weights[0], rigidlyOn(2));
  EXPECT_EQ(report.fallbackVertices, 3);
}

TEST(Envelope, WithNoStrengthGivenItCoversALimbOfAnySize) {
  for (const double scale : {0.01, 100.0}) {
    Elbow elbow;
    for (Vec3& p : elbow.mesh.positions) p = p * scale;
    for (Vec3& p : elbow.skeleton.positions) p = p * scale;
    const auto [weights, report] = bindBy(BindMethod::Envelope, elbow.mesh, elbow.skeleton);
    EXPECT_EQ(report.fallbackVertices, 0);
    EXPECT_EQ(weights[0], rigidlyOn(0));
  }
}

TEST(Envelope, RefusesAMissingJointOrANegativeStrength) {
  EXPECT_TRUE(refuses([] { bindPoint({{3, {}, {}}}); }, ErrorCode::BadInput, "joint 3"));
  EXPECT_TRUE(refuses([] { bindPoint({{{}, {}, -1}}); }, ErrorCode::BadInput, "strength"));
}

}  // namespace
}  // namespace sinew::testing
