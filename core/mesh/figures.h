#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "mesh/mesh.h"
#include "mesh/topology.h"

namespace sinew {

/// What in a file is a character, and what is not.
struct Figures {
  /// A floor or a backdrop that is wider than what stands on it, or a piece that lies far away, such as a forgotten
  /// cube.
  static constexpr int kScenery = -1;

  std::vector<int> ofPiece;  ///< For each piece: its figure, counting from the one of most detail, or kScenery.
  int count = 1;

  /// For each vertex, given the piece that it is on.
  std::vector<bool> sceneryAmong(std::span<const std::uint32_t> pieceOf) const;
};

Figures findFigures(const Mesh& mesh, const Pieces& pieces);

}  // namespace sinew
