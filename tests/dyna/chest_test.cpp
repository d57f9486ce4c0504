#include "dyna/chest.h"

#include <gtest/gtest.h>

#include "base/scalar.h"
#include "nxa/reader.h"
#include "nxa/writer.h"
#include "support/figures.h"
#include "support/refusals.h"

namespace sinew::testing {
namespace {

constexpr Proportions kFull{.armDrop = degrees(45), .bust = 0.06};

TEST(Chest, IsALeftAndRightPairInTheBustWithTheGivenConstants) {
  const std::vector<Anchor> anchors = measureChest(boundFigure(kFull).body).anchors;
  ASSERT_EQ(anchors.size(), 2);
  const Anchor& left = anchors[0];
  EXPECT_EQ((std::array{left.side, anchors[1].side}), (std::array{-1, 1}));
  // The figure's left breast is centred at x 0.07, y 1.236, on a trunk whose front is at z 0.11.
  EXPECT_LT(distance(left.position, {0.07, 1.236, 0.1}), 0.03);
  EXPECT_LT(distance(mirrorX(left.position), anchors[1].position), 0.002);
  EXPECT_EQ((std::array{left.stiffness, left.stiffnessStep, left.damping, left.dampingStep}),
            (std::array{60, 25, 100, 16}));
}

TEST(Chest, TravelAndRadiusComeFromTheShape) {
  const Anchor full = measureChest(boundFigure(kFull).body).anchors.at(0);
  const Anchor slight = measureChest(boundFigure({.bust = 0.025}).body).anchors.at(0);
  const Anchor flatAndBroad = measureChest(boundFigure({.girth = 1.5}).body).anchors.at(0);
  EXPECT_NEAR(full.maxDisplacement, 0.032, 0.001);
  EXPECT_LT(slight.maxDisplacement, 0.7 * full.maxDisplacement);
  EXPECT_GT(slight.maxDisplacement, 0.005);
  EXPECT_LT(flatAndBroad.maxDisplacement, 0.002);
  EXPECT_GT(flatAndBroad.radius, 1.1 * full.radius);
}

TEST(Chest, TwiceEqualsOnce) {
  const auto declare = [](Character character) {
    character.anchors = measureChest(character.body).anchors;
    return nxa::write(character);
  };
  const std::vector<std::uint8_t> once = declare(boundFigure(kFull));
  EXPECT_EQ(declare(nxa::read(once).character), once);
}

TEST(Chest, MovingTheMeshMovesTheAnchorsWithIt) {
  const Body body = boundFigure(kFull).body;
  const std::vector<Anchor> here = measureChest(body).anchors;
  const Vec3 origin{3, -40, 0.7};
  for (const Frame frame : {Frame{}, Frame{Axis::PlusZ, Axis::MinusY}}) {
    const std::vector<Anchor> there = measureChest(refiled(body, frame, 1, origin)).anchors;
    ASSERT_EQ(there.size(), 2);
    for (std::size_t a = 0; a < there.size(); ++a) {
      EXPECT_LT(distance(there[a].position, frame.fromUpright(here[a].position) + origin), 1e-5);
      EXPECT_NEAR(there[a].radius, here[a].radius, 1e-5);
      EXPECT_NEAR(there[a].maxDisplacement, here[a].maxDisplacement, 1e-5);
    }
  }
}

TEST(Chest, ArmsHangingBesideItAreLeftOut) {
  const Anchor raised = measureChest(boundFigure({.bust = 0.06}).body).anchors.at(0);
  const Anchor hanging = measureChest(boundFigure({.armDrop = degrees(68), .bust = 0.06}).body).anchors.at(0);
  EXPECT_LT(distance(raised.position, hanging.position), 0.015);
}

TEST(Chest, NeedsWeights) {
  EXPECT_TRUE(refuses([] { measureChest(clayFigure().body); }, ErrorCode::BadInput, "bind it first"));
}

}  // namespace
}  // namespace sinew::testing
