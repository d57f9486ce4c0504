#include "sculpt/dog.h"

#include <algorithm>
#include <cmath>

#include "anatomy/quadruped_layout.h"
#include "sculpt/paint.h"
#include "sculpt/shapes.h"
#include "sculpt/surface_nets.h"

namespace sinew {
namespace {

constexpr double kCellSize = 0.0175;
constexpr Bounds kExtent{{-0.245, -0.05, -0.85}, {0.245, 1.25, 0.92}};

constexpr LegLandmarks kFront{{{0.095, 0.6, 0.31}, {0.105, 0.4, 0.25}, {0.1, 0.15, 0.275}, {0.1, 0.04, 0.295}}};
constexpr LegLandmarks kHind{{{0.085, 0.63, -0.35}, {0.11, 0.41, -0.265}, {0.105, 0.2, -0.43}, {0.105, 0.04, -0.41}}};
constexpr Vec3 kSkull{0, 0.935, 0.55};
constexpr Vec3 kNose{0, 0.905, 0.785};
constexpr Vec3 kEar{0.07, 1.015, 0.505};
constexpr Vec3 kEarTip{0.105, 1.155, 0.5};
constexpr std::array<Vec3, 4> kTail{{{0, 0.7, -0.45}, {0, 0.745, -0.57}, {0, 0.83, -0.66}, {0, 0.95, -0.69}}};

Clay sculptTrunk() {
  Clay clay{
      // Ribs, waist, rump, and the ruff on the chest.
      {Ellipsoid{{0, 0.585, 0.17}, {0.14, 0.175, 0.27}}},
      {RoundCone{{0, 0.61, 0}, 0.125, {0, 0.645, -0.3}, 0.105}, 0.06},
      {Ellipsoid{{0, 0.635, -0.34}, {0.115, 0.115, 0.13}}, 0.04},
      {Ellipsoid{{0, 0.62, 0.35}, {0.11, 0.14, 0.1}}, 0.05},
      // Neck, skull, cheek, muzzle, jaw, nose and ear.
      {RoundCone{{0, 0.68, 0.33}, 0.125, {0, 0.89, 0.5}, 0.092}, 0.06},
      {Ellipsoid{kSkull, {0.108, 0.1, 0.115}}, 0.04},
      {Ellipsoid{{0.055, 0.885, 0.545}, {0.065, 0.06, 0.07}}, 0.03},
      {RoundCone{{0, 0.9, 0.62}, 0.062, {0, 0.888, 0.745}, 0.043}, 0.03},
      {RoundCone{{0, 0.86, 0.6}, 0.046, {0, 0.85, 0.715}, 0.028}, 0.012},
      {Ellipsoid{kNose, {0.026, 0.021, 0.02}}, 0.01},
      {RoundCone{kEar, 0.052, kEarTip, 0.021, {1, 1, 0.8}}, 0.02},
  };
  constexpr std::array kTailRadii{0.036, 0.05, 0.05, 0.022};
  for (std::size_t i = 1; i < kTail.size(); ++i)
    clay.push_back({RoundCone{kTail[i - 1], kTailRadii[i - 1], kTail[i], kTailRadii[i]}, i == 1 ? 0.04 : 0.005});
  return clay;
}

/// `radii` are at its four joints.
Clay sculptLeg(const LegLandmarks& leg, std::array<double, 4> radii) {
  return {{RoundCone{leg[0], radii[0], leg[1], radii[1], {0.62, 1, 1}}},
          {RoundCone{leg[1], 0.85 * radii[1], leg[2], radii[2], {0.88, 1, 1}}, 0.02},
          {RoundCone{leg[2], radii[2], leg[3], radii[3]}, 0.005},
          {Ellipsoid{leg[3] + Vec3{0, -0.012, 0.022}, {0.046, 0.04, 0.062}}, 0.02}};
}

struct DogForm {
  Clay trunk = sculptTrunk();
  Clay front = sculptLeg(kFront, {0.085, 0.06, 0.035, 0.033});
  Clay hind = sculptLeg(kHind, {0.115, 0.072, 0.034, 0.032});

  /// Folding the right half onto the left joins the two with a hard minimum, so no web can form between the legs.
  double distance(Vec3 point) const {
    point.x = std::abs(point.x);
    const double legs = std::min(signedDistance(front, point), signedDistance(hind, point));
    return std::max(smoothUnion(signedDistance(trunk, point), legs, 0.035), -point.y);
  }
};

Vec3 colourOfDog(Vec3 point) {
  constexpr Vec3 kTan{0.58, 0.22, 0.055};
  constexpr Vec3 kSaddle{0.06, 0.035, 0.025};
  constexpr Vec3 kCream{0.85, 0.76, 0.62};
  constexpr Vec3 kInnerEar{0.55, 0.25, 0.2};
  constexpr Vec3 kBlack{0.012, 0.01, 0.01};
  point.x = std::abs(point.x);
  const auto in = [&](const Lump& lump, double blur) { return within(signedDistance({lump}, point), blur); };
  Vec3 colour = kTan;
  const auto paint = [&](Vec3 tint, double cover) { colour = lerp(colour, tint, cover); };
  paint(kSaddle, in({Ellipsoid{{0, 0.78, -0.07}, {0.22, 0.2, 0.4}}}, 0.03));
  // Socks, belly, bib, muzzle, the spot over the eye, and the tail's tip.
  paint(kCream, within(point.y - 0.17, 0.03));
  paint(kCream, in({Ellipsoid{{0, 0.42, 0}, {0.075, 0.13, 0.38}}}, 0.02));
  paint(kCream, in({RoundCone{{0, 0.56, 0.43}, 0.085, {0, 0.82, 0.585}, 0.085}}, 0.02));
  paint(kCream, in({Ellipsoid{{0, 0.85, 0.67}, {0.12, 0.068, 0.16}}}, 0.01));
  paint(kCream, in({Ellipsoid{{0.04, 0.998, 0.628}, {0.02, 0.016, 0.03}}}, 0.008));
  paint(kCream, within(distance(point, kTail.back()) - 0.085, 0.02));
  paint(kInnerEar,
        in({RoundCone{kEar + Vec3{0.008, 0.035, 0.035}, 0.026, kEarTip + Vec3{-0.006, -0.03, 0.02}, 0.012}}, 0.008));
  paint(kBlack, within(distance(point, kNose + Vec3{0, 0.002, 0.008}) - 0.032, 0.006));
  return colour;
}

}  // namespace

Character sculptDog(const Context& context) {
  const DogForm form;
  Character dog;
  Mesh skin = meshField([&](Vec3 point) { return form.distance(point); }, kExtent, kCellSize, context.threads);
  // Smoothing leaves the soles a little above or below the floor.
  const double soles = boundsOf(skin.positions).low.y;
  for (Vec3& point : skin.positions) point.y -= soles;
  addPaintedPart(dog, "Dog", skin, colourOfDog);
  addEyes(dog, {0.052, 0.957, 0.633}, 0.0185, {0.4, 0.1, 1}, {0.07, 0.025, 0.008});

  const auto both = [](LegLandmarks left) {
    std::array legs{left, left};
    for (Vec3& joint : legs[1]) joint = mirrorX(joint);
    return legs;
  };
  auto [skeleton, labels, roles] = layOutQuadruped({.root = {0, 0, -0.33},
                                                    .hips = {0, 0.67, -0.33},
                                                    .spine = {0, 0.66, -0.07},
                                                    .chest = {0, 0.65, 0.2},
                                                    .neck = {{0, 0.7, 0.35}, {0, 0.8, 0.43}},
                                                    .head = {0, 0.9, 0.51},
                                                    .ears = {kEar + kUnitY * 0.02, mirrorX(kEar + kUnitY * 0.02)},
                                                    .tail = {kTail.begin(), kTail.end() - 1},
                                                    .frontLegs = both(kFront),
                                                    .hindLegs = both(kHind)});
  dog.body.anatomy = anatomyOf(skeleton, BodyType::Quadruped, {}, std::move(roles));
  dog.body.skeleton = std::move(skeleton);
  dog.labels = std::move(labels);
  return dog;
}

}  // namespace sinew
