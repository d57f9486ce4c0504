// Each layer rounds its input to 16 bits and sums its products as integers. Those sums are exact in any order, so
// every instruction set and any number of threads give the same bytes.
#include "recognise/inference.h"

#if defined(__wasm_simd128__)
#include <wasm_simd128.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#endif

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <utility>

#include "base/parallel.h"

namespace sinew {
namespace {

using Lanes = std::int32_t __attribute__((vector_size(16)));
using Sums = std::array<Lanes, Layer::kBlock / 4>;

/// Each lane holds two 16-bit numbers, and gets the sum of their products with the other's.
Lanes dotPairs(Lanes a, Lanes b) {
#if defined(__wasm_simd128__)
  return wasm_i32x4_dot_i16x8(a, b);
#elif defined(__SSE2__)
  return std::bit_cast<Lanes>(_mm_madd_epi16(std::bit_cast<__m128i>(a), std::bit_cast<__m128i>(b)));
#else
  return (a << 16 >> 16) * (b << 16 >> 16) + (a >> 16) * (b >> 16);
#endif
}

/// Two neighbouring channels of a cell, of which at least one is not zero.
struct Pair {
  std::int32_t values = 0;
  std::uint32_t row = 0;  ///< Which pair of a block's weights they meet.
};

/// A tensor in whole numbers, less its zeros: a rectifier leaves about half, and the input is nearly all air.
struct Rounded {
  float unit = 0;
  std::vector<Pair> pairs;
  std::vector<std::uint32_t> starts{0};  ///< For each cell, and one more.

  Rounded(const Tensor& tensor, const Layer& layer) {
    float largest = 1;
    for (const float value : tensor.values) largest = std::max(largest, std::abs(value));
    const std::size_t steps = std::min<std::size_t>(INT16_MAX - 1, INT32_MAX / (129 * layer.taps() * layer.inputs));
    unit = largest / static_cast<float>(steps);
    const auto whole = [perUnit = 1 / unit](float value) {
      return static_cast<std::int16_t>(value * perUnit + std::copysign(0.5F, value));
    };
    for (std::size_t cell = 0; cell < tensor.cellCount(); ++cell) {
      const std::span<const float> values = tensor[cell];
      for (std::size_t i = 0; i < values.size(); i += 2) {
        const float second = i + 1 < values.size() ? values[i + 1] : 0;
        if (values[i] == 0 && second == 0) continue;
        pairs.push_back({std::bit_cast<std::int32_t>(std::array{whole(values[i]), whole(second)}),
                         static_cast<std::uint32_t>(i / 2)});
      }
      starts.push_back(static_cast<std::uint32_t>(pairs.size()));
    }
  }
};

/// Fills `window` with all that one cell of a layer's result reads, and returns the part that it used.
std::span<const Pair> gather(const Layer& layer, const Tensor& source, const Rounded& rounded, Tensor::Cell cell,
                             std::span<Pair> window) {
  Tensor::Cell corner;
  Tensor::Cell first;
  Tensor::Cell end;
  for (int axis = 0; axis < 3; ++axis) {
    corner[axis] = cell[axis] * layer.stride - (layer.kernel - 1) / 2;
    first[axis] = std::max(corner[axis], 0);
    end[axis] = std::min(corner[axis] + layer.kernel, source.size[axis]);
  }
  std::size_t count = 0;
  for (int x = first[0]; x < end[0]; ++x) {
    for (int y = first[1]; y < end[1]; ++y) {
      const std::uint32_t* starts = &rounded.starts[source.indexOf({x, y, 0})];
      if (starts[first[2]] == starts[end[2]]) continue;
      for (int z = first[2]; z < end[2]; ++z) {
        const int tap = ((x - corner[0]) * layer.kernel + y - corner[1]) * layer.kernel + z - corner[2];
        const auto row = static_cast<std::uint32_t>(tap * layer.pairs());
        for (std::uint32_t i = starts[z], last = starts[z + 1]; i < last; ++i)
          window[count++] = {rounded.pairs[i].values, row + rounded.pairs[i].row};
      }
    }
  }
  return window.first(count);
}

Sums sumBlock(const std::int16_t* weights, std::span<const Pair> window) {
  Sums sums{};
  for (const auto [values, row] : window) {
    for (std::size_t i = 0; i < sums.size(); ++i) {
      Lanes four;
      std::memcpy(&four, weights + 2 * (row * Layer::kBlock + 4 * i), sizeof four);
      sums[i] += dotPairs(four, Lanes{values, values, values, values});
    }
  }
  return sums;
}

void convolve(const Layer& layer, std::span<const Pair> window, float unit, std::span<float> out) {
  for (std::size_t first = 0; first < layer.outputs; first += Layer::kBlock) {
    const auto sums = std::bit_cast<std::array<std::int32_t, Layer::kBlock>>(
        sumBlock(&layer.weights[first * layer.taps() * layer.pairs() * 2], window));
    for (std::size_t i = first; i < std::min(first + Layer::kBlock, layer.outputs); ++i)
      out[i] += static_cast<float>(sums[i - first]) * unit * layer.scales[i] + layer.biases[i];
  }
}

Tensor meanOf(const Tensor& tensor) {
  Tensor mean({1, 1, 1}, tensor.channels);
  for (std::size_t i = 0; i < tensor.values.size(); ++i) mean.values[i % tensor.channels] += tensor.values[i];
  for (float& value : mean.values) value /= static_cast<float>(tensor.cellCount());
  return mean;
}

}  // namespace

Inference::Inference(std::shared_ptr<const Model> model, Tensor input, int threads)
    : model_(std::move(model)), threads_(threads), tensors_(model_->layers.size() + 1), size_(input.size) {
  for (std::size_t i = 0; i < input.values.size(); ++i) {
    if (input.values[i] != 0) solid_.push_back(input.cellAt(i));
  }
  tensors_.front() = std::move(input);
}

const Tensor& Inference::tensor(std::size_t index) {
  std::optional<Tensor>& slot = tensors_[index];
  if (slot) return *slot;
  const Layer& layer = model_->layers[index - 1];
  const Tensor& source = tensor(layer.source);
  const Tensor* skip = layer.skip == 0 ? nullptr : &tensor(layer.skip);
  return slot.emplace(layer.pools ? run(layer, meanOf(source), skip) : run(layer, source, skip));
}

std::vector<std::size_t> Inference::occupiedIn(const Tensor& tensor) const {
  const int side = size_[0] / tensor.size[0];
  std::vector<bool> occupied(tensor.cellCount());
  for (const auto [x, y, z] : solid_) occupied[tensor.indexOf({x / side, y / side, z / side})] = true;
  std::vector<std::size_t> cells;
  for (std::size_t i = 0; i < occupied.size(); ++i) {
    if (occupied[i]) cells.push_back(i);
  }
  return cells;
}

Tensor Inference::run(const Layer& layer, const Tensor& source, const Tensor* skip) const {
  // No trained activation comes near it, and it keeps those of a damaged file finite.
  constexpr float kLargest = 1e6;
  // Fewer products than this take less time than a thread does to start.
  constexpr std::size_t kWorthAThread = 8'000'000;
  const auto [x, y, z] = source.size;
  Tensor result({x / layer.stride, y / layer.stride, z / layer.stride}, layer.outputs);
  std::vector<std::size_t> cells(result.cellCount());
  for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = i;
  if (layer.sparse) cells = occupiedIn(result);

  const Rounded rounded(source, layer);
  const int threads = cells.size() > kWorthAThread / layer.weights.size() ? threads_ : 1;
  parallelRanges(cells.size(), threads, [&](std::size_t begin, std::size_t end) {
    std::vector<Pair> window(layer.taps() * layer.pairs());
    for (const std::size_t index : std::span(cells).subspan(begin, end - begin)) {
      const Tensor::Cell cell = result.cellAt(index);
      const std::span<float> out = result[index];
      if (skip != nullptr) std::ranges::copy((*skip)[skip->indexOver(cell, result)], out.begin());
      convolve(layer, gather(layer, source, rounded, cell, window), rounded.unit, out);
      for (float& value : out) value = std::min(std::max(value, layer.rectified ? 0 : -kLargest), kLargest);
    }
  });
  return result;
}

}  // namespace sinew
