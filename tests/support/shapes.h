#pragma once

#include <random>

#include "base/quat.h"
#include "mesh/mesh.h"

namespace sinew::testing {

/// Seeded, and the same with every standard library.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  double between(double low, double high) { return low + (high - low) * (static_cast<double>(engine_()) / 0x1p32); }
  int below(int limit) { return static_cast<int>(engine_() % limit); }
  Vec3 point(double reach = 1) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
  Quat rotation() { return normalized(Quat{between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)}); }

 private:
  std::mt19937 engine_;
};

Mesh box(Vec3 low, Vec3 high);

/// Upright, standing on `base`, with `rings` rings of 16 vertices and then the centres of its two caps.
Mesh cylinder(Vec3 base, double radius, double height, int rings, bool capped = true);

/// Unrelated triangles in the cube from -1 to 1.
Mesh triangleSoup(Random& random, int triangles);

Mesh joined(Mesh first, const Mesh& second);

/// The same triangles, with three vertices of its own for each.
Mesh splitAtEveryCorner(const Mesh& mesh);

/// Each triangle split in four. The old vertices keep their numbers.
Mesh subdivided(const Mesh& mesh);

double signedVolume(const Mesh& mesh);

}  // namespace sinew::testing
