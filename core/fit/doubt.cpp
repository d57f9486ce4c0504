#include "fit/doubt.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/scalar.h"

namespace sinew {

Landmarks judged(std::vector<Vec3> refined, const Sightings& sightings, const Volume& flesh, double size) {
  constexpr double kInTheAir = 1.3;
  Landmarks landmarks{std::move(refined), {}};
  for (std::size_t i = 0; i < landmarks.places.size(); ++i) {
    const auto [sighted, spread] = sightings.landmarks[i];
    const double error = std::sqrt(square(spread) + squaredDistance(sighted, landmarks.places[i])) / size;
    landmarks.errors.push_back(flesh.solidAt(landmarks.places[i]) ? error : kInTheAir * error);
  }
  return landmarks;
}

std::vector<double> confidenceAt(std::span<const Vec3> joints, const Landmarks& landmarks, double doubtfulError) {
  std::vector<double> confidence;
  for (const Vec3 joint : joints) {
    const auto found = std::ranges::find(landmarks.places, joint);
    const double error = found == landmarks.places.end() ? 0 : landmarks.errors[found - landmarks.places.begin()];
    confidence.push_back(1 / (1 + square(square(error / doubtfulError))));
  }
  return confidence;
}

}  // namespace sinew
