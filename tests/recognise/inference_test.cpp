#include "recognise/inference.h"

#include <gtest/gtest.h>

#include "support/figures.h"
#include "support/fitting.h"
#include "support/refusals.h"

namespace sinew::testing {
namespace {

double weightOf(const Layer& layer, std::size_t output, std::size_t tap, std::size_t input) {
  const std::size_t row = (output / Layer::kBlock * layer.taps() + tap) * layer.pairs() + input / 2;
  return layer.weights[(row * Layer::kBlock + output % Layer::kBlock) * 2 + input % 2];
}

/// One value of a convolution by its definition, with nothing rounded or skipped.
double convolved(const Layer& layer, const Tensor& source, Tensor::Cell cell, std::size_t output) {
  const Tensor taps({layer.kernel, layer.kernel, layer.kernel}, 0);
  double sum = 0;
  for (std::size_t tap = 0; tap < layer.taps(); ++tap) {
    Tensor::Cell at = taps.cellAt(tap);
    bool inside = true;
    for (int axis = 0; axis < 3; ++axis) {
      at[axis] += cell[axis] * layer.stride - (layer.kernel - 1) / 2;
      inside &= at[axis] >= 0 && at[axis] < source.size[axis];
    }
    for (std::size_t input = 0; inside && input < layer.inputs; ++input)
      sum += weightOf(layer, output, tap, input) * source[source.indexOf(at)][input];
  }
  return std::max(0.0, sum * layer.scales[output] + layer.biases[output]);
}

TEST(Inference, AgreesWithTheDefinitionOfAConvolution) {
  auto model = std::make_shared<Model>(readModel(recogniserFile()));
  model->summary = 1;
  model->votes = 2;
  Tensor input({16, 32, 16}, 1);
  Random random(3);
  for (float& value : input.values) value = random.below(3) == 0 ? 1 : 0;
  Inference inference(model, input, 1);
  const std::array<Tensor, 3> tensors{input, inference.summary(), inference.votes()};
  for (int trial = 0; trial < 400; ++trial) {
    const int layer = trial % 2;
    const Tensor& result = tensors[layer + 1];
    const std::size_t cell = random.below(static_cast<int>(result.cellCount()));
    const std::size_t output = random.below(static_cast<int>(result.channels));
    EXPECT_NEAR(result[cell][output], convolved(model->layers[layer], tensors[layer], result.cellAt(cell), output),
                2e-3);
  }
}

TEST(Inference, GivesTheSameBytesOnAnyNumberOfThreads) {
  const auto model = std::make_shared<Model>(readModel(recogniserFile()));
  const Tensor input = occupancyOf(clayFigure().body.mesh).solid;
  Inference alone(model, input, 1);
  Inference together(model, input, 3);
  EXPECT_TRUE(alone.votes() == together.votes());
  EXPECT_TRUE(alone.labels() == together.labels());
}

TEST(Model, IsAtMostTwoMegabytes) { EXPECT_LE(recogniserFile().size(), 2'000'000); }

TEST(Model, IsRefusedIfItIsCutShortOrItsLayersDoNotFit) {
  const std::span<const std::uint8_t> file = recogniserFile();
  for (std::size_t size = 0; size < file.size(); size += 1 + size / 2)
    EXPECT_TRUE(refuses([&] { readModel(file.first(size)); }, ErrorCode::Corrupted, "damaged")) << size;
  // The header, and the first layer's source, skip, kernel, stride, inputs and outputs.
  for (std::size_t word = 0; word < 12; ++word) {
    std::vector<std::uint8_t> changed = recogniserFile();
    ++changed[4 * word];
    EXPECT_TRUE(refuses([&] { readModel(changed); }, ErrorCode::Corrupted, "damaged")) << word;
  }
}

TEST(Occupancy, HidesInnerSurfacesAndHoles) {
  const Mesh whole = cylinder({}, 0.3, 2, 20);
  Mesh damaged = joined(whole, box({-0.1, 0.5, -0.1}, {0.1, 1, 0.1}));
  EXPECT_TRUE(occupancyOf(damaged).solid == occupancyOf(whole).solid);
  damaged.triangles.erase(damaged.triangles.begin() + 100);
  const Occupancy holed = occupancyOf(damaged);
  EXPECT_EQ(holed.solid[holed.solid.indexOf(holed.cellOf({0, 1.5, 0}))][0], 1);
}

}  // namespace
}  // namespace sinew::testing
