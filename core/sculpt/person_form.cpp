#include "sculpt/person_form.h"

#include <algorithm>
#include <cmath>

#include "anatomy/tetrapod.h"

namespace sinew {
namespace {

constexpr Vec3 kShoulder{0.15, 1.368, -0.015};
constexpr Vec3 kElbow{0.305, 1.148, -0.03};
constexpr Vec3 kWrist{0.435, 0.955, 0.0};
constexpr Vec3 kHip{0.088, 0.905, 0};
constexpr Vec3 kKnee{0.1, 0.495, 0.012};
constexpr Vec3 kAnkle{0.11, 0.085, -0.025};
constexpr Vec3 kToes{0.115, 0.025, 0.095};

Clay sculptBody() {
  return {
      // Pelvis, waist, ribs, buttock, and the bust under a shirt.
      {Ellipsoid{{0, 0.95, -0.003}, {0.135, 0.125, 0.09}}},
      {Ellipsoid{{0, 1.08, 0.005}, {0.112, 0.13, 0.08}}, 0.05},
      {Ellipsoid{{0, 1.265, -0.003}, {0.127, 0.16, 0.09}}, 0.05},
      {Ellipsoid{{0.055, 0.91, -0.037}, {0.078, 0.095, 0.074}}, 0.025},
      {RoundCone{{-0.058, 1.25, 0.07}, 0.056, {0.058, 1.25, 0.07}, 0.056}, 0.04},
      // The slope of the shoulder, and the cap that the arm grows from.
      {RoundCone{{0.02, 1.41, -0.022}, 0.04, {0.125, 1.372, -0.017}, 0.036}, 0.035},
      {Ellipsoid{kShoulder, {0.044, 0.044, 0.046}}, 0.012},
      // Neck, skull, jaw, nose and ear.
      {RoundCone{{0, 1.42, -0.018}, 0.044, {0, 1.55, -0.002}, 0.039}, 0.025},
      {Ellipsoid{{0, 1.605, 0.008}, {0.077, 0.09, 0.09}}, 0.012},
      {RoundCone{{0, 1.572, 0.024}, 0.066, {0, 1.52, 0.052}, 0.032}, 0.018},
      {RoundCone{{0, 1.585, 0.09}, 0.005, {0, 1.564, 0.099}, 0.009}, 0.012},
      {Ellipsoid{{0.076, 1.578, 0.003}, {0.011, 0.021, 0.015}}, 0.006},
      // Thigh, shin and calf.
      {RoundCone{kHip + Vec3{-0.004, -0.045, 0.002}, 0.077, kKnee, 0.049}, 0.02},
      {RoundCone{kKnee, 0.049, kAnkle, 0.029}},
      {Ellipsoid{{0.104, 0.36, -0.012}, {0.049, 0.115, 0.053}}, 0.025},
  };
}

Clay sculptArm() {
  const Vec3 along = normalized(kWrist - kElbow);
  const Vec3 palmward = normalized(cross(along, kUnitZ));
  const Vec3 knuckles = kWrist + along * 0.085;
  Clay arm{
      {RoundCone{kShoulder, 0.046, kElbow, 0.033}},
      {RoundCone{kElbow, 0.033, kWrist, 0.022}},
      {RoundCone{kWrist + along * 0.025 + kUnitZ * 0.012, 0.015,
                 kWrist + along * 0.095 + kUnitZ * 0.05 + palmward * 0.02, 0.0105},
       0.012},
  };
  // Four fingers side by side make a relaxed hand. They are too thin for the grid to keep apart.
  for (const double across : {-1.5, -0.5, 0.5, 1.5}) {
    const Vec3 knuckle = knuckles + kUnitZ * (0.016 * across);
    const Vec3 tip = knuckle + along * (0.078 - 0.009 * across * across) + palmward * 0.022;
    arm.push_back({RoundCone{kWrist + kUnitZ * (0.006 * across), 0.014, knuckle, 0.0125}, 0.006});
    arm.push_back({RoundCone{knuckle, 0.0125, tip, 0.0105}, 0.004});
  }
  return arm;
}

Clay sculptHair() {
  return {
      {Ellipsoid{{0, 1.622, -0.006}, {0.086, 0.093, 0.096}}},
      {Ellipsoid{{0, 1.575, -0.04}, {0.068, 0.06, 0.06}}, 0.015},
      {RoundCone{{0.005, 1.672, 0.058}, 0.03, {0.062, 1.622, 0.036}, 0.02}, 0.012},
      {Ellipsoid{{0, 1.655, -0.118}, {0.043, 0.043, 0.043}}, 0.012},
  };
}

Clay sculptShoe() {
  return {
      {RoundCone{kAnkle + Vec3{0, -0.055, -0.012}, 0.038, kAnkle + Vec3{0, 0.01, 0}, 0.035}},
      {RoundCone{kAnkle + Vec3{0, -0.04, 0.02}, 0.042, kToes + Vec3{0, -0.008, 0.035}, 0.032, {1.15, 1, 1}}, 0.03},
      {RoundCone{{0.11, 0.012, -0.03}, 0.034, {0.115, 0.012, 0.11}, 0.042, {1, 0.6, 1}}, 0.015},
  };
}

}  // namespace

HumanoidLandmarks personLandmarks() {
  HumanoidLandmarks landmarks{.root = {},
                              .hips = {0, 0.95, -0.005},
                              .spine = {0, 1.06, -0.005},
                              .chest = {0, 1.2, -0.01},
                              .upperChest = std::nullopt,
                              .neck = {0, 1.44, -0.018},
                              .head = {0, 1.535, -0.002},
                              .sides = {}};
  for (const Side side : kSides) {
    const auto own = [&](Vec3 left) { return side == Left ? left : mirrorX(left); };
    landmarks.sides[side] = {std::nullopt, own(kShoulder), own(kElbow), own(kWrist),
                             own(kHip),    own(kKnee),     own(kAnkle), own(kToes)};
  }
  return landmarks;
}

PersonForm::PersonForm() : body(sculptBody()), arm(sculptArm()), hair(sculptHair()), shoe(sculptShoe()) {}

double PersonForm::distance(Vec3 point) const {
  // Folding the right half onto the left joins the two with a hard minimum, as the arm is joined: no web can form.
  point.x = std::abs(point.x);
  const double dressed = smoothUnion(signedDistance(body, point),
                                     std::min(signedDistance(hair, point), signedDistance(shoe, point)), 0.004);
  const double belowFloor = -point.y;
  return std::max(std::min(dressed, signedDistance(arm, point)), belowFloor);
}

}  // namespace sinew
