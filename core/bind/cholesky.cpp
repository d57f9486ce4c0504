// The elimination tree and the left-looking order are from Davis, "Direct Methods for Sparse Linear Systems", 2006.
// Pivots are summed from positive terms, as in Grassmann, Taksar and Heyman's elimination for Markov chains.
#include "bind/cholesky.h"

#include <Eigen/OrderingMethods>
#include <Eigen/SparseCore>
#include <algorithm>
#include <utility>

namespace sinew {
namespace {

constexpr std::uint32_t kNone = UINT32_MAX;
// Subnormal floats are a hundred times slower, and WebAssembly cannot flush them. These two keep products above them.
constexpr double kLeastShare = 1e-9;
constexpr float kFloorHeat = 1e-24F;

std::vector<std::uint32_t> inverseOf(const std::vector<std::uint32_t>& permutation) {
  std::vector<std::uint32_t> inverse(permutation.size());
  for (std::uint32_t i = 0; i < permutation.size(); ++i) inverse[permutation[i]] = i;
  return inverse;
}

std::vector<std::uint32_t> minimumDegreeOrder(std::size_t nodeCount, std::span<const Edge> edges) {
  const auto size = static_cast<int>(nodeCount);
  std::vector<Eigen::Triplet<float>> entries;
  entries.reserve(edges.size() + nodeCount);
  for (const Edge& edge : edges) entries.emplace_back(std::max(edge.a, edge.b), std::min(edge.a, edge.b), 1);
  for (int node = 0; node < size; ++node) entries.emplace_back(node, node, 1);
  Eigen::SparseMatrix<float> pattern(size, size);
  pattern.setFromTriplets(entries.begin(), entries.end());
  Eigen::AMDOrdering<int>::PermutationType order;
  Eigen::AMDOrdering<int>()(pattern.selfadjointView<Eigen::Lower>(), order);
  return {order.indices().begin(), order.indices().end()};
}

/// For each column, the earlier ones that are linked to it.
Groups<std::uint32_t> earlierNeighbours(const std::vector<std::uint32_t>& columnOf, std::span<const Edge> edges) {
  return {columnOf.size(), [&](const auto& add) {
            for (const Edge& edge : edges) {
              add(std::max(columnOf[edge.a], columnOf[edge.b]), std::min(columnOf[edge.a], columnOf[edge.b]));
            }
          }};
}

std::vector<std::uint32_t> eliminationTree(const Groups<std::uint32_t>& earlier) {
  std::vector<std::uint32_t> parents(earlier.size(), kNone);
  std::vector<std::uint32_t> shortcuts(earlier.size(), kNone);
  for (std::uint32_t row = 0; row < earlier.size(); ++row) {
    for (std::uint32_t column : earlier[row]) {
      while (column < row) {
        if (shortcuts[column] == kNone) parents[column] = row;
        column = std::exchange(shortcuts[column], row);
      }
    }
  }
  return parents;
}

std::vector<std::uint32_t> subtreeSizes(const std::vector<std::uint32_t>& parents) {
  std::vector<std::uint32_t> sizes(parents.size(), 1);
  for (std::size_t column = 0; column < parents.size(); ++column) {
    if (parents[column] != kNone) sizes[parents[column]] += sizes[column];
  }
  return sizes;
}

/// A new place for each column, such that every subtree is a run that ends at its root.
std::vector<std::uint32_t> postorder(const std::vector<std::uint32_t>& parents) {
  const std::vector<std::uint32_t> sizes = subtreeSizes(parents);
  std::vector<std::uint32_t> places(parents.size());
  std::vector<std::uint32_t> freeEnds(parents.size());
  auto forestEnd = static_cast<std::uint32_t>(parents.size());
  for (std::size_t column = parents.size(); column-- > 0;) {
    std::uint32_t& end = parents[column] == kNone ? forestEnd : freeEnds[parents[column]];
    places[column] = freeEnds[column] = end - 1;
    end -= sizes[column];
  }
  return places;
}

void addScaled(CholeskyFactor::Lanes& sum, const CholeskyFactor::Lanes& lanes, float scale) {
  using Vector [[gnu::vector_size(sizeof(CholeskyFactor::Lanes))]] = float;
  sum = __builtin_bit_cast(CholeskyFactor::Lanes,
                           __builtin_bit_cast(Vector, sum) + __builtin_bit_cast(Vector, lanes) * scale);
}

}  // namespace

CholeskyFactor::CholeskyFactor(std::size_t nodeCount, std::span<const Edge> edges)
    : columnOf_(inverseOf(minimumDegreeOrder(nodeCount, edges))),
      pivots_(nodeCount),
      leaks_(nodeCount),
      diagonal_(nodeCount) {
  const std::vector<std::uint32_t> places = postorder(eliminationTree(earlierNeighbours(columnOf_, edges)));
  for (std::uint32_t& column : columnOf_) column = places[column];
  nodeOf_ = inverseOf(columnOf_);
  findStructure(edges);
}

void CholeskyFactor::findStructure(std::span<const Edge> edges) {
  const auto size = static_cast<std::uint32_t>(nodeOf_.size());
  const Groups<std::uint32_t> earlier = earlierNeighbours(columnOf_, edges);
  const std::vector<std::uint32_t> parents = eliminationTree(earlier);
  firstDescendant_ = subtreeSizes(parents);
  for (std::uint32_t column = 0; column < size; ++column)
    firstDescendant_[column] = column + 1 - firstDescendant_[column];

  edges_ = {size, [&](const auto& add) {
              for (const Edge& edge : edges) {
                const auto [column, row] = std::minmax(columnOf_[edge.a], columnOf_[edge.b]);
                add(column, EdgeEnd{row, edge.conductance});
              }
            }};
  // A row has an entry in every column on the way up the tree from each of its earlier neighbours.
  columns_ = {size, [&](const auto& add) {
                std::vector<std::uint32_t> lastRow(size, kNone);
                for (std::uint32_t row = 0; row < size; ++row) {
                  for (std::uint32_t column : earlier[row]) {
                    for (; column < row && lastRow[column] != row; column = parents[column]) {
                      lastRow[column] = row;
                      add(column, Share{row, 0});
                    }
                  }
                }
              }};
  rows_ = {size, [&](const auto& add) {
             for (std::uint32_t column = 0; column < size; ++column) {
               const std::span<const Share> shares = columns_[column];
               for (std::uint32_t i = 0; i < shares.size(); ++i) add(shares[i].row, Place{column, i});
             }
           }};
}

void CholeskyFactor::computeColumn(std::uint32_t column, std::vector<double>& work) {
  for (const auto [row, conductance] : edges_[column]) work[row] += conductance;
  double leak = diagonal_[nodeOf_[column]];
  for (const auto [before, offset] : rows_[column]) {
    const std::span<const Share> shares = columns_[before];
    if (shares[offset].value == 0) continue;
    leak += shares[offset].value * leaks_[before];
    const double conductance = shares[offset].value * pivots_[before];
    for (const auto [row, share] : shares.subspan(offset + 1)) work[row] += conductance * share;
  }
  double pivot = leaks_[column] = leak;
  for (const Share& share : columns_[column]) pivot += work[share.row];
  pivots_[column] = pivot;
  for (Share& share : columns_[column]) {
    const double value = std::exchange(work[share.row], 0) / pivot;
    share.value = value < kLeastShare ? 0 : static_cast<float>(value);
  }
}

std::size_t CholeskyFactor::factorise(std::span<const double> diagonal) {
  std::vector<double> work(nodeOf_.size());
  std::vector<bool> stale(nodeOf_.size());
  std::size_t computed = 0;
  for (std::uint32_t column = 0; column < nodeOf_.size(); ++column) {
    const std::uint32_t node = nodeOf_[column];
    if (std::exchange(diagonal_[node], diagonal[node]) == diagonal[node] && !stale[column]) continue;
    computeColumn(column, work);
    ++computed;
    if (!columns_[column].empty()) stale[columns_[column].front().row] = true;
  }
  return computed;
}

std::vector<CholeskyFactor::Entry> CholeskyFactor::solve(std::span<const Entry> terms, float negligible) const {
  Lanes floor;
  floor.fill(kFloorHeat);
  std::vector<Lanes> heat(nodeOf_.size(), floor);
  std::vector<std::uint8_t> warm(nodeOf_.size());
  for (const auto& [node, values] : terms) {
    addScaled(heat[columnOf_[node]], values, 1);
    warm[columnOf_[node]] = 1;
  }
  for (std::size_t column = 0; column < heat.size(); ++column) {
    if (warm[column] == 0) continue;
    const Lanes passed = heat[column];
    for (const auto [row, share] : columns_[column]) {
      addScaled(heat[row], passed, share);
      warm[row] = 1;
    }
  }

  std::vector<Entry> result;
  for (std::size_t column = heat.size(); column-- > 0;) {
    Lanes sum = floor;
    bool reached = warm[column] != 0;
    if (reached) addScaled(sum, heat[column], static_cast<float>(1 / pivots_[column]));
    for (const auto [row, share] : columns_[column]) {
      if (warm[row] == 0) continue;
      addScaled(sum, heat[row], share);
      reached = true;
    }
    // With no source inside it, a subtree is no warmer than the rows around it.
    if (!reached) column = firstDescendant_[column];
    if (!reached) continue;
    heat[column] = sum;
    warm[column] = std::ranges::max(sum) >= negligible ? 1 : 0;
    if (warm[column] != 0) result.push_back({nodeOf_[column], sum});
  }
  return result;
}

}  // namespace sinew
