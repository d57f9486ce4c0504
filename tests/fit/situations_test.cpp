// Figures as people bring them. These are made in another way than those that the recogniser was trained on.
#include <gtest/gtest.h>

#include <string>

#include "base/bounds.h"
#include "base/scalar.h"
#include "sculpt/dog.h"
#include "support/dressing.h"
#include "support/figures.h"
#include "support/fitting.h"
#include "support/refusals.h"

namespace sinew::testing {
namespace {

Mesh shifted(Mesh mesh, Vec3 by, double scale = 1) {
  for (Vec3& position : mesh.positions) position = position * scale + by;
  return mesh;
}

Character fitted(const Mesh& mesh, const Fit& fit) {
  Character character;
  character.body = {fit.anatomy, mesh, fit.skeleton, {}};
  character.labels = fit.labels;
  return character;
}

/// Of the joints that bend, in heights of the figure: the mean and the largest.
std::pair<double, double> errorsOf(const Character& fit, const Character& figure, Frame filed = {}) {
  std::vector<std::string> names{"Head"};
  for (const std::string part : {"UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot"})
    names.insert(names.end(), {"Left" + part, "Right" + part});
  const double height = boundsOf(figure.body.mesh.positions).size().y;
  double sum = 0;
  double largest = 0;
  for (const std::string& name : names) {
    const double error = distance(filed.toUpright(placeOf(fit, name)), placeOf(figure, name)) / height;
    sum += error;
    largest = std::max(largest, error);
  }
  return {sum / static_cast<double>(names.size()), largest};
}

Mesh capeOn(const Character& figure, double girth = 1) {
  const double back = -0.11 * girth - 0.02;
  const Vec3 corner{0.22 * girth, placeOf(figure, "LeftUpperArm").y, back};
  return subdivided(subdivided(box({-corner.x, placeOf(figure, "LeftLowerLeg").y, back - 0.01}, corner)));
}

class GeneratedFigure : public ::testing::TestWithParam<unsigned> {};

TEST_P(GeneratedFigure, IsStoodUprightAndFitted) {
  Random random(GetParam());
  const Proportions proportions{.armDrop = degrees(random.between(0, 65)),
                                .leg = random.between(0.5, 0.95),
                                .trunk = random.between(0.42, 0.54),
                                .arm = random.between(0.46, 0.6),
                                .girth = random.between(0.9, 1.4),
                                .head = random.between(0.1, 0.2)};
  const Character figure = clayFigure(proportions);
  const std::array extras{Mesh{}, staffIn(figure), capeOn(figure, proportions.girth), pedestal()};
  const Frame filed = Frame{}.turned(random.between(-180, 180));
  Body body = refiled({{}, joined(figure.body.mesh, extras[GetParam() % extras.size()]), {}, {}}, filed, 1, {});
  body.anatomy = {};

  const Frame found = stanceOf(body).frame;
  EXPECT_LT(angleBetween(found.ahead(), filed.ahead()), degrees(10));
  const Fit fit = fitOf(body.mesh, {}, found);
  ASSERT_EQ(fit.anatomy.body, BodyType::Humanoid);
  const auto [mean, largest] = errorsOf(fitted(body.mesh, fit), figure, filed);
  EXPECT_LT(mean, 0.03);
  EXPECT_LT(largest, 0.07);
}

INSTANTIATE_TEST_SUITE_P(Seeds, GeneratedFigure, ::testing::Range(0U, 12U));

TEST(Scenery, IsNotTheCharacter) {
  const Character figure = clayFigure();
  const Mesh ground{{{-10, 0, -10}, {10, 0, -10}, {10, 0, 10}, {-10, 0, 10}}, {{0, 2, 1}, {0, 3, 2}}};
  const Mesh faraway{{{0, 1000, 0}, {1, 1000, 0}, {0, 1000, 1}}, {{0, 1, 2}}};
  for (const Mesh& scenery : {ground, faraway}) {
    const Mesh mesh = joined(figure.body.mesh, scenery);
    const Stance stance = stanceOf({{}, mesh, {}, {}});
    EXPECT_EQ(stance.frame, Frame{});
    EXPECT_EQ(stance.metresPerUnit, 1);
    const Fit fit = fitOf(mesh);
    EXPECT_EQ(fit.skeleton.positions, fitOf(figure.body.mesh).skeleton.positions);
    EXPECT_TRUE(std::ranges::contains(fit.warnings, "scenery", &Warning::code));
  }
}

TEST(Scenery, OneOfTwoFiguresIsRiggedAndTheOtherCanBeChosen) {
  const Mesh one = clayFigure({.armDrop = degrees(50)}).body.mesh;
  const Mesh both = joined(shifted(one, {1.3, 0, 0}, 0.8), one);
  const Fit first = fitOf(both);
  EXPECT_EQ(first.figures, 2);
  EXPECT_TRUE(std::ranges::contains(first.warnings, "several-figures", &Warning::code));
  EXPECT_NEAR(first.skeleton.positions[1].x, 0, 0.01);
  const Fit second = fitOf(both, {.figure = 1});
  EXPECT_NEAR(second.skeleton.positions[1].x, 1.3, 0.01);
  EXPECT_TRUE(second.warnings.empty());
  EXPECT_TRUE(refuses([&] { fitOf(both, {.figure = 2}); }, ErrorCode::BadInput, "no figure 3"));
}

std::vector<Marker> markersOn(const Character& figure, Frame filed) {
  std::vector<Marker> markers{{"Chin", placeOf(figure, "Head") + Vec3{0, -0.02, 0.08}},
                              {"Groin", {0, placeOf(figure, "LeftUpperLeg").y - 0.08, 0.05}}};
  for (const std::string part : {"Hand", "LowerArm", "LowerLeg"}) {
    for (const std::string& name : {"Left" + part, "Right" + part}) markers.push_back({name, placeOf(figure, name)});
  }
  for (Marker& marker : markers) marker.position = filed.fromUpright(marker.position);
  return markers;
}

TEST(Markers, AreHeldAndTurnABodyThatWasStoodBackwards) {
  const Character figure = clayFigure({.armDrop = degrees(40)});
  const Frame filed{Axis::PlusY, Axis::MinusZ};
  const Mesh mesh = refiled(figure.body, filed, 1, {}).mesh;
  const std::vector<Marker> markers = markersOn(figure, filed);
  const Fit fit = fitOf(mesh, {.markers = markers});
  EXPECT_EQ(fit.anatomy.upright, filed);
  EXPECT_EQ(placeOf(fitted(mesh, fit), markers.back().name), markers.back().position);
  EXPECT_LT(errorsOf(fitted(mesh, fit), figure, filed).second, 0.04);

  const MarkedStance stood = stoodAsMarked(mesh, {{{}, 1, Vec3{}}, markers}).value_or(MarkedStance{{}, markers});
  EXPECT_EQ(stood.stance.frame, filed);
  EXPECT_EQ(stood.markers.back().position, placeOf(figure, markers.back().name));
  EXPECT_FALSE(stoodAsMarked(mesh, stood));
}

TEST(Markers, MoveTheJointsAroundThem) {
  const Character figure = clayFigure();
  const auto elbowWith = [&](std::vector<Marker> markers) {
    return placeOf(fitted(figure.body.mesh, fitOf(figure.body.mesh, {.markers = std::move(markers)})), "LeftLowerArm");
  };
  const Vec3 move = elbowWith({{"LeftHand", placeOf(figure, "LeftHand") - kUnitX * 0.12}}) - elbowWith({});
  EXPECT_LT(move.x, -0.02);
  EXPECT_NEAR(move.y, 0, 0.015);
  EXPECT_TRUE(refuses([&] { elbowWith({{"Antenna", {}}}); }, ErrorCode::BadInput, "no joint \"Antenna\""));
}

TEST(Markers, TheNeckStaysBelowAHeadThatIsPinnedLow) {
  const Character figure = clayFigure();
  const Vec3 head = placeOf(figure, "Neck") - kUnitY * 0.05;
  const Character rig = fitted(figure.body.mesh, fitOf(figure.body.mesh, {.markers = {{"Head", head}}}));
  EXPECT_LT(placeOf(rig, "Neck").y, head.y);
}

TEST(Heading, AnAnimalTurnedByAnyAngleIsStraightened) {
  const Body dog{{}, sculptDog({}).body.mesh, {}, {}};
  for (const double angle : {30, -115}) {
    const Frame filed = Frame{}.turned(angle);
    const Stance stance = stanceOf({{}, refiled(dog, filed, 1, {}).mesh, {}, {}});
    EXPECT_LT(angleBetween(stance.frame.ahead(), filed.ahead()), degrees(1)) << angle;
  }
}

}  // namespace
}  // namespace sinew::testing
