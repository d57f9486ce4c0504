#include "sculpt/shark.h"

#include <algorithm>
#include <cmath>

#include "sculpt/paint.h"
#include "sculpt/shapes.h"
#include "sculpt/surface_nets.h"

namespace sinew {
namespace {

constexpr double kCellSize = 0.011;
constexpr Bounds kExtent{{-0.66, -0.45, -1.35}, {0.66, 0.6, 1.1}};
constexpr Vec3 kOnEdge{0.3, 1, 1};

/// About its own middle, facing +Z.
struct SharkForm {
  Clay body{
      // Trunk, snout, and the stock of the tail.
      {Ellipsoid{{0, 0, 0.25}, {0.205, 0.225, 0.62}}},
      {RoundCone{{0, 0.015, 0.6}, 0.15, {0, 0.045, 0.95}, 0.035, {1.15, 0.85, 1}}, 0.05},
      {RoundCone{{0, 0.005, -0.05}, 0.185, {0, 0.025, -0.88}, 0.04, {0.9, 1, 1}}, 0.04},
      // The two fins on the back, the one beneath, and the tail's two lobes.
      {RoundCone{{0, 0.17, 0.17}, 0.14, {0, 0.36, 0.04}, 0.07, kOnEdge}, 0.03},
      {RoundCone{{0, 0.36, 0.04}, 0.07, {0, 0.47, -0.1}, 0.024, {0.4, 1, 1}}, 0.005},
      {RoundCone{{0, 0.09, -0.56}, 0.045, {0, 0.16, -0.65}, 0.018, {0.5, 1, 1}}, 0.02},
      {RoundCone{{0, -0.04, -0.6}, 0.045, {0, -0.11, -0.69}, 0.018, {0.5, 1, 1}}, 0.02},
      {RoundCone{{0, 0.05, -0.94}, 0.085, {0, 0.42, -1.22}, 0.024, {0.38, 1, 1}}, 0.04},
      {RoundCone{{0, 0, -0.94}, 0.075, {0, -0.25, -1.11}, 0.024, {0.38, 1, 1}}, 0.02},
  };
  /// Level, about the place where it joins. It is rolled down as it is joined.
  Clay flipper{{RoundCone{{}, 0.125, {0.27, 0, -0.1}, 0.07, {1, 0.28, 1}}},
               {RoundCone{{0.27, 0, -0.1}, 0.065, {0.44, 0, -0.25}, 0.028, {1, 0.36, 1}}, 0.004}};

  double toFlipper(Vec3 point) const {
    return signedDistance(flipper, axisAngle(kUnitZ, 0.5) * (point - Vec3{0.15, -0.09, 0.36}));
  }

  double distance(Vec3 point) const {
    point.x = std::abs(point.x);
    return smoothUnion(signedDistance(body, point), toFlipper(point), 0.03);
  }
};

Vec3 colourOfShark(const SharkForm& form, Vec3 point) {
  constexpr Vec3 kBack{0.075, 0.16, 0.27};
  constexpr Vec3 kBelly{0.8, 0.82, 0.82};
  constexpr Vec3 kDark{0.015, 0.025, 0.045};
  point.x = std::abs(point.x);
  Vec3 colour = lerp(kBack * 1.7, kBack * 0.75, smoothstep(-0.05, 0.22, point.y));
  const auto paint = [&](Vec3 tint, double cover) { colour = lerp(colour, tint, cover); };
  const double waterline = -0.055 + 0.075 * smoothstep(0.55, 0.98, point.z) + 0.05 * smoothstep(-0.1, -0.8, point.z);
  const double flipperTop =
      within(form.toFlipper(point - kUnitY * 0.01) - form.toFlipper(point + kUnitY * 0.01) - 0.008, 0.012);
  const double onFlipper = within(form.toFlipper(point) - signedDistance(form.body, point), 0.015);
  paint(kBelly, within(point.y - waterline, 0.014) * within(-0.88 - point.z, 0.04) * (1 - flipperTop * onFlipper));
  // The fins' tips, four gill slits, and the mouth.
  paint(kDark,
        0.9 * std::max({within(0.39 - point.y, 0.04), within(point.z + 1.13, 0.05), within(0.48 - point.x, 0.04)}));
  for (const double z : {0.47, 0.505, 0.54, 0.575}) {
    paint(kDark, 0.7 * within(std::abs(point.z - z - 3 * square(point.y)) - 0.004, 0.007) *
                     within(std::abs(point.y - 0.01) - 0.06, 0.015));
  }
  paint(kDark, within(std::abs(point.z - 0.81 + 7 * square(point.x)) - 0.007, 0.008) * within(point.y + 0.04, 0.01) *
                   within(0.65 - point.z, 0.02));
  return colour;
}

}  // namespace

Character sculptShark(const Context& context) {
  constexpr double kAboveTheFloor = 0.1;
  const SharkForm form;
  Character shark;
  const Mesh skin = meshField([&](Vec3 point) { return form.distance(point); }, kExtent, kCellSize, context.threads);
  addPaintedPart(shark, "Shark", skin, [&](Vec3 point) { return colourOfShark(form, point); });
  addEyes(shark, {0.103, 0.05, 0.785}, 0.021, {1, 0.1, 0.4}, {0.02, 0.025, 0.03});
  const double lowest = boundsOf(skin.positions).low.y;
  for (Vec3& point : shark.body.mesh.positions) point.y += kAboveTheFloor - lowest;
  return shark;
}

}  // namespace sinew
