#pragma once

#include <array>
#include <span>
#include <vector>

#include "bind/skin.h"
#include "rig/weights.h"

namespace sinew {

struct JointWeight {
  int joint = 0;
  float heat = 0;  ///< From 0 to 1. Over all joints, a node's heats sum to 1.
};

/// The largest weights at a place, largest first: those that a vertex can keep, and the first that it must drop.
struct TopWeights {
  std::array<JointWeight, kMaxInfluences + 1> joints{};

  /// Of two that are equal, the first offered stays ahead.
  void offer(JointWeight offered) {
    std::size_t slot = joints.size() - 1;
    if (offered.heat <= joints[slot].heat) return;
    for (; slot > 0 && joints[slot - 1].heat < offered.heat; --slot) joints[slot] = joints[slot - 1];
    joints[slot] = offered;
  }
};

TopWeights interpolate(std::span<const TopWeights> nodes, const Barycentric& place);

struct Pruning {
  int maxInfluences = kMaxInfluences;
  float tailCut = 0;   ///< Of a vertex's largest heat, taken off all its heats. It ends diffusion's long tails.
  float exponent = 1;  ///< What is left is raised to this. Under 1, it lifts the lesser joints, as painted weights do.
};

/// Carries the nodes' heats to every vertex of the mesh, and makes weights of them.
std::vector<Influences> weightsFrom(const Skin& skin, std::span<const TopWeights> nodes, Pruning pruning, int threads);

}  // namespace sinew
