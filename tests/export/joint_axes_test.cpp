#include "export/joint_axes.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "anatomy/read_anatomy.h"
#include "base/scalar.h"
#include "sculpt/dog.h"
#include "support/creatures.h"
#include "support/figures.h"

namespace sinew::testing {
namespace {

constexpr double kExact = 1e-9;

void expectYAlongEveryUnforkedBone(const Body& body) {
  const Skeleton& skeleton = body.skeleton;
  const std::vector<Quat> axes = engineAxes(skeleton, body.anatomy);
  int bones = 0;
  for (int j = 0; j < skeleton.size(); ++j) {
    const int parent = skeleton.parents[j];
    if (parent == kNoJoint || skeleton.parents[parent] == kNoJoint) continue;
    if (std::ranges::count(skeleton.parents, parent) > 1) continue;
    const Vec3 bone = normalized(skeleton.positions[j] - skeleton.positions[parent]);
    EXPECT_LT(distance(axes[parent] * kUnitY, bone), kExact) << parent;
    ++bones;
  }
  EXPECT_GT(bones, 10);
}

TEST(JointAxes, YRunsAlongTheBonesOfEveryKindOfBody) {
  expectYAlongEveryUnforkedBone(stickFigure({.armDrop = degrees(50)}).body);
  expectYAlongEveryUnforkedBone(sculptDog({}).body);
  expectYAlongEveryUnforkedBone(bound(clayCreature(Creature::Spider)).body);
}

TEST(JointAxes, TheSpineGoesOnThroughItsForksAndBendsAboutX) {
  const Character figure = stickFigure({.arm = 0.9});
  const std::vector<Quat> axes = engineAxes(figure.body.skeleton, figure.body.anatomy);
  for (const char* name : {"Root", "Hips", "UpperChest", "Head"})
    EXPECT_LT(angleOf(axes[jointNamed(figure, name)]), kExact) << name;
  for (const char* name : {"LeftUpperLeg", "RightLowerLeg", "LeftFoot"})
    EXPECT_LT(distance(axes[jointNamed(figure, name)] * kUnitX, kUnitX), kExact) << name;
}

TEST(JointAxes, AnArmHasZForwardAndTheSidesMirrorEachOther) {
  const Character figure = stickFigure({.armDrop = degrees(70)});
  const std::vector<Quat> axes = engineAxes(figure.body.skeleton, figure.body.anatomy);
  for (const std::string part : {"Shoulder", "UpperArm", "LowerArm", "Hand"}) {
    const Quat left = axes[jointNamed(figure, "Left" + part)];
    EXPECT_LT(distance(left * kUnitZ, kUnitZ), kExact) << part;
    EXPECT_LT(angleOf(conjugate(mirrorX(left)) * axes[jointNamed(figure, "Right" + part)]), kExact) << part;
  }
}

TEST(JointAxes, TheyTurnWithTheModelsFrame) {
  constexpr Frame kZUp{Axis::PlusZ, Axis::MinusY};
  const Body body = stickFigure({.armDrop = degrees(30)}).body;
  const std::vector<Quat> upright = engineAxes(body.skeleton, body.anatomy);
  const Body filed = refiled(body, kZUp, 1, {3, 2, 1});
  const std::vector<Quat> lying = engineAxes(filed.skeleton, filed.anatomy);
  for (int j = 0; j < body.skeleton.size(); ++j)
    EXPECT_LT(angleOf(conjugate(upright[j]) * kZUp.uprighting() * lying[j]), 1e-6) << j;
}

TEST(JointAxes, AnySkeletonGetsUnitRotationsEvenWithJointsInOnePlace) {
  Random random(5);
  for (int trial = 0; trial < 100; ++trial) {
    Skeleton skeleton;
    for (int j = 0; j <= trial % 30; ++j) {
      skeleton.parents.push_back(random.below(j + 1) - 1);
      skeleton.positions.push_back(random.below(3) == 0 ? Vec3{} : random.point());
    }
    const std::vector<Quat> axes = engineAxes(skeleton, readAnatomy(skeleton, {}));
    EXPECT_EQ(std::ranges::count_if(axes, isUnit), skeleton.size()) << trial;
  }
}

}  // namespace
}  // namespace sinew::testing
