#include "anatomy/anatomy.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "anatomy/tetrapod.h"
#include "support/figures.h"
#include "support/refusals.h"

namespace sinew::testing {
namespace {

TEST(Anatomy, EachRoleHasAName) {
  for (const Role role : allRoles()) EXPECT_EQ(roleNamed(nameOf(role)), role) << nameOf(role);
  EXPECT_EQ(nameOf({BodyPart::LowerLeg, Left}), "left-lower-leg");
  EXPECT_FALSE(roleNamed("left-hips"));
  EXPECT_FALSE(roleNamed("hand"));
}

TEST(Anatomy, ChainsFollowFromTheRoles) {
  const Character figure = stickFigure();
  const auto named = [&](std::string_view name) { return jointNamed(figure, name); };
  const std::vector<Chain>& chains = figure.body.anatomy.chains;
  ASSERT_EQ(chains.size(), 6);
  EXPECT_EQ(chains[0],
            (Chain{ChainKind::Spine, 0, {named("Hips"), named("Spine"), named("Chest"), named("UpperChest")}}));
  const Chain leg{
      ChainKind::Leg, 1, {named("RightUpperLeg"), named("RightLowerLeg"), named("RightFoot"), named("RightToes")}};
  EXPECT_TRUE(std::ranges::contains(chains, leg));
}

TEST(Anatomy, ABodyThatLacksAKneeIsACreatureAndTheKneeIsNamed) {
  const Character figure = stickFigure();
  std::vector<Role> roles = figure.body.anatomy.roles;
  roles[jointNamed(figure, "LeftLowerLeg")] = {};
  const Anatomy lame = anatomyOf(figure.body.skeleton, BodyType::Humanoid, {}, roles);
  EXPECT_EQ(lame.body, BodyType::Creature);
  EXPECT_EQ(tetrapodOf(figure.body.skeleton, lame).error(), "no joint is its left-lower-leg");
}

TEST(Anatomy, OneOfAnotherSkeletonIsRefused) {
  const Skeleton post{{kNoJoint}, {{}}};
  EXPECT_TRUE(refuses([&] { validate(stickFigure().body.anatomy, post); }, ErrorCode::BadInput, "one role for each"));
}

}  // namespace
}  // namespace sinew::testing
