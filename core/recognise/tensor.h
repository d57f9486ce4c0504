#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace sinew {

/// Some channels in each cell of a box. X is the slowest, and the channel the fastest.
struct Tensor {
  using Cell = std::array<int, 3>;

  Cell size{};
  std::size_t channels = 0;
  std::vector<float> values;

  Tensor(Cell cells, std::size_t perCell) : size(cells), channels(perCell), values(cellCount() * perCell) {}

  std::size_t cellCount() const { return static_cast<std::size_t>(size[0]) * size[1] * size[2]; }
  std::size_t indexOf(Cell cell) const {
    return (static_cast<std::size_t>(cell[0]) * size[1] + cell[1]) * size[2] + cell[2];
  }
  Cell cellAt(std::size_t index) const {
    const auto i = static_cast<int>(index);
    return {i / size[2] / size[1], i / size[2] % size[1], i % size[2]};
  }
  /// Of the cell that holds the same place as one of another tensor's.
  std::size_t indexOver(Cell cell, const Tensor& other) const {
    return indexOf(
        {cell[0] * size[0] / other.size[0], cell[1] * size[1] / other.size[1], cell[2] * size[2] / other.size[2]});
  }

  bool operator==(const Tensor&) const = default;

  std::span<float> operator[](std::size_t index) { return {values.data() + index * channels, channels}; }
  std::span<const float> operator[](std::size_t index) const { return {values.data() + index * channels, channels}; }
};

}  // namespace sinew
