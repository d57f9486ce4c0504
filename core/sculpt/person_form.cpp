#include "sculpt/person_form.h"

#include <algorithm>
#include <cmath>

#include "rig/humanoid.h"

namespace sinew {
namespace {

constexpr Vec3 kShoulder{0.16, 1.375, -0.015};
constexpr Vec3 kElbow{0.355, 1.18, -0.03};
constexpr Vec3 kWrist{0.52, 1.01, 0.0};
constexpr Vec3 kHip{0.088, 0.905, 0};
constexpr Vec3 kKnee{0.1, 0.495, 0.012};
constexpr Vec3 kAnkle{0.11, 0.085, -0.025};
constexpr Vec3 kToes{0.115, 0.025, 0.095};

Clay sculptBody() {
  return {
      // Pelvis, waist, ribs, buttock and breast.
      {Ellipsoid{{0, 0.945, -0.005}, {0.135, 0.11, 0.088}}},
      {Ellipsoid{{0, 1.08, 0.005}, {0.105, 0.13, 0.075}}, 0.05},
      {Ellipsoid{{0, 1.27, -0.003}, {0.13, 0.16, 0.088}}, 0.05},
      {Ellipsoid{{0.062, 0.91, -0.04}, {0.078, 0.09, 0.075}}, 0.03},
      {Ellipsoid{{0.064, 1.252, 0.07}, {0.057, 0.056, 0.056}}, 0.028},
      // The slope of the shoulder, and the cap that the arm grows from.
      {RoundCone{{0.02, 1.405, -0.022}, 0.04, {0.13, 1.385, -0.017}, 0.038}, 0.04},
      {Ellipsoid{kShoulder, {0.049, 0.049, 0.049}}, 0.02},
      // Neck, skull, jaw, nose and ear.
      {RoundCone{{0, 1.42, -0.018}, 0.045, {0, 1.55, -0.002}, 0.04}, 0.025},
      {Ellipsoid{{0, 1.61, 0.008}, {0.074, 0.088, 0.088}}, 0.012},
      {RoundCone{{0, 1.58, 0.026}, 0.064, {0, 1.522, 0.058}, 0.026}, 0.018},
      {RoundCone{{0, 1.595, 0.088}, 0.006, {0, 1.569, 0.1}, 0.0095}, 0.012},
      {Ellipsoid{{0.073, 1.585, 0.003}, {0.011, 0.022, 0.015}}, 0.006},
      // Thigh, shin and calf.
      {RoundCone{kHip + Vec3{0.002, -0.02, 0.002}, 0.081, kKnee, 0.047}, 0.022},
      {RoundCone{kKnee, 0.045, kAnkle, 0.028}, 0.012},
      {Ellipsoid{{0.104, 0.36, -0.012}, {0.049, 0.115, 0.053}}, 0.025},
  };
}

Clay sculptArm() {
  const Vec3 along = normalized(kWrist - kElbow);
  const Vec3 palmward = normalized(cross(along, kUnitZ));
  const Vec3 knuckles = kWrist + along * 0.085;
  Clay arm{
      {RoundCone{kShoulder, 0.049, kElbow, 0.032}},
      {RoundCone{lerp(kElbow, kWrist, 0.2), 0.035, kWrist, 0.021}, 0.015},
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
      {Ellipsoid{{0, 1.63, -0.008}, {0.083, 0.085, 0.094}}},
      {Ellipsoid{{0, 1.585, -0.04}, {0.067, 0.06, 0.06}}, 0.02},
      {Ellipsoid{{0.028, 1.665, 0.045}, {0.05, 0.036, 0.048}}, 0.012},
      {Ellipsoid{{0, 1.665, -0.115}, {0.043, 0.043, 0.043}}, 0.012},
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
