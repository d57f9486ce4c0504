#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/bounds.h"
#include "base/triangle.h"
#include "mesh/mesh.h"

namespace sinew {

/// A bounding-box tree for finding the nearest triangle among those below a rank. It must not outlive its mesh.
class TriangleTree {
 public:
  struct Hit {
    std::uint32_t triangle = 0;
    TrianglePoint point;
  };

  /// `ranks` has one for each triangle.
  TriangleTree(const Mesh& mesh, std::span<const std::uint32_t> ranks);

  std::optional<Hit> nearest(Vec3 point, double reach, std::uint32_t belowRank) const;

 private:
  struct Entry {
    Vec3 centre;
    std::uint32_t triangle = 0;
    std::uint32_t rank = 0;
  };

  /// Its first child is the node after it.
  struct Node {
    Bounds bounds;
    std::uint32_t lowestRank = UINT32_MAX;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t secondChild = 0;  ///< 0 in a leaf.
  };

  struct Search {
    Vec3 point;
    double squaredReach = 0;
    std::uint32_t belowRank = 0;
    std::optional<Hit> best;
  };

  std::uint32_t build(std::uint32_t begin, std::uint32_t end);
  void visit(std::uint32_t index, Search& search) const;

  const Mesh& mesh_;
  std::vector<Entry> entries_;
  std::vector<Node> nodes_;
};

}  // namespace sinew
