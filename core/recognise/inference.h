#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "recognise/model.h"
#include "recognise/tensor.h"

namespace sinew {

/// A model run on one input. A tensor is worked out when it is first needed, so the summary costs less than the rest.
class Inference {
 public:
  /// The sides of `input` are multiples of Model::kCoarsestCell.
  Inference(std::shared_ptr<const Model> model, Tensor input, int threads);

  const Tensor& input() { return tensor(0); }
  const Tensor& summary() { return tensor(model_->summary); }
  const Tensor& votes() { return tensor(model_->votes); }
  const Tensor& labels() { return tensor(model_->labels); }

  /// The cells of a tensor that hold any of the input, in order.
  std::vector<std::size_t> occupiedIn(const Tensor& tensor) const;

 private:
  const Tensor& tensor(std::size_t index);
  Tensor run(const Layer& layer, const Tensor& source, const Tensor* skip) const;

  std::shared_ptr<const Model> model_;
  int threads_;
  std::vector<std::optional<Tensor>> tensors_;
  std::vector<Tensor::Cell> solid_;
  Tensor::Cell size_;
};

}  // namespace sinew
