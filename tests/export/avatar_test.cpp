#include "export/avatar.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "base/scalar.h"
#include "dyna/chest.h"
#include "support/binding.h"
#include "support/figures.h"
#include "support/refusals.h"

namespace sinew::testing {
namespace {

std::map<std::string, std::string> namesByRole(const Avatar& avatar) {
  std::map<std::string, std::string> names;
  for (const auto& [role, joint] : avatar.bones) names[role] = avatar.character.labels.names[joint];
  return names;
}

TEST(Avatar, EachRoleGoesToTheJointThatHasIt) {
  const std::map<std::string, std::string> names = namesByRole(asAvatar(boundFigure({.armDrop = degrees(45)})));
  EXPECT_EQ(names.size(), 22);
  for (const auto& [role, name] : names) EXPECT_EQ(role, name);
}

TEST(Avatar, AFootThatHangsFromTheRootIsHungFromItsShinAndKeepsItsWeights) {
  Character figure = boundFigure();
  for (const char* foot : {"LeftFoot", "RightFoot"}) figure.body.skeleton.parents[jointNamed(figure, foot)] = 0;
  const Character hung = asAvatar(figure).character;
  validate(hung);
  EXPECT_EQ(hung.body.skeleton.parents[jointNamed(hung, "LeftFoot")], jointNamed(hung, "LeftLowerLeg"));
  for (const std::string& name : figure.labels.names) {
    const int before = jointNamed(figure, name);
    const int after = jointNamed(hung, name);
    for (std::size_t v = 0; v < figure.body.weights.size(); ++v)
      ASSERT_EQ(weightOn(hung.body.weights[v], after), weightOn(figure.body.weights[v], before)) << name;
  }
}

TEST(Avatar, EachAnchorBecomesABoneThatSwingsFromInsideTheBody) {
  Character figure = boundFigure({.bust = 0.06});
  figure.anchors = measureChest(figure.body).anchors;
  const auto [character, bones, springs] = asAvatar(figure);
  validate(character);
  EXPECT_TRUE(character.anchors.empty());
  ASSERT_EQ(springs.chains.size(), 2);
  const Skeleton& skeleton = character.body.skeleton;
  for (const SpringBoneChain& spring : springs.chains) {
    const int pivot = spring.bones.at(0).joint;
    EXPECT_EQ(skeleton.parents[spring.tail], pivot);
    EXPECT_GT(skeleton.positions[spring.tail].z, skeleton.positions[pivot].z + 0.05);
    EXPECT_TRUE(
        std::ranges::any_of(character.body.weights, [&](const Influences& one) { return weightOn(one, pivot) > 0; }));
  }
}

TEST(Avatar, ACreatureIsRefusedThoughItHasFourLimbs) {
  Character dragon = boundFigure();
  dragon.body.anatomy = anatomyOf(dragon.body.skeleton, BodyType::Creature, {}, dragon.body.anatomy.roles);
  EXPECT_TRUE(refuses([&] { asAvatar(dragon); }, ErrorCode::Unsupported, "this is a creature"));
}

TEST(Avatar, AFigureWithNoSkinIsRefused) {
  EXPECT_TRUE(refuses([] { asAvatar(clayFigure()); }, ErrorCode::Unsupported, "rig it first"));
}

}  // namespace
}  // namespace sinew::testing
