#pragma once

#include <initializer_list>
#include <vector>

#include "base/vec3.h"

namespace sinew {

/// One Gauss-Newton step for a few dozen points. Eigen's dense solvers add in an order that depends on the instruction
/// set, so this has its own.
class LeastSquares {
 public:
  /// How a residual changes as one point moves.
  struct Slope {
    int point = 0;
    Vec3 gradient;
  };

  explicit LeastSquares(std::size_t points) : size_(3 * points), normal_(size_ * size_), rhs_(size_) {}

  /// Adds the square of `residual / tolerance` to the sum.
  void add(std::initializer_list<Slope> slopes, double residual, double tolerance);

  /// The move of each point that makes the sum least. Some term must hold every point along every axis.
  std::vector<Vec3> solve() &&;

 private:
  double& at(std::size_t row, std::size_t column) { return normal_[row * size_ + column]; }

  std::size_t size_;
  std::vector<double> normal_;
  std::vector<double> rhs_;
};

}  // namespace sinew
