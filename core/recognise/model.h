#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sinew {

/// A convolution, a bias, another tensor added on, and a rectifier. Tensor 0 is the input, and layer i makes i + 1.
struct Layer {
  /// Output channels are worked out this many at a time.
  static constexpr std::size_t kBlock = 16;

  std::size_t source = 0;
  std::size_t skip = 0;  ///< Added to the result, stretched to its size. 0 for none.
  int kernel = 1;        ///< Cells a side.
  int stride = 1;
  bool pools = false;  ///< It reads the mean of all the source's cells.
  bool rectified = false;
  bool sparse = false;  ///< Only the cells that the figure occupies are ever read.
  std::size_t inputs = 0;
  std::size_t outputs = 0;
  std::vector<float> scales;  ///< For each output, what its weights are in units of.
  std::vector<float> biases;
  /// Of 8 bits, as [block][tap][pair of inputs][output in the block][2], and padded with zeros.
  std::vector<std::int16_t> weights;

  std::size_t taps() const { return static_cast<std::size_t>(kernel) * kernel * kernel; }
  std::size_t pairs() const { return (inputs + 1) / 2; }
  std::size_t blocks() const { return (outputs + kBlock - 1) / kBlock; }
};

/// The trained network. docs/recognition.md gives its file's format.
struct Model {
  static constexpr std::size_t kSummaryChannels = 33;
  static constexpr std::size_t kVoteChannels = 245;
  static constexpr std::size_t kLabelChannels = 80;
  /// In cells of the input, the sides of a cell that votes, of one that labels, and of the coarsest.
  static constexpr int kVoteCell = 4;
  static constexpr int kLabelCell = 2;
  static constexpr int kCoarsestCell = 16;

  std::vector<Layer> layers;
  // The tensors that are its answers.
  std::size_t summary = 0;
  std::size_t votes = 0;
  std::size_t labels = 0;
};

/// Refuses a file whose layers do not fit together, so that running a Model needs no checks.
Model readModel(std::span<const std::uint8_t> bytes);

}  // namespace sinew
