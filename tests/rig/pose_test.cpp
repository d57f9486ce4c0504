#include "rig/pose.h"

#include <gtest/gtest.h>

#include "base/scalar.h"
#include "rig/bind_quats.h"
#include "rig/node_tracks.h"
#include "rig/skinning.h"
#include "support/figures.h"
#include "support/refusals.h"

namespace sinew::testing {
namespace {

TEST(Pose, AJointMovesAPointAboutItsBindPositionAndThenByItsOffset) {
  const Skeleton skeleton{{kNoJoint}, {{0, 1, 0}}};
  const std::vector<JointPose> pose{{axisAngle(kUnitZ, degrees(90)), {0, 0, 5}}};
  EXPECT_LT(distance(skinPoint(skeleton, pose, rigidlyOn(0), {2, 1, 0}), {0, 3, 5}), 1e-12);
}

TEST(Pose, ComposingUndoesArticulating) {
  const Skeleton skeleton = stickFigure().body.skeleton;
  Random random(5);
  std::vector<JointPose> pose(skeleton.size());
  for (JointPose& joint : pose) joint = {random.rotation(), random.point()};
  std::vector<Articulation> articulations(pose.size());
  std::vector<JointPose> rebuilt(pose.size());
  articulate(skeleton, pose, articulations);
  compose(skeleton, articulations, rebuilt);
  for (int j = 0; j < skeleton.size(); ++j) {
    EXPECT_LT(distance(rebuilt[j].offset, pose[j].offset), 1e-12);
    EXPECT_LT(angleOf(conjugate(rebuilt[j].rotation) * pose[j].rotation), 1e-12);
  }
}

TEST(Clip, NoBoneChangesLengthBetweenKeys) {
  const Skeleton skeleton = stickFigure().body.skeleton;
  Random random(6);
  const Clip clip = randomClip(skeleton, random, 20);
  std::vector<JointPose> pose(skeleton.size());
  for (int trial = 0; trial < 200; ++trial) {
    samplePose(skeleton, clip, random.between(-1, clip.duration() + 1), pose);
    EXPECT_LT(largestStretch(skeleton, pose), 1e-12);
  }
}

TEST(Clip, HalfwayBetweenKeysAJointHasTurnedHalfway) {
  const Skeleton skeleton{{kNoJoint, 0}, {{}, kUnitX}};
  const Quat quarter = axisAngle(kUnitZ, degrees(90));
  const Clip clip{"", false, {0, 2}, {{}, {}, {quarter, {}}, {quarter, {-1, 1, 0}}}};
  std::vector<JointPose> pose(2);
  samplePose(skeleton, clip, 1, pose);
  EXPECT_LT(distance(posedJoint(skeleton, pose, 1), normalized(Vec3{1, 1, 0})), 1e-12);
}

TEST(Clip, TimesMustRiseByAsMuchAsAFileCanStore) {
  const Skeleton skeleton{{kNoJoint}, {{}}};
  EXPECT_TRUE(refuses([&] { validate(Clip{"", false, {1, 1 + 1e-7}, {{}, {}}}, skeleton); }, ErrorCode::BadInput,
                      "do not rise"));
}

TEST(NodeTracks, PlayedAsASceneGraphTheyGiveThePoseWhateverTheJointAxes) {
  const Skeleton skeleton = stickFigure().body.skeleton;
  Random random(7);
  std::vector<Quat> axes(skeleton.size());
  for (Quat& q : axes) q = random.rotation();
  const Clip clip = randomClip(skeleton, random, 2);
  const std::vector<NodeTrack> rest = restNodes(skeleton, axes);
  const std::vector<NodeTrack> tracks = nodeTracks(skeleton, axes, clip);

  std::vector<JointPose> world(skeleton.size());
  for (int j = 0; j < skeleton.size(); ++j) {
    EXPECT_EQ(tracks[j].translations.empty(), j != 0) << "only the root has translation keys";
    const JointPose parent = j == 0 ? JointPose{} : world[skeleton.parents[j]];
    const Vec3 translation = j == 0 ? tracks[j].translations[1] : rest[j].translations[0];
    world[j] = {parent.rotation * tracks[j].rotations[1], parent.offset + parent.rotation * translation};
    EXPECT_LT(distance(world[j].offset, posedJoint(skeleton, clip.key(1), j)), 1e-12);
    EXPECT_LT(angleOf(conjugate(clip.key(1)[j].rotation * axes[j]) * world[j].rotation), 1e-12);
  }
}

TEST(BindQuats, ListsTheJointsThatAreTurned) {
  const BindQuatsReport report = measureBindQuats(std::vector<Quat>{{}, axisAngle(kUnitX, degrees(30)), {0, 0, 0, -1}});
  EXPECT_FALSE(report.identity);
  EXPECT_EQ(report.turnedJoints, std::vector{1});
  EXPECT_NEAR(report.largestDegrees, 30, 1e-9);
  EXPECT_TRUE(measureBindQuats(std::vector<Quat>(3)).identity);
}

}  // namespace
}  // namespace sinew::testing
