#pragma once

#include <cmath>
#include <ranges>

#include "attach/wardrobe.h"
#include "base/scalar.h"
#include "support/figures.h"
#include "support/fitting.h"

namespace sinew::testing {

/// A grid of `at(u, v)` over the unit square.
template <class At>
Mesh sheet(std::uint32_t columns, std::uint32_t rows, const At& at) {
  Mesh mesh;
  for (std::uint32_t row = 0; row <= rows; ++row) {
    for (std::uint32_t column = 0; column <= columns; ++column) {
      const auto v = static_cast<std::uint32_t>(mesh.positions.size());
      mesh.positions.push_back(at(static_cast<double>(column) / columns, static_cast<double>(row) / rows));
      if (row == 0 || column == 0) continue;
      mesh.triangles.insert(mesh.triangles.end(), {{v, v - 1, v - columns - 2}, {v, v - columns - 2, v - columns - 1}});
    }
  }
  return mesh;
}

inline Mesh staffIn(const Character& figure) {
  const Vec3 grip = lerp(placeOf(figure, "RightLowerArm"), placeOf(figure, "RightHand"), 1.3);
  return cylinder({grip.x, 0.15, grip.z}, 0.02, grip.y + 0.5, 24);
}

inline Mesh pedestal() { return cylinder({0, -0.1, 0}, 0.55, 0.1, 2); }

/// From the waist of a figure of the usual proportions down to `hem`, in metres.
inline Mesh skirtDownTo(double hem) {
  return sheet(32, 16, [=](double u, double v) {
    const double flare = 0.03 * smoothstep(0, 0.2, v) + 0.12 * v;
    return Vec3{(0.17 + flare) * std::cos(2 * kPi * u), std::lerp(1.02, hem, v),
                (0.125 + flare) * std::sin(2 * kPi * u)};
  });
}

inline Mesh capeDownTo(double hem) {
  return sheet(16, 24, [=](double u, double v) {
    return Vec3{(2 * u - 1) * (0.13 + 0.2 * v), std::lerp(1.39, hem, v),
                -0.125 - 0.05 * v + 0.05 * v * square(2 * u - 1)};
  });
}

/// The mesh on that skeleton, with its attachments, weights and springs.
inline Character dressed(const Mesh& mesh, const Fit& fit, const AttachOptions& options = {}) {
  const PreparedMesh prepared(mesh);
  Recogniser recogniser(recogniserFile());
  const Wardrobe wardrobe(prepared, recogniser, fit, options, 1);
  const DressedRig& rig = wardrobe.rig();
  const auto sources = std::ranges::to<std::vector>(std::views::iota(0, rig.skeleton.size()));
  Binder binder(prepared);
  Character character;
  character.body = {rig.anatomy, mesh, rig.skeleton,
                    wardrobe.bind(binder, {rig.skeleton, rig.anatomy}, sources, {.resolution = 48}, {}).weights};
  character.labels = rig.labels;
  character.springs = finishedSprings(character.body, rig.springs, rig.swings);
  return character;
}

/// A figure and then what it wears, on the figure's own skeleton.
inline Character wearing(const Character& figure, const Mesh& extra, const AttachOptions& options = {}) {
  const Fit fit{figure.body.anatomy, figure.body.skeleton, figure.labels, 0, {}, {}, {}};
  return dressed(joined(figure.body.mesh, extra), fit, options);
}

}  // namespace sinew::testing
