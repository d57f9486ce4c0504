#pragma once

// Standard libraries differ in the last bit of these. Power series use only arithmetic, which is the same everywhere.

namespace sinew {

/// For an angle within a half turn of 0.
constexpr double portableSin(double angle) {
  double sum = 1;
  for (int n = 26; n > 0; n -= 2) sum = 1 - sum * angle * angle * (1.0 / (n * (n + 1)));
  return sum * angle;
}

/// For an angle within a half turn of 0.
constexpr double portableCos(double angle) { return 1 - 2 * portableSin(angle / 2) * portableSin(angle / 2); }

/// To six figures, for x up to 8. It is 0 below -32.
constexpr double portableExp(double x) {
  if (x < -32) return 0;
  double sum = 1;
  for (int n = 6; n > 0; --n) sum = 1 + sum * x * (1.0 / (256 * n));
  for (int squarings = 0; squarings < 8; ++squarings) sum *= sum;
  return sum;
}

}  // namespace sinew
