#include "edit/skeleton_changes.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "support/figures.h"
#include "support/refusals.h"

namespace sinew::testing {
namespace {

ChangedRig changed(const Character& figure, const std::vector<JointChange>& changes) {
  return changedRig({figure.body.skeleton, figure.body.anatomy}, {}, BodyType::Humanoid, changes);
}

int indexOfSource(const ChangedRig& rig, int source) {
  return static_cast<int>(std::ranges::find(rig.sources, source) - rig.sources.begin());
}

TEST(SkeletonChanges, MovingJointsAnywhereLeavesTheAnatomyAsItWas) {
  const Character figure = stickFigure();
  Random random(3);
  std::vector<JointChange> changes;
  changes.reserve(figure.labels.names.size());
  for (int j = 0; j < figure.body.skeleton.size(); ++j) changes.push_back({.joint = j, .position = random.point()});
  EXPECT_EQ(changed(figure, changes).anatomy, figure.body.anatomy);
}

TEST(SkeletonChanges, AJointThatSplitsTheSpineIsOfTheSpineAndOneThatSplitsAnArmIsOfNothing) {
  const Character figure = stickFigure();
  const int added = figure.body.skeleton.size();
  const auto splitAbove = [&](std::string_view name) {
    const int joint = jointNamed(figure, name);
    const ChangedRig rig = changed(figure, {{added, figure.body.skeleton.parents[joint], Vec3{}}, {joint, added}});
    EXPECT_EQ(rig.anatomy.body, BodyType::Humanoid);
    EXPECT_EQ(rig.skeleton.parents[indexOfSource(rig, joint)], indexOfSource(rig, added));
    return rig.anatomy.roles[indexOfSource(rig, added)].part;
  };
  EXPECT_EQ(splitAbove("Chest"), BodyPart::Spine);
  EXPECT_EQ(splitAbove("LeftHand"), BodyPart::None);
}

TEST(SkeletonChanges, DeletingAnElbowIsAShortfallUntilAnotherJointTakesItsRole) {
  const Character figure = stickFigure();
  const int elbow = jointNamed(figure, "LeftLowerArm");
  const int added = figure.body.skeleton.size();
  const ChangedRig without = changed(figure, {{.joint = elbow, .removed = true}});
  EXPECT_EQ(without.anatomy.body, BodyType::Creature);
  EXPECT_EQ(without.shortfall, "no joint is its left-lower-arm");

  const ChangedRig mended = changed(
      figure, {{added, elbow, Vec3{}, Role{BodyPart::LowerArm, Left}}, {jointNamed(figure, "LeftHand"), added}});
  EXPECT_EQ(mended.anatomy.body, BodyType::Humanoid);
  EXPECT_EQ(mended.anatomy.roles[elbow], Role{});
}

TEST(SkeletonChanges, ALoopIsRefused) {
  const Character figure = stickFigure();
  EXPECT_TRUE(refuses([&] { changed(figure, {{jointNamed(figure, "Spine"), jointNamed(figure, "Head")}}); },
                      ErrorCode::BadInput, "cannot hang from itself"));
}

}  // namespace
}  // namespace sinew::testing
