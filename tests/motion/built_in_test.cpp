#include "motion/built_in.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "bind/bind.h"
#include "character/deformation.h"
#include "sculpt/dog.h"
#include "sculpt/shark.h"
#include "support/creatures.h"
#include "support/figures.h"
#include "support/fitting.h"
#include "support/refusals.h"

namespace sinew::testing {
namespace {

using Names = std::vector<std::string>;

Names without(Names names, const Names& others) {
  std::erase_if(names, [&](const std::string& name) { return std::ranges::contains(others, name); });
  return names;
}

void expectSound(const Skeleton& skeleton, const Clip& clip) {
  validate(clip, skeleton);
  EXPECT_NEAR(std::remainder(30 * clip.duration(), 1), 0, 1e-9) << clip.name;
  double moved = 0;
  for (std::size_t k = 0; k < clip.times.size(); ++k) {
    ASSERT_LT(largestStretch(skeleton, clip.key(k)), 1e-9) << clip.name;
    for (int j = 0; j < skeleton.size() && k > 0; ++j) {
      const double step = angleOf(conjugate(clip.key(k - 1)[j].rotation) * clip.key(k)[j].rotation);
      ASSERT_LT(step, clip.name == "range-of-motion" ? degrees(80) : degrees(30))
          << clip.name << " jerks at joint " << j << ", key " << k;
      moved += step;
    }
  }
  EXPECT_GT(moved, 0.1) << clip.name;
  for (int j = 0; j < skeleton.size() && clip.loops; ++j) {
    const JointPose last = clip.key(clip.times.size() - 1)[j];
    EXPECT_LT(distance(clip.key(0)[j].offset + travelOf(clip), last.offset), 1e-7) << clip.name;
    EXPECT_LT(angleOf(conjugate(clip.key(0)[j].rotation) * last.rotation), 1e-6) << clip.name;
  }
}

/// Checks every motion, and that in those of `grounded`, a joint of `soles` that is on the floor stays where it is.
void expectRepertoire(const Character& character, Names names, const Names& soles, const Names& grounded) {
  const Body& body = character.body;
  names.insert(names.end(), {"range-of-motion", "twist"});
  ASSERT_EQ(builtInMotions({body.skeleton, body.anatomy}), names);
  for (const std::string& name : names) {
    const Clip clip = generateMotion(body, name, {});
    expectSound(body.skeleton, clip);
    for (const std::string& sole : std::ranges::contains(grounded, name) ? soles : Names{}) {
      const int joint = jointNamed(character, sole);
      std::size_t planted = 0;
      for (std::size_t k = 1; k < clip.times.size(); ++k) {
        const Vec3 before = clip.key(k - 1)[joint].offset;
        const Vec3 after = clip.key(k)[joint].offset;
        if (std::max(std::abs(before.y), std::abs(after.y)) > 1e-7) continue;
        ++planted;
        EXPECT_LT(distance(before, after), 5e-5) << name << " " << sole << " " << k;
      }
      // The fastest gaits are in the air for longer.
      EXPECT_GT(planted, clip.times.size() / (name == "sprint" || name == "gallop" ? 7 : 5)) << name << " " << sole;
    }
  }
}

TEST(BuiltIn, AHumanoidsMotionsAreSmoothSeamlessAndPlanted) {
  const Names names{"walk",         "idle",        "run",         "sprint",    "walk-back", "strafe-left",
                    "strafe-right", "crouch-idle", "crouch-walk", "turn",      "turn-left", "turn-right",
                    "turn-around",  "jump",        "jump-start",  "jump-loop", "jump-land", "fall",
                    "punch",        "kick",        "sword-slash", "hit",       "death",     "pick-up",
                    "sit",          "wave",        "cheer",       "talk",      "dance"};
  expectRepertoire(boundFigure(), names, {"LeftToes", "RightToes"}, without(names, {"jump-loop", "fall"}));
}

TEST(BuiltIn, AHumanoidWhoseElbowIsMovedFarOutIsStillGivenAHumanoidsMotions) {
  Character figure = stickFigure({.leg = 0.2, .trunk = 0.2, .arm = 0.7});
  Body& body = figure.body;
  body.skeleton.positions[jointNamed(figure, "LeftLowerArm")] += Vec3{0.3, 0.4, 0};
  const Names names = builtInMotions({body.skeleton, body.anatomy});
  EXPECT_TRUE(std::ranges::contains(names, "run"));
  EXPECT_FALSE(std::ranges::contains(names, "flap"));
}

TEST(BuiltIn, AQuadrupedsMotionsAreSmoothSeamlessAndPlanted) {
  const Names names{"walk", "idle",     "trot", "gallop",    "turn", "turn-left", "turn-right", "jump",
                    "sit",  "lie-down", "eat",  "look-back", "wag",  "attack",    "hit",        "death"};
  expectRepertoire(bound(sculptDog({})), names, {"LeftFrontToes", "RightFrontToes", "LeftHindToes", "RightHindToes"},
                   names);
}

TEST(BuiltIn, ACreatureMovesAsItsChainsAllow) {
  expectRepertoire(bound(clayCreature(Creature::Spider)), {"walk", "idle", "attack", "hit", "death"},
                   {"LeftLegAEnd", "RightLegCEnd"}, {"walk", "idle", "attack", "hit"});
  expectRepertoire(bound(clayCreature(Creature::Bird)), {"flap", "walk", "idle", "attack", "hit", "death"}, {}, {});
  expectRepertoire(bound(clayCreature(Creature::Snake)), {"slither", "swim", "idle", "attack", "hit", "death"}, {}, {});
  expectRepertoire(bound(sculptShark({})), {"swim", "slither", "idle", "attack", "hit", "death"}, {}, {});
}

TEST(BuiltIn, TheDogLooksBack115DegreesLiesLowAndCollapsesItsNeckOnlyUnderLinearBlending) {
  const Character dog = bound(sculptDog({}));
  const Clip look = generateMotion(dog.body, "look-back", {});
  double farthest = 0;
  for (std::size_t k = 0; k < look.times.size(); ++k)
    farthest = std::max(farthest, angleBetween(look.key(k)[jointNamed(dog, "Head")].rotation * kUnitZ, kUnitZ));
  EXPECT_NEAR(farthest, degrees(115), 1e-6);

  const Clip lie = generateMotion(dog.body, "lie-down", {});
  const auto lying = [&](const char* joint) {
    return posedJoint(dog.body.skeleton, lie.key(lie.times.size() - 1), jointNamed(dog, joint));
  };
  for (const char* joint : {"LeftFrontLowerLeg", "LeftHindFoot"}) EXPECT_NEAR(lying(joint).y, 0.06, 0.04) << joint;

  const Clip twist = generateMotion(dog.body, "twist", {});
  const auto joints = measureDeformation(dog.body, {&twist, 1});
  const Squeezes neck =
      std::ranges::min(joints, {}, [](const JointDeformation& j) { return j.inClips.linear.girth; }).inClips;
  EXPECT_LT(neck.linear.girth, 0.7);
  EXPECT_GE(neck.dualQuaternion.girth, 0.85);
}

TEST(BuiltIn, AMotionThatDoesNotSuitIsRefusedWithThoseThatDo) {
  EXPECT_TRUE(
      refuses([] { generateMotion(boundFigure().body, "wag", {}); }, ErrorCode::Unsupported, "walk, idle, run"));
}

TEST(BuiltIn, AnySoupCanBeFittedAsAnyTypeAndAnySkeletonMoved) {
  Random random(24);
  for (int trial = 0; trial < 24; ++trial) {
    Body body{{}, triangleSoup(random, 1 + random.below(12)), {}, {}};
    const Fit fit = trial < 6 ? fitOf(body.mesh, {static_cast<BodyType>(trial % 3)}) : Fit{};
    body.skeleton = fit.skeleton;
    for (int j = 0, count = trial < 6 ? 0 : 1 + random.below(25); j < count; ++j) {
      body.skeleton.parents.push_back(j - 1 - random.below(std::min(j + 1, 3)));
      body.skeleton.positions.push_back(trial % 6 == 0 ? Vec3{} : random.point());
    }
    body.anatomy = trial < 6 ? fit.anatomy : readAnatomy(body);
    body.weights = bind(body, {.resolution = 12}, {}).weights;
    for (const std::string& name : builtInMotions({body.skeleton, body.anatomy}))
      EXPECT_NO_THROW(validate(generateMotion(body, name, {}), body.skeleton)) << trial << name;
  }
}

}  // namespace
}  // namespace sinew::testing
