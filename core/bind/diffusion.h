#pragma once

#include <span>
#include <vector>

#include "bind/cholesky.h"
#include "bind/drawn_bones.h"
#include "bind/options.h"
#include "bind/skin.h"
#include "bind/top_weights.h"

namespace sinew {

/// The joint that warms a node.
struct HeatSource {
  int joint = 0;
  int rival = 0;            ///< Another that is about as near, as on a mirror plane; otherwise `joint` again.
  double rivalShare = 0;    ///< Up to a half.
  double distance = 0;      ///< In model units; it may be longer than the straight line.
  bool throughAir = false;  ///< Whether the line to the bone leaves the volume.
};

/// The diagonal M H, for H = gain / d^2. A larger gain makes the blend between two bones narrower.
std::vector<double> couplingsOf(const Skin& skin, std::span<const HeatSource> sources, double gain);

/// Heat that a joint puts into a node.
struct SourceTerm {
  std::uint32_t node = 0;
  int joint = 0;
  double amount = 0;
};

/// The right-hand sides M H p.
std::vector<SourceTerm> sourceTermsOf(std::span<const HeatSource> sources, std::span<const double> couplings);

/// Spreads each joint's heat over the surface until it is steady.
std::vector<TopWeights> diffuse(const CholeskyFactor& factor, std::span<const SourceTerm> terms, int threads);

/// For each piece, whether every node of it is warmed through the air.
std::vector<bool> blindPieces(const Proxy& proxy, std::span<const HeatSource> sources);

/// Fills in the grid, the joints whose bones all miss the volume, and the vertices on `blind` pieces.
void describe(const Skin& skin, std::span<const DrawnBone> bones, const std::vector<bool>& blind, BindReport& report);

}  // namespace sinew
