#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "bind/bind.h"
#include "support/shapes.h"

namespace sinew::testing {

constexpr std::array kMethods{BindMethod::Heat, BindMethod::Geodesic, BindMethod::Nearest, BindMethod::Surface,
                              BindMethod::Envelope};

inline Binding bindBy(BindMethod method, const Mesh& mesh, const Skeleton& skeleton, int resolution = 32) {
  return bind({{}, mesh, skeleton, {}}, {.method = method, .resolution = resolution}, {});
}

inline int weightOn(const Influences& influences, int joint) {
  int weight = 0;
  for (int slot = 0; slot < kMaxInfluences; ++slot) {
    if (std::cmp_equal(influences.joints[slot], joint)) weight += influences.weights[slot];
  }
  return weight;
}

/// How much weight, from 0 to kWeightSum, would have to move to turn one into the other.
inline int difference(const Influences& a, const Influences& b) {
  int shared = 0;
  for (int slot = 0; slot < kMaxInfluences; ++slot)
    shared += std::min<int>(a.weights[slot], weightOn(b, a.joints[slot]));
  return kWeightSum - shared;
}

/// Rings are 0.05 apart, and the elbow is at ring 20.
struct Elbow {
  Mesh mesh = cylinder({}, 0.15, 2, 41);
  Skeleton skeleton{{kNoJoint, 0}, {{0, 0.15, 0}, {0, 1, 0}}};
};

}  // namespace sinew::testing
