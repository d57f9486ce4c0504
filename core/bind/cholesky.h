#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/groups.h"
#include "mesh/proxy.h"

namespace sinew {

/// Solves (L + G) x = b, for the Laplacian L of a set of edges and a positive diagonal G.
///
/// It is a sparse LDL' factorisation with three things that a general one lacks. It only ever adds positive numbers,
/// so it cannot fail and single precision is enough. When part of G changes, it redoes only the columns that depend
/// on them, with the very result of a fresh start. And a solve leaves out the parts that would stay cold.
class CholeskyFactor {
 public:
  /// Right-hand sides that are solved together, in the lanes of SIMD registers.
  static constexpr std::size_t kLanes = 8;
  using Lanes = std::array<float, kLanes>;

  struct Entry {
    std::uint32_t node = 0;
    Lanes values{};
  };

  CholeskyFactor() = default;
  CholeskyFactor(std::size_t nodeCount, std::span<const Edge> edges);

  std::size_t size() const { return nodeOf_.size(); }

  /// One entry of G for each node. Returns how many columns had to be computed.
  std::size_t factorise(std::span<const double> diagonal);

  /// Nodes where every lane is under `negligible` are left out of the result, and count as 0 for their neighbours.
  std::vector<Entry> solve(std::span<const Entry> terms, float negligible) const;

 private:
  /// An entry of the factor below the diagonal, negated: the share of a column's heat that it passes to a row.
  struct Share {
    std::uint32_t row = 0;
    float value = 0;
  };
  struct Place {
    std::uint32_t column = 0;
    std::uint32_t offset = 0;
  };
  struct EdgeEnd {
    std::uint32_t row = 0;
    double conductance = 0;
  };

  void findStructure(std::span<const Edge> edges);
  void computeColumn(std::uint32_t column, std::vector<double>& work);

  // Columns are the nodes in the order of elimination, in which each subtree is a run that ends at its root.
  std::vector<std::uint32_t> nodeOf_;
  std::vector<std::uint32_t> columnOf_;
  std::vector<std::uint32_t> firstDescendant_;
  Groups<EdgeEnd> edges_;
  Groups<Share> columns_;
  Groups<Place> rows_;
  std::vector<double> pivots_;
  std::vector<double> leaks_;  ///< G at each column, with what the columns before it have passed on.
  std::vector<double> diagonal_;
};

}  // namespace sinew
