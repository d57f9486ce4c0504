#include "mesh/sampling.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/bounds.h"

namespace sinew {
namespace {

constexpr double kMostCuts = 64;

class Lattice {
 public:
  Lattice(Vec3 origin, double spacing) : origin_(origin), spacing_(spacing) {}

  void add(Vec3 point, double area, const Triangle& triangle, const std::array<double, 3>& shares) {
    const Vec3 at = (point - origin_) / spacing_;
    const std::array<int, 3> cube = cubeOf(point, origin_, spacing_);
    auto& [sample, offCentre] = cubes_[cube];
    sample.cube = cube;
    sample.centroid += point * area;
    sample.area += area;
    const double own = squaredDistance(at, {cube[0] + 0.5, cube[1] + 0.5, cube[2] + 0.5});
    if (own >= offCentre) return;
    offCentre = own;
    sample.triangle = triangle;
    sample.shares = shares;
  }

  std::vector<Sample> samples() const {
    std::vector<Sample> all;
    for (const auto& [cube, entry] : cubes_)
      all.emplace_back(entry.sample).centroid = entry.sample.centroid / entry.sample.area;
    return all;
  }

 private:
  struct Entry {
    Sample sample;
    double offCentre = Bounds::kFar;
  };

  Vec3 origin_;
  double spacing_;
  std::map<std::array<int, 3>, Entry> cubes_;
};

}  // namespace

std::array<int, 3> cubeOf(Vec3 point, Vec3 origin, double spacing) {
  const Vec3 at = (point - origin) / spacing;
  const auto layer = [](double cubes) { return static_cast<int>(std::clamp(std::floor(cubes), -1e9, 1e9)); };
  return {layer(at.x), layer(at.y), layer(at.z)};
}

std::vector<Sample> sampleSurface(const Mesh& mesh, std::span<const Triangle> triangles, Vec3 origin, double spacing) {
  if (!(spacing > 0)) return {};
  Lattice lattice(origin, spacing);
  for (const Triangle& triangle : triangles) {
    const auto [a, b, c] = mesh.cornersOf(triangle);
    const double longest = std::max({distance(a, b), distance(b, c), distance(c, a)});
    const int cuts = static_cast<int>(std::clamp(std::ceil(longest / spacing), 1.0, kMostCuts));
    const double area = length(mesh.areaVector(triangle)) / (2 * cuts * cuts);
    // The centres of the like triangles that it is cut into, which do not depend on the order of its corners.
    for (int i = 0; i < cuts && area > 0; ++i) {
      for (int k = 0; k < 2 * (cuts - i) - 1; ++k) {
        const int column = k / 2;
        const double inset = (1 + k % 2) / 3.0;
        const double u = (i + inset) / cuts;
        const double v = (column + inset) / cuts;
        lattice.add(a * (1 - u - v) + b * u + c * v, area, triangle, {1 - u - v, u, v});
      }
    }
  }
  return lattice.samples();
}

}  // namespace sinew
