#include "support/creatures.h"

#include <cmath>

#include "bind/bind.h"
#include "sculpt/shapes.h"
#include "sculpt/surface_nets.h"
#include "support/fitting.h"

namespace sinew::testing {
namespace {

Clay spider() {
  Clay clay{{Ellipsoid{{0, 0.25, 0.1}, {0.11, 0.08, 0.22}}}, {Ellipsoid{{0, 0.28, -0.3}, {0.16, 0.14, 0.22}}, 0.03}};
  for (const double spread : {-1.5, -0.5, 0.5, 1.5}) {
    const Vec3 knee{0.4, 0.42, 0.12 + 0.2 * spread};
    clay.push_back({RoundCone{{0.06, 0.25, 0.12 + 0.09 * spread}, 0.025, knee, 0.025}});
    clay.push_back({RoundCone{knee, 0.025, {0.65, 0.02, 0.12 + 0.38 * spread}, 0.02}});
  }
  return clay;
}

Clay bird() {
  return {{Ellipsoid{{0, 0.36, 0}, {0.1, 0.1, 0.26}}},
          {RoundCone{{0, 0.38, 0.15}, 0.07, {0, 0.42, 0.36}, 0.065}},
          {RoundCone{{0, 0.36, -0.2}, 0.05, {0, 0.36, -0.55}, 0.02}},
          {Ellipsoid{{0.4, 0.4, 0.06}, {0.5, 0.022, 0.17}}},
          {RoundCone{{0.06, 0.3, -0.06}, 0.035, {0.08, 0.02, -0.04}, 0.02}}};
}

Clay snake() {
  return {{RoundCone{{0, 0.05, -0.85}, 0.02, {0, 0.05, 0.7}, 0.045}},
          {Ellipsoid{{0, 0.05, 0.78}, {0.06, 0.05, 0.1}}, 0.02}};
}

}  // namespace

Mesh clayCreature(Creature kind) {
  const Clay clay = kind == Creature::Spider ? spider() : (kind == Creature::Bird ? bird() : snake());
  return meshField([&](Vec3 p) { return signedDistance(clay, {std::abs(p.x), p.y, p.z}); },
                   {{-0.96, -0.08, -0.96}, {0.96, 0.56, 0.96}}, 0.016, 1);
}

Character bound(Character character) {
  Body& body = character.body;
  if (body.skeleton.size() == 0) {
    const Fit fit = fitOf(body.mesh);
    body.skeleton = fit.skeleton;
    body.anatomy = fit.anatomy;
    character.labels = fit.labels;
  }
  body.weights = bind(body, {.resolution = 48}, {}).weights;
  return character;
}

}  // namespace sinew::testing
