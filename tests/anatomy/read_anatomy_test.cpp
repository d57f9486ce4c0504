#include "anatomy/read_anatomy.h"

#include <gtest/gtest.h>

#include <string>

#include "anatomy/tetrapod.h"
#include "base/scalar.h"
#include "support/figures.h"
#include "support/refusals.h"

namespace sinew::testing {
namespace {

Tetrapod readHumanoid(const Skeleton& skeleton) { return requireHumanoid(skeleton, readAnatomy(skeleton, {}), "It"); }

void expectRolesOf(const Character& figure, const Tetrapod& found) {
  for (const Side side : kSides) {
    const auto named = [&](const std::string& name) {
      return jointNamed(figure, (side == Left ? "Left" : "Right") + name);
    };
    const Limb& arm = found.arms[side];
    const Limb& leg = found.legs[side];
    EXPECT_EQ((std::array{arm.girdle, arm.upper, arm.lower, arm.end}),
              (std::array{named("Shoulder"), named("UpperArm"), named("LowerArm"), named("Hand")}));
    EXPECT_EQ((std::array{leg.upper, leg.lower, leg.end, leg.tip}),
              (std::array{named("UpperLeg"), named("LowerLeg"), named("Foot"), named("Toes")}));
  }
  EXPECT_EQ(found.hips(), jointNamed(figure, "Hips"));
  EXPECT_EQ(found.chest(), jointNamed(figure, "UpperChest"));
  EXPECT_EQ(found.neck, (std::vector{jointNamed(figure, "Neck"), jointNamed(figure, "Head")}));
}

/// Hangs a straight chain from a joint, and its mirror image from `mirrorParent`.
void addPair(Skeleton& skeleton, int parent, int mirrorParent, Vec3 first, Vec3 step, int count) {
  for (const Side side : kSides) {
    int above = side == Left ? parent : mirrorParent;
    for (int i = 0; i < count; ++i) {
      skeleton.parents.push_back(above);
      skeleton.positions.push_back(side == Left ? first + step * i : mirrorX(first + step * i));
      above = skeleton.size() - 1;
    }
  }
}

TEST(ReadAnatomy, AHumanoidIsFoundInAnyRestPose) {
  for (const double drop : {-30, 0, 45, 85}) {
    const Character figure = stickFigure({.armDrop = degrees(drop)});
    expectRolesOf(figure, readHumanoid(figure.body.skeleton));
  }
}

TEST(ReadAnatomy, FeetThatHangFromTheRootAndAreBothOffToOneSideKeepTheirOwnLegs) {
  Character figure = stickFigure();
  Skeleton& skeleton = figure.body.skeleton;
  for (const std::string side : {"Left", "Right"}) {
    skeleton.parents[jointNamed(figure, side + "Foot")] = 0;
    for (const char* part : {"Foot", "Toes"}) skeleton.positions[jointNamed(figure, side + part)].x += 0.15;
  }
  expectRolesOf(figure, readHumanoid(skeleton));
}

TEST(ReadAnatomy, AHumanoidIsFoundInAnyAxesAndUnitsWhateverTheFileDeclares) {
  const Character figure = stickFigure();
  for (const Frame frame :
       {Frame{Axis::PlusZ, Axis::MinusY}, Frame{Axis::PlusY, Axis::MinusZ}, Frame{Axis::MinusX, Axis::PlusY}}) {
    const Tetrapod found = readHumanoid(refiled(figure.body, frame, 100, {30, -50, 20}).skeleton);
    EXPECT_EQ(found.frame, frame);
    expectRolesOf(figure, found);
  }
}

TEST(ReadAnatomy, AHumanoidIsNotMisledByFingersHairSkirtsTwistJointsOrControls) {
  Character figure = stickFigure();
  Skeleton& skeleton = figure.body.skeleton;
  const auto named = [&](std::string_view name) { return jointNamed(figure, name); };
  const Vec3 wrist = skeleton.positions[named("LeftHand")];
  for (const double z : {-0.03, -0.01, 0.01, 0.03}) {
    addPair(skeleton, named("LeftHand"), named("RightHand"), wrist + Vec3{0.09, 0, z}, kUnitX * 0.03, 4);
  }
  addPair(skeleton, named("LeftLowerArm"), named("RightLowerArm"), wrist - kUnitX * 0.1, {}, 1);
  addPair(skeleton, named("Head"), named("Head"), {0.08, 1.65, -0.05}, {0.02, -0.15, 0}, 7);
  addPair(skeleton, named("Hips"), named("Hips"), {0.15, 0.9, 0.05}, {0.03, -0.15, 0}, 4);
  addPair(skeleton, named("Root"), named("Root"), {0.1, 0.02, -0.1}, kUnitZ * 0.2, 4);
  expectRolesOf(figure, readHumanoid(skeleton));
}

TEST(ReadAnatomy, AQuadrupedAndAChainAreNoHumanoids) {
  Skeleton dog{{kNoJoint, 0, 1, 2}, {{0, 0.5, -0.3}, {0, 0.5, 0}, {0, 0.5, 0.3}, {0, 0.7, 0.5}}};
  EXPECT_EQ(readAnatomy(dog, {}, {}, BodyType::Humanoid).body, BodyType::Creature);
  Skeleton stretchingCat = dog;
  addPair(stretchingCat, 0, 0, {0.1, 0.45, -0.3}, {0, -0.15, -0.15}, 4);
  addPair(stretchingCat, 2, 2, {0.1, 0.45, 0.3}, {0, -0.15, 0.1}, 4);
  EXPECT_EQ(readAnatomy(stretchingCat, {}, {}, BodyType::Humanoid).body, BodyType::Creature);
  addPair(dog, 0, 0, {0.1, 0.45, -0.3}, kUnitY * -0.15, 4);
  addPair(dog, 2, 2, {0.1, 0.45, 0.3}, kUnitY * -0.15, 4);
  EXPECT_TRUE(refuses([&] { readHumanoid(dog); }, ErrorCode::Unsupported, "It is not a humanoid but a quadruped"));
}

/// A root at the origin, a backbone of five joints, and `limbs` a side that share one joint on its middle.
Anatomy crawlerWith(int limbs, double kneeHeight) {
  Skeleton skeleton{{kNoJoint, 0, 1, 2, 1, 4},
                    {{}, {0, 0.4, -0.6}, {0, 0.4, 0}, {0, 0.4, 1}, {0, 0.4, -1}, {0, 0.4, -2}}};
  for (const double x : {1, -1}) {
    const int shared = skeleton.size();
    skeleton.parents.push_back(2);
    skeleton.positions.push_back({0, 0.4, 0});
    for (int limb = 0; limb < limbs; ++limb) {
      for (const auto& [out, height] : {std::pair{0.1, 0.37}, {0.5, kneeHeight}, {0.9, 0.1}, {1.2, 0.0}}) {
        skeleton.parents.push_back(out == 0.1 ? shared : skeleton.size() - 1);
        skeleton.positions.push_back({x * out, height, 0.3 * out * (limb - (limbs - 1) / 2.0)});
      }
    }
  }
  return readAnatomy(skeleton, {}, {}, BodyType::Creature);
}

TEST(ReadAnatomy, ASpidersLegsMayShareAJointAndAFishsFinsAreNoLegs) {
  const Anatomy spider = crawlerWith(4, 0.9);
  EXPECT_EQ(std::ranges::count(spider.chains, ChainKind::Leg, &Chain::kind), 8);
  EXPECT_EQ(spider.roles[1].part, BodyPart::Hips);
  EXPECT_EQ(std::ranges::count(crawlerWith(1, 0.23).chains, ChainKind::Fin, &Chain::kind), 2);
}

}  // namespace
}  // namespace sinew::testing
