#include "check/check.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <functional>

#include "base/scalar.h"
#include "bind/bind.h"
#include "motion/built_in.h"
#include "rig/mixture.h"
#include "rig/skinning.h"
#include "support/creatures.h"
#include "support/figures.h"
#include "support/refusals.h"

namespace sinew::testing {
namespace {

using Findings = std::vector<Finding>;

/// A sound figure in a T, to plant faults in.
class Check : public ::testing::Test {
 protected:
  Findings check() const { return checkRig(body, body.mesh, figure.clips, {}); }
  int joint(std::string_view name) const { return jointNamed(figure, name); }
  Vec3 at(std::string_view name) const { return placeOf(figure, name); }

  /// Gives a joint `share` of every vertex that is `where`.
  void paint(std::string_view name, double share, const std::function<bool(Vec3)>& where) {
    for (std::size_t v = 0; v < body.weights.size(); ++v) {
      if (where(body.mesh.positions[v]))
        body.weights[v] = Mixture(body.weights[v]).towards(Mixture(rigidlyOn(joint(name))), share).normalised();
    }
  }

  int vertexNearest(Vec3 place) const {
    const std::vector<Vec3>& all = body.mesh.positions;
    return static_cast<int>(std::ranges::min_element(all, {}, [&](Vec3 p) { return distance(p, place); }) -
                            all.begin());
  }

  /// Three keys a second apart. It is as given at the middle one, or `throughout`.
  void addClip(const std::vector<std::pair<std::string_view, Articulation>>& moved, bool throughout = false) {
    Clip clip{"planted", false, {0, 1, 2}, std::vector<JointPose>(3 * body.skeleton.parents.size())};
    std::vector<Articulation> articulations(body.skeleton.size());
    for (const auto& [name, articulation] : moved) articulations[joint(name)] = articulation;
    for (int key = 0; key < 3; ++key) {
      if (throughout || key == 1) compose(body.skeleton, articulations, clip.key(key));
    }
    figure.clips.push_back(clip);
  }

  Finding theOne(Fault kind) const {
    const Findings findings = check();
    EXPECT_EQ(std::ranges::count(findings, kind, &Finding::kind), 1);
    const auto found = std::ranges::find(findings, kind, &Finding::kind);
    return found == findings.end() ? Finding{} : *found;
  }

  Character figure = boundFigure();
  Body& body = figure.body;
};

Articulation turned(Vec3 axis, double angle) { return {axisAngle(axis, degrees(angle)), {}}; }

TEST_F(Check, ASoundRigHasNoFindingsEvenWithItsElbowsAndKneesFolded) {
  for (const char* name : {"walk", "run"}) figure.clips.push_back(generateMotion(body, name, {}));
  addClip({{"LeftLowerArm", turned(kUnitY, -140)}, {"RightLowerLeg", turned(kUnitX, 140)}});
  EXPECT_THAT(check(), ::testing::IsEmpty());
  const Character spider = bound(clayCreature(Creature::Spider));
  EXPECT_THAT(checkRig(spider.body, spider.body.mesh, {}, {}), ::testing::IsEmpty());
}

TEST_F(Check, FindsOneStrayVertexAndDoesNotAlsoCallItATear) {
  const int vertex = vertexNearest(at("RightLowerLeg") + Vec3{0, -0.2, 0.1});
  paint("LeftHand", 0.3, [&](Vec3 p) { return p == body.mesh.positions[vertex]; });
  const Findings findings = check();
  ASSERT_EQ(findings.size(), 1);
  const Finding& found = findings[0];
  EXPECT_EQ(found.kind, Fault::StrayWeights);
  EXPECT_EQ(found.severity, Severity::Error);
  EXPECT_EQ(found.joint, joint("LeftHand"));
  EXPECT_EQ(found.vertex, vertex);
  ASSERT_EQ(found.pose.source, PoseSource::RangeOfMotion);

  std::vector<JointPose> pose(body.skeleton.size());
  samplePose(body.skeleton, generateMotion(body, "range-of-motion", {}), found.pose.seconds, pose);
  const auto takenBy = [&](const Influences& weights) { return skinPoint(body.skeleton, pose, weights, found.place); };
  EXPECT_NEAR(found.measure, distance(takenBy(body.weights[vertex]), takenBy(rigidlyOn(joint("RightLowerLeg")))), 0.01);
}

TEST_F(Check, FindsOneStrayVertexOfAMeshThatIsDenserThanItsProxy) {
  body.mesh = subdivided(body.mesh);
  body.weights = bind(body, {.resolution = 48}, {}).weights;
  ASSERT_LT(PreparedMesh(body.mesh).proxy().areas.size(), body.weights.size());
  const int vertex = vertexNearest(at("Head") + Vec3{0, 0.1, 0.2});
  body.weights[vertex] = rigidlyOn(joint("LeftFoot"));
  EXPECT_EQ(theOne(Fault::StrayWeights).vertex, vertex);
}

TEST_F(Check, FindsTheOtherLegsWeightOnACalf) {
  const Vec3 calf = at("LeftLowerLeg") + Vec3{-0.05, -0.15, 0};
  paint("RightLowerLeg", 0.1, [&](Vec3 p) { return distance(p, calf) < 0.05; });
  const Finding found = theOne(Fault::StrayWeights);
  EXPECT_EQ(found.joint, joint("RightLowerLeg"));
  EXPECT_LT(distance(found.place, calf), 0.05);
}

TEST_F(Check, APropIsNoStrayButAButtonOnTheWrongBoneIs) {
  const auto attach = [&](std::string_view name, Vec3 low, Vec3 high) {
    body.mesh = joined(body.mesh, box(low, high));
    body.weights.resize(body.mesh.positions.size(), rigidlyOn(joint(name)));
  };
  // A staff in two pieces, of which the lower ends by the foot.
  const Vec3 grip = at("LeftHand") + kUnitX * 0.08;
  attach("LeftHand", grip - Vec3{0.01, 0.3, 0.01}, grip + Vec3{0.01, 0.01, 0.01});
  attach("LeftHand", {0.2, 0.05, -0.005}, grip - Vec3{0, 0.3, -0.005});
  EXPECT_THAT(check(), ::testing::IsEmpty());
  const Vec3 button = at("Chest") + kUnitZ * 0.11;
  attach("RightFoot", button, button + Vec3{0.02, 0.02, 0.01});
  EXPECT_LT(distance(theOne(Fault::StrayWeights).place, button), 0.04);
}

TEST_F(Check, FindsATearWhereAnArmHasTakenTheFlank) {
  const Vec3 shoulder = at("LeftUpperArm");
  paint("LeftUpperArm", 1,
        [&](Vec3 p) { return p.x > 0.11 && p.x < 0.2 && p.y > shoulder.y - 0.3 && p.y < shoulder.y; });
  const Finding worst = check().at(0);
  EXPECT_EQ(worst.kind, Fault::TornSkin);
  EXPECT_EQ(worst.severity, Severity::Error);
  EXPECT_EQ(worst.joint, joint("LeftUpperArm"));
  EXPECT_LT(distance(worst.place, shoulder - kUnitY * 0.3), 0.12);
  // The chord of a turn of 55 degrees, 30 cm from the pivot.
  EXPECT_NEAR(worst.measure, 0.27, 0.04);
}

TEST_F(Check, FindsASeamThatOpensButNotOneThatHolds) {
  // The left forearm's triangles get vertices of their own.
  const double cut = at("LeftLowerArm").x;
  const auto count = static_cast<std::uint32_t>(body.weights.size());
  for (Triangle& triangle : body.mesh.triangles) {
    if (body.mesh.positions[triangle[0]].x < cut) continue;
    for (std::uint32_t& v : triangle) v += count;
  }
  body.mesh.positions.append_range(std::vector(body.mesh.positions));
  body.weights.append_range(std::vector(body.weights));
  EXPECT_THAT(check(), ::testing::IsEmpty());
  for (std::uint32_t v = count; v < 2 * count; ++v) {
    if (std::abs(body.mesh.positions[v].x - cut) < 0.05) body.weights[v] = rigidlyOn(joint("LeftLowerArm"));
  }
  const Finding found = theOne(Fault::TornSkin);
  EXPECT_EQ(found.joint, joint("LeftLowerArm"));
  EXPECT_LT(distance(found.place, at("LeftLowerArm")), 0.07);
}

TEST_F(Check, FindsALimbThatBendsFarFromItsJoint) {
  const Vec3 knee = at("LeftLowerLeg");
  paint("LeftUpperLeg", 1, [&](Vec3 p) { return p.x > 0 && p.y < knee.y + 0.15 && p.y > knee.y - 0.2; });
  const Finding found = theOne(Fault::CollapsedSkin);
  EXPECT_EQ(found.pose.source, PoseSource::RangeOfMotion);
  EXPECT_LT(distance(found.place, knee - kUnitY * 0.2), 0.09);
}

TEST_F(Check, FindsAnElbowThatAClipWrings) {
  addClip({{"LeftLowerArm", turned(kUnitX, 60)}});
  addClip({{"LeftLowerArm", turned(kUnitX, 150)}});
  addClip({{"LeftLowerArm", turned(kUnitX, 170)}});
  const Finding found = theOne(Fault::CollapsedSkin);
  EXPECT_EQ(found.joint, joint("LeftLowerArm"));
  EXPECT_LT(distance(found.place, at("LeftLowerArm")), 0.07);
  EXPECT_EQ(found.pose.clip, 2);
  EXPECT_EQ(found.pose.seconds, 1);
  EXPECT_EQ(found.otherClips, std::vector{1});
  // Half of each turn leaves a width of cos(85 degrees).
  EXPECT_NEAR(found.measure, 1 - square(std::cos(degrees(85))), 0.02);
}

TEST_F(Check, FindsAJointOutsideTheSkinHoweverTheBodyIsFiled) {
  body.skeleton.positions[joint("RightLowerLeg")].z += 0.12;
  const Finding found = theOne(Fault::JointOutside);
  EXPECT_EQ(found.joint, joint("RightLowerLeg"));
  EXPECT_EQ(found.place, at("RightLowerLeg"));
  EXPECT_EQ(found.pose.source, PoseSource::Rest);
  EXPECT_EQ(found.severity, Severity::Error);
  // The knee's radius is 5.2 cm.
  EXPECT_NEAR(found.measure, 0.12 - 0.052, 0.01);
  body = refiled(body, {Axis::PlusZ, Axis::MinusX}, 100, {30, -20, 500});
  EXPECT_NEAR(theOne(Fault::JointOutside).measure, 100 * found.measure, 0.01);
}

TEST_F(Check, AFootThatDipsIsAWarningAndASunkenClipIsAnError) {
  addClip({{"LeftFoot", turned(kUnitX, 50)}});
  const Finding dip = theOne(Fault::FootUnderFloor);
  EXPECT_EQ(dip.joint, joint("LeftFoot"));
  EXPECT_EQ(dip.severity, Severity::Warning);
  EXPECT_EQ(dip.pose.seconds, 1);
  EXPECT_LT(distance(dip.place, at("LeftToes")), 0.09);

  addClip({{"Root", {{}, {0, -0.07, 0}}}}, true);
  const Finding sunk = check().at(0);
  EXPECT_EQ(sunk.kind, Fault::FootUnderFloor);
  EXPECT_EQ(sunk.severity, Severity::Error);
  EXPECT_EQ(sunk.pose.clip, 1);
  EXPECT_NEAR(sunk.measure, 0.07, 0.003);
}

TEST_F(Check, FindsAnArmThroughTheTrunkButNotOneAtItsSide) {
  addClip({{"LeftUpperArm", turned(kUnitZ, -84)}});
  EXPECT_THAT(check(), ::testing::IsEmpty());
  addClip({{"LeftUpperArm", turned(kUnitZ, -112)}});
  const Finding found = theOne(Fault::LimbThroughTrunk);
  EXPECT_EQ(found.joint, joint("LeftLowerArm"));
  EXPECT_EQ(found.pose.clip, 1);
  EXPECT_EQ(found.pose.seconds, 1);
  EXPECT_NEAR(found.measure, 0.09, 0.025);
  EXPECT_EQ(found.severity, Severity::Warning);
  addClip({{"LeftUpperArm", turned(kUnitZ, -112)}}, true);
  EXPECT_EQ(theOne(Fault::LimbThroughTrunk).severity, Severity::Error);
}

TEST_F(Check, FindsAHandInAThigh) {
  figure = boundFigure({.arm = 0.7});
  addClip({{"LeftUpperArm", turned(kUnitZ, -95)}});
  const Finding found = theOne(Fault::LimbThroughTrunk);
  EXPECT_GT(found.place.x - at("LeftUpperArm").x, at("LeftUpperArm").y - at("LeftUpperLeg").y);
}

TEST_F(Check, AFootThatHangsFromAControlFollowsItsLeg) {
  for (const char* name : {"LeftFoot", "RightFoot"}) body.skeleton.parents[joint(name)] = joint("Root");
  body.anatomy = anatomyOf(body.skeleton, BodyType::Humanoid, {}, body.anatomy.roles);
  EXPECT_THAT(check(), ::testing::IsEmpty());
}

TEST_F(Check, RefusesABodyWithNoWeights) {
  body.weights.clear();
  EXPECT_TRUE(refuses([&] { check(); }, ErrorCode::BadInput, "bind it first"));
}

}  // namespace
}  // namespace sinew::testing
