#include "character/deformation.h"

#include <gtest/gtest.h>

#include "support/binding.h"
#include "support/figures.h"

namespace sinew::testing {
namespace {

Body boundElbow() {
  const Elbow elbow;
  return {{}, elbow.mesh, elbow.skeleton, bindBy(BindMethod::Heat, elbow.mesh, elbow.skeleton).weights};
}

TEST(Deformation, ATwistOf160DegreesCollapsesLinearBlendingButNotDualQuaternions) {
  const std::vector<JointDeformation> joints = measureDeformation(boundElbow(), {});
  ASSERT_EQ(joints.size(), 1);
  const auto [linear, dual] = joints[0].twisted;
  EXPECT_LT(linear.girth, 0.6);
  EXPECT_NEAR(linear.determinant, square(std::cos(kTestTwist / 2)), 0.002);
  EXPECT_NEAR(dual.girth, 1, 1e-9);
  EXPECT_NEAR(dual.determinant, 1, 1e-9);
}

TEST(Deformation, EveryJointOfAFigureKeepsItsGirthUnderDualQuaternions) {
  const Body body = boundFigure().body;
  const std::vector<JointDeformation> joints = measureDeformation(body, {});
  EXPECT_GT(joints.size(), 15);
  for (const auto& [joint, twisted, inClips] : joints) {
    EXPECT_GE(twisted.dualQuaternion.girth, 0.85) << joint;
    EXPECT_LT(twisted.linear.determinant, 0.5) << joint;
  }
}

TEST(Deformation, AClipsWorstKeyIsReported) {
  const Clip bend{"bend", false, {0, 1, 2}, {{}, {}, {}, {axisAngle(kUnitX, degrees(90)), {}}, {}, {}}};
  const auto [linear, dual] = measureDeformation(boundElbow(), {&bend, 1})[0].inClips;
  EXPECT_NEAR(linear.determinant, 0.5, 0.002);
  EXPECT_LT(linear.girth, dual.girth - 0.05);
}

TEST(Skinning, BothBlendsAgreeOnARigidVertexAndDualQuaternionsIgnoreAQuaternionsSign) {
  Random random(8);
  const Skeleton skeleton{{kNoJoint, 0}, {random.point(), random.point()}};
  for (int trial = 0; trial < 50; ++trial) {
    std::array<JointPose, 2> pose{{{random.rotation(), random.point()}, {random.rotation(), random.point()}}};
    const Vec3 x = random.point();
    const Vec3 wanted = pose[1].rotation * (x - skeleton.positions[1]) + skeleton.positions[1] + pose[1].offset;
    for (const Blending blending : {Blending::Linear, Blending::DualQuaternion}) {
      EXPECT_LT(distance(skinTransform(skeleton, pose, rigidlyOn(1), blending)(x), wanted), 1e-12);
    }
    const Influences both{{0, 1}, {3000, 1096}};
    const Vec3 before = skinTransform(skeleton, pose, both, Blending::DualQuaternion)(x);
    pose[1].rotation = pose[1].rotation * Quat{0, 0, 0, -1};
    EXPECT_LT(distance(skinTransform(skeleton, pose, both, Blending::DualQuaternion)(x), before), 1e-12);
  }
}

}  // namespace
}  // namespace sinew::testing
