#include "recognise/recognition.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/error.h"
#include "base/portable.h"

namespace sinew {
namespace {

/// A weight, an offset along each axis, and the logarithm of a spread.
constexpr std::size_t kChannelsPerVote = 5;

void softmax(std::span<double> values) {
  const double largest = std::ranges::max(values);
  double sum = 0;
  for (double& value : values) sum += value = portableExp(value - largest);
  for (double& value : values) value /= sum;
}

}  // namespace

double shareOf(const LabelChances& sum, Label first, Label last) {
  const double all = std::accumulate(sum.begin(), sum.end(), 0.0);
  const auto at = [&](Label label) { return sum.begin() + std::to_underlying(label); };
  return all > 0 ? std::accumulate(at(first), at(last) + 1, 0.0) / all : 0;
}

std::shared_ptr<Inference> Recogniser::run(const Tensor& input, int threads) {
  constexpr std::size_t kKept = 5;
  if (!model_) throw Error(ErrorCode::Unsupported, "The model that recognises bodies has not been loaded.");
  auto found = std::ranges::find_if(recent_, [&](const auto& inference) { return inference->input() == input; });
  if (found == recent_.end()) {
    if (recent_.size() == kKept) recent_.pop_back();
    found = recent_.insert(recent_.end(), std::make_shared<Inference>(model_, input, threads));
  }
  std::rotate(recent_.begin(), found, found + 1);
  return recent_.front();
}

std::vector<double> Recognition::chancesIn(std::size_t first, std::size_t count) {
  const std::span<const float> logits = inference_->summary()[0].subspan(first, count);
  std::vector<double> chances(logits.begin(), logits.end());
  softmax(chances);
  return chances;
}

double Recognition::headingNear(int angle) {
  constexpr int kSteps = 360 / kHeadingStep;
  const std::vector<double> chances = chancesIn(3 + kAxisCount, kSteps);
  const int step = angle / kHeadingStep;
  return chances[(step + kSteps - 1) % kSteps] + chances[step] + chances[(step + 1) % kSteps];
}

Sighting Recognition::sight(int landmark) {
  const Tensor& votes = inference_->votes();
  if (voters_.empty()) voters_ = inference_->occupiedIn(votes);
  const auto voteOf = [&](std::size_t voter) { return votes[voters_[voter]].subspan(kChannelsPerVote * landmark); };
  std::vector<double> weights(voters_.size());
  for (std::size_t voter = 0; voter < weights.size(); ++voter) weights[voter] = voteOf(voter)[0];
  softmax(weights);

  Vec3 place;
  double logSpread = 0;
  for (std::size_t voter = 0; voter < weights.size(); ++voter) {
    const auto [x, y, z] = votes.cellAt(voters_[voter]);
    const std::span<const float> vote = voteOf(voter);
    place += Vec3{x + 0.5 + vote[1], y + 0.5 + vote[2], z + 0.5 + vote[3]} * weights[voter];
    logSpread += vote[4] * weights[voter];
  }
  return {grid_.origin + place * (Model::kVoteCell * grid_.cellSize),
          portableExp(std::clamp(logSpread, -3.0, 4.0)) * grid_.cellSize};
}

LabelChances Recognition::labelsAt(Vec3 point) {
  const Tensor& labels = inference_->labels();
  const auto [x, y, z] = grid_.cellOf(point);
  const std::size_t corner = 4 * (x % 2) + 2 * (y % 2) + z % 2;
  LabelChances chances;
  std::ranges::copy(labels[labels.indexOf({x / 2, y / 2, z / 2})].subspan(kLabelCount * corner, kLabelCount),
                    chances.begin());
  softmax(chances);
  return chances;
}

}  // namespace sinew
