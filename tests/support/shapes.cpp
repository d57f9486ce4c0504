#include "support/shapes.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/scalar.h"

namespace sinew::testing {

Mesh box(Vec3 low, Vec3 high) {
  Mesh mesh;
  for (const double z : {low.z, high.z}) {
    for (const double y : {low.y, high.y}) {
      for (const double x : {low.x, high.x}) mesh.positions.push_back({x, y, z});
    }
  }
  mesh.triangles = {{0, 2, 1}, {1, 2, 3}, {4, 5, 6}, {5, 7, 6}, {0, 1, 4}, {1, 5, 4},
                    {2, 6, 3}, {3, 6, 7}, {0, 4, 2}, {2, 4, 6}, {1, 3, 5}, {3, 7, 5}};
  return mesh;
}

Mesh cylinder(Vec3 base, double radius, double height, int rings, bool capped) {
  constexpr std::uint32_t kSides = 16;
  Mesh mesh;
  for (int ring = 0; ring < rings; ++ring) {
    for (std::uint32_t side = 0; side < kSides; ++side) {
      const double angle = 2 * kPi * side / kSides;
      mesh.positions.push_back(base +
                               Vec3{radius * std::sin(angle), height * ring / (rings - 1), radius * std::cos(angle)});
    }
  }
  const auto count = static_cast<std::uint32_t>(mesh.positions.size());
  for (std::uint32_t v = 0; v < count; ++v) {
    const std::uint32_t next = v - v % kSides + (v + 1) % kSides;
    if (v + kSides < count)
      mesh.triangles.insert(mesh.triangles.end(), {{v, next, next + kSides}, {v, next + kSides, v + kSides}});
    if (capped && v < kSides) mesh.triangles.push_back({count, next, v});
    if (capped && v + kSides >= count) mesh.triangles.push_back({count + 1, v, next});
  }
  if (capped) mesh.positions.insert(mesh.positions.end(), {base, base + kUnitY * height});
  return mesh;
}

Mesh triangleSoup(Random& random, int triangles) {
  Mesh mesh;
  for (std::uint32_t v = 0; v < 3U * triangles; v += 3) {
    const Vec3 corner = random.point(0.6);
    mesh.positions.insert(mesh.positions.end(), {corner, corner + random.point(0.4), corner + random.point(0.4)});
    mesh.triangles.push_back({v, v + 1, v + 2});
  }
  return mesh;
}

Mesh joined(Mesh first, const Mesh& second) {
  const auto offset = static_cast<std::uint32_t>(first.positions.size());
  first.positions.insert(first.positions.end(), second.positions.begin(), second.positions.end());
  for (const auto& [a, b, c] : second.triangles) first.triangles.push_back({a + offset, b + offset, c + offset});
  return first;
}

Mesh splitAtEveryCorner(const Mesh& mesh) {
  Mesh split;
  for (const Triangle& triangle : mesh.triangles) {
    const auto first = static_cast<std::uint32_t>(split.positions.size());
    for (const std::uint32_t v : triangle) split.positions.push_back(mesh.positions[v]);
    split.triangles.push_back({first, first + 1, first + 2});
  }
  return split;
}

Mesh subdivided(const Mesh& mesh) {
  Mesh finer{mesh.positions, {}};
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> middles;
  const auto middle = [&](std::uint32_t a, std::uint32_t b) {
    const auto [entry, added] = middles.emplace(std::minmax(a, b), finer.positions.size());
    if (added) finer.positions.push_back(midpoint(mesh.positions[a], mesh.positions[b]));
    return entry->second;
  };
  for (const auto [a, b, c] : mesh.triangles) {
    const Triangle m{middle(a, b), middle(b, c), middle(c, a)};
    finer.triangles.insert(finer.triangles.end(), {{a, m[0], m[2]}, {m[0], b, m[1]}, {m[2], m[1], c}, m});
  }
  return finer;
}

double signedVolume(const Mesh& mesh) {
  double volume = 0;
  for (const Triangle& triangle : mesh.triangles)
    volume += dot(mesh.areaVector(triangle), mesh.positions[triangle[0]]) / 6;
  return volume;
}

}  // namespace sinew::testing
