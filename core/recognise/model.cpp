#include "recognise/model.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "base/error.h"

namespace sinew {
namespace {

constexpr std::array kMagic{'S', 'N', 'W', 'R'};
constexpr std::uint32_t kVersion = 1;
constexpr std::uint32_t kMostLayers = 128;
constexpr std::uint32_t kMostChannels = 512;
constexpr std::uint32_t kLargestKernel = 4;

void require(bool sound) {
  if (!sound) throw Error(ErrorCode::Corrupted, "The recognition model is damaged; install or load Sinew again.");
}

class Cursor {
 public:
  explicit Cursor(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

  bool atEnd() const { return rest_.empty(); }

  template <class Value>
  std::vector<Value> many(std::size_t count) {
    require(count > 0 && count <= rest_.size() / sizeof(Value));
    std::vector<Value> values(count);
    std::memcpy(values.data(), rest_.data(), count * sizeof(Value));
    rest_ = rest_.subspan(count * sizeof(Value));
    return values;
  }

  std::uint32_t upTo(std::size_t most) {
    const std::uint32_t value = many<std::uint32_t>(1).front();
    require(value <= most);
    return value;
  }

  std::vector<float> numbers(std::size_t count) {
    std::vector<float> values = many<float>(count);
    require(std::ranges::all_of(values, [](float value) { return std::isfinite(value); }));
    return values;
  }

 private:
  std::span<const std::uint8_t> rest_;
};

struct Shape {
  std::size_t channels = 0;
  int cell = 0;  ///< Its side, in cells of the input. 0 if one cell is the whole grid.

  bool operator==(const Shape&) const = default;
};

Layer readLayer(Cursor& in, std::size_t lastTensor) {
  Layer layer;
  layer.source = in.upTo(lastTensor);
  layer.skip = in.upTo(lastTensor);
  const auto kernel = static_cast<int>(in.upTo(kLargestKernel));
  layer.pools = kernel == 0;
  layer.kernel = std::max(kernel, 1);
  layer.stride = static_cast<int>(in.upTo(2));
  layer.inputs = in.upTo(kMostChannels);
  layer.outputs = in.upTo(kMostChannels);
  layer.rectified = in.upTo(1) == 1;
  layer.sparse = in.upTo(1) == 1;
  layer.scales = in.numbers(layer.outputs);
  layer.biases = in.numbers(layer.outputs);

  const std::vector<std::int8_t> stored = in.many<std::int8_t>(layer.outputs * layer.taps() * layer.inputs);
  layer.weights.resize(layer.blocks() * layer.taps() * layer.pairs() * Layer::kBlock * 2);
  auto next = stored.begin();
  for (std::size_t output = 0; output < layer.outputs; ++output) {
    for (std::size_t tap = 0; tap < layer.taps(); ++tap) {
      const std::size_t row = (output / Layer::kBlock * layer.taps() + tap) * layer.pairs();
      for (std::size_t input = 0; input < layer.inputs; ++input)
        layer.weights[((row + input / 2) * Layer::kBlock + output % Layer::kBlock) * 2 + input % 2] =
            static_cast<std::int16_t>(+*next++);
    }
  }
  return layer;
}

Shape shapeAfter(const Layer& layer, const std::vector<Shape>& shapes) {
  const Shape source = shapes[layer.source];
  const Shape shape{layer.outputs, layer.pools ? 0 : source.cell * layer.stride};
  require(layer.inputs == source.channels && layer.stride > 0 && shape.cell <= Model::kCoarsestCell);
  require(shape.cell > 0 || (layer.stride == 1 && !layer.sparse));
  require(layer.skip == 0 || shapes[layer.skip].channels == shape.channels);
  return shape;
}

}  // namespace

Model readModel(std::span<const std::uint8_t> bytes) {
  Cursor in(bytes);
  require(std::ranges::equal(in.many<char>(kMagic.size()), kMagic) && in.upTo(kVersion) == kVersion);
  const std::uint32_t count = in.upTo(kMostLayers);
  Model model{{}, in.upTo(count), in.upTo(count), in.upTo(count)};
  std::vector<Shape> shapes{{1, 1}};
  while (model.layers.size() < count) {
    model.layers.push_back(readLayer(in, model.layers.size()));
    shapes.push_back(shapeAfter(model.layers.back(), shapes));
  }
  require(in.atEnd() && shapes[model.summary] == Shape{Model::kSummaryChannels, 0} &&
          shapes[model.votes] == Shape{Model::kVoteChannels, Model::kVoteCell} &&
          shapes[model.labels] == Shape{Model::kLabelChannels, Model::kLabelCell});
  return model;
}

}  // namespace sinew
