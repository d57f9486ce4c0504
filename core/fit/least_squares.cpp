#include "fit/least_squares.h"

namespace sinew {

void LeastSquares::add(std::initializer_list<Slope> slopes, double residual, double tolerance) {
  for (const auto& [point, gradient] : slopes) {
    for (int axis = 0; axis < 3; ++axis) {
      const double weighted = gradient[axis] / tolerance / tolerance;
      rhs_[3 * point + axis] -= weighted * residual;
      for (const Slope& other : slopes) {
        for (int k = 0; k < 3; ++k) at(3 * point + axis, 3 * other.point + k) += weighted * other.gradient[k];
      }
    }
  }
}

// The normal equations are positive definite, so elimination needs no pivoting.
std::vector<Vec3> LeastSquares::solve() && {
  for (std::size_t pivot = 0; pivot < size_; ++pivot) {
    for (std::size_t row = pivot + 1; row < size_; ++row) {
      const double factor = at(pivot, row) / at(pivot, pivot);
      for (std::size_t column = row; column < size_; ++column) at(row, column) -= factor * at(pivot, column);
      rhs_[row] -= factor * rhs_[pivot];
    }
  }
  std::vector<Vec3> moves(size_ / 3);
  for (std::size_t row = size_; row-- > 0;) {
    for (std::size_t column = row + 1; column < size_; ++column) rhs_[row] -= at(row, column) * rhs_[column];
    moves[row / 3][static_cast<int>(row % 3)] = rhs_[row] /= at(row, row);
  }
  return moves;
}

}  // namespace sinew
