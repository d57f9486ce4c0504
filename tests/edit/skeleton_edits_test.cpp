#include <gtest/gtest.h>

#include <numeric>

#include "edit/carry.h"
#include "edit/centring.h"
#include "edit/revised_mesh.h"
#include "edit/symmetry.h"
#include "rig/articulated_clip.h"
#include "support/binding.h"
#include "support/figures.h"
#include "support/refusals.h"

namespace sinew {
namespace {

using namespace testing;

TEST(Symmetry, PairsEveryLeftJointWithItsRightInAnyAxes) {
  const Character figure = stickFigure();
  const Body body = refiled(figure.body, {Axis::PlusZ, Axis::MinusX}, 100, {7, -3, 2});
  const std::vector<int> partners = findSymmetry(body.skeleton, body.anatomy.upright).partners;
  for (int j = 0; j < body.skeleton.size(); ++j) {
    std::string name = figure.labels.names[j];
    if (name.starts_with("Right")) continue;
    if (name.starts_with("Left")) name.replace(0, 4, "Right");
    EXPECT_EQ(partners[j], jointNamed(figure, name)) << name;
  }
}

TEST(Symmetry, ARaisedArmKeepsItsTwinAndALonePropHasNone) {
  Character figure = stickFigure();
  Skeleton& skeleton = figure.body.skeleton;
  const int hand = jointNamed(figure, "LeftHand");
  skeleton.positions[hand].y += 0.25;
  for (const int parent : {hand, jointNamed(figure, "Spine")}) {
    skeleton.parents.push_back(parent);
    skeleton.positions.push_back(skeleton.positions[parent] + Vec3{0.15, 0, 0.1});
  }
  const std::vector<int> partners = findSymmetry(skeleton, {}).partners;
  EXPECT_EQ(partners[hand], jointNamed(figure, "RightHand"));
  EXPECT_EQ(partners[skeleton.size() - 2], kNoJoint);
  EXPECT_EQ(partners[skeleton.size() - 1], kNoJoint);
}

TEST(Symmetry, ATwinMovesTheMirroredWayAndTheSpineStaysOnThePlane) {
  const Character figure = stickFigure();
  const Skeleton& skeleton = figure.body.skeleton;
  const auto [left, right] = std::pair(jointNamed(figure, "LeftLowerArm"), jointNamed(figure, "RightLowerArm"));
  EXPECT_LT(distance(movedInMirror(skeleton, {}, left, {0.5, 1.3, 0.1})[right], {-0.5, 1.3, 0.1}), 1e-12);
  const int spine = jointNamed(figure, "Spine");
  EXPECT_LT(distance(movedInMirror(skeleton, {}, spine, {0.2, 1.1, 0.1})[spine], {0, 1.1, 0.1}), 1e-12);
  EXPECT_TRUE(refuses([&] { movedInMirror(skeleton, {}, 99, {}); }, ErrorCode::BadInput, "no joint 99"));
}

Vec3 dragged(const Mesh& mesh, Vec3 point, double slack = 0.1) {
  return centredInFlesh(mesh, voxelise(mesh, 64, 1), Elbow().skeleton, 1, {point, -kUnitZ, slack});
}

TEST(Centring, AJointSlidesAlongTheMiddleOfARoundLimbWhateverLiesInside) {
  const Mesh limb = joined(Elbow().mesh, box({0.02, 1.1, 0.01}, {0.1, 1.5, 0.08}));
  EXPECT_LT(distance(dragged(limb, {0.08, 1.3, 0.4}), {0, 1.3, 0}), 0.003);
}

TEST(Centring, InASlabOnlyTheDepthIsCentredAndTheNearerSlabIsTaken) {
  const Mesh slabs = joined(box({-1, 0, 0.1}, {1, 2, 0.3}), box({-1, 0, -0.9}, {1, 2, -0.7}));
  EXPECT_LT(distance(dragged(slabs, {0.6, 1.3, 0}), {0.6, 1.3, 0.2}), 1e-9);
}

TEST(Centring, AJointStaysUnderThePointer) {
  EXPECT_LT(distance(dragged(Elbow().mesh, {0.08, 1.3, 0.1}, 0.02), {0.06, 1.3, 0}), 0.003);
}

TEST(Centring, AJointKeepsOutOfAHeadThatLiesBehindItsLimbOrTouchesIt) {
  const auto withHeadAt = [](double z) { return joined(Elbow().mesh, cylinder({0, 0.6, z}, 0.5, 1.2, 5)); };
  EXPECT_LT(distance(dragged(withHeadAt(-0.66), {0.02, 1.3, 0.05}), {0, 1.3, 0}), 0.03);
  EXPECT_EQ(dragged(withHeadAt(-0.8), {0.25, 1.1, 0}), (Vec3{0.25, 1.1, 0}));
}

TEST(Centring, OffTheFleshAJointGoesWhereItIsPut) {
  EXPECT_EQ(dragged(Elbow().mesh, {0.5, 1.3, 0.1}), (Vec3{0.5, 1.3, 0.1}));
}

TEST(Carry, MovedJointsKeepTheirTurnsAndNoBoneStretches) {
  Random random(1);
  const Skeleton before = stickFigure().body.skeleton;
  Skeleton after = before;
  for (Vec3& position : after.positions) position += random.point(0.05);
  std::vector<int> same(before.size());
  std::iota(same.begin(), same.end(), 0);  // NOLINT(modernize-use-ranges): libc++ has no ranges::iota.
  const std::vector clips{randomClip(before, random, 3)};
  const Clip carried = carryClips(clips, before, after, same).front();
  EXPECT_LT(largestStretch(after, carried.key(2)), 1e-9);
  for (int j = 0; j < after.size(); ++j)
    EXPECT_LT(angleOf(conjugate(carried.key(2)[j].rotation) * clips[0].key(2)[j].rotation), 1e-9);
}

TEST(Carry, ARemovedJointLeavesItsTurnToItsChildAndItsWeightToItsParent) {
  Random random(2);
  const Skeleton before{{kNoJoint, 0, 1}, {{}, {0, 1, 0}, {0, 2, 0}}};
  const Skeleton after{{kNoJoint, 0, 1}, {{}, {0, 2, 0}, {1, 2, 0}}};
  const std::vector sources{0, 2, kNoJoint};
  const std::vector clips{randomClip(before, random, 2)};
  const Clip carried = carryClips(clips, before, after, sources).front();
  for (const int joint : {1, 2})
    EXPECT_LT(angleOf(conjugate(carried.key(1)[joint].rotation) * clips[0].key(1)[2].rotation), 1e-9);

  const std::vector<Influences> weights{{{2, 1, 0}, {2000, 1096, 1000}}};
  EXPECT_EQ(carryWeights(weights, before, after, sources).front(), (Influences{{0, 1}, {2096, 2000}}));
}

TEST(Carry, TheChildOfARemovedRootStillTravels) {
  Random random(3);
  const Skeleton before{{kNoJoint, 0}, {{}, {0, 1, 0}}};
  const Skeleton after{{kNoJoint}, {{0, 1, 0}}};
  const std::vector clips{randomClip(before, random, 2)};
  const Clip carried = carryClips(clips, before, after, std::vector{1}).front();
  EXPECT_LT(distance(posedJoint(after, carried.key(1), 0), posedJoint(before, clips[0].key(1), 1)), 1e-12);
}

TEST(ArticulatedClip, ComposingUndoesIt) {
  Random random(4);
  const Skeleton skeleton = stickFigure().body.skeleton;
  const Clip clip = randomClip(skeleton, random, 4);
  const Clip back = composedClip(skeleton, articulatedAt(skeleton, clip, clip.times));
  for (int j = 0; j < skeleton.size(); ++j)
    EXPECT_LT(distance(posedJoint(skeleton, back.key(2), j), posedJoint(skeleton, clip.key(2), j)), 1e-9);
}

TEST(RevisedMesh, LiesWhereTheOldOneDidThoughItGrewOrWasSavedOtherwise) {
  const Stance zUp{{Axis::PlusZ, Axis::MinusY}, 0.01};
  Character filed;
  filed.body = refiled({{}, clayFigure().body.mesh, {}, {}}, zUp.frame, 100, {500, 0, 30});
  const Body old = standUpright(filed, zUp).body;
  const Filing filing{zUp, filed.body.mesh.positions[0], old.mesh.positions[0]};

  Character grown = filed;
  grown.body.mesh = joined(grown.body.mesh, box({600, 0, 0}, {700, 10, 40}));
  Character resaved;
  resaved.body.mesh = old.mesh;
  for (const auto& [revised, found] : {std::pair(grown, zUp), std::pair(resaved, Stance{})}) {
    const RevisedMesh laid = layOver(revised, found, old, filing);
    EXPECT_TRUE(laid.matches);
    EXPECT_LT(distance(laid.character.body.mesh.positions[50], old.mesh.positions[50]), 1e-9);
  }
  resaved.body.mesh = box({}, {3, 3, 3});
  EXPECT_FALSE(layOver(resaved, {}, old, filing).matches);
}

}  // namespace
}  // namespace sinew
