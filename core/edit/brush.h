#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "base/groups.h"
#include "voxel/prepared_mesh.h"

namespace sinew {

/// How fully, from 0 to 1, a brush covers each welded vertex that it touches.
using Coverage = std::map<std::uint32_t, double>;

/// A mesh, made ready for a brush to find its way over. It must not outlive that.
class BrushSurface {
 public:
  explicit BrushSurface(const PreparedMesh& prepared);

  /// A dab is a soft ball. It goes through to other pieces, so a shirt and the body under it stay together, but on
  /// its own piece it reaches only what is joined to its centre inside the ball, so the next finger is left alone.
  Coverage covered(std::span<const Vec3> dabs, double radius) const;

  /// The whole of the piece whose surface is nearest to a point.
  Coverage pieceAt(Vec3 point) const;

  Vec3 position(std::uint32_t welded) const { return welded_.mesh.positions[welded]; }
  std::span<const std::uint32_t> neighboursOf(std::uint32_t welded) const { return neighbours_[welded]; }
  /// The mesh's own vertices that were welded into one.
  std::span<const std::uint32_t> copiesOf(std::uint32_t welded) const { return copies_[welded]; }

 private:
  std::vector<std::uint32_t> within(Vec3 centre, double radius) const;

  const WeldedMesh& welded_;
  const Pieces& pieces_;
  Groups<std::uint32_t> neighbours_;
  Groups<std::uint32_t> copies_;
  int longestAxis_ = 0;
  std::vector<std::uint32_t> sorted_;  ///< The welded vertices, along that axis.
};

}  // namespace sinew
