#pragma once

#include <array>
#include <optional>

#include "anatomy/humanoid_layout.h"
#include "fit/arm.h"
#include "fit/slices.h"

namespace sinew {

struct HumanoidReading {
  HumanoidLandmarks landmarks;
  std::array<std::optional<Vec3>, 2> fingertips;  ///< None for an arm that was placed by proportion.
  bool legsParted = false;                        ///< If not, they were placed by proportion.

  int guessedArms() const { return (fingertips[Left] ? 0 : 1) + (fingertips[Right] ? 0 : 1); }
};

/// Measures an upright figure as a humanoid, whether or not it is one.
class HumanoidReader {
 public:
  /// `figure` must outlive this.
  explicit HumanoidReader(const Figure& figure);

  HumanoidReading read(ForwardReach reach) const;

 private:
  const Figure& figure_;
  Slices midline_;
  Bounds soles_;
  std::optional<double> crotch_;
  DistanceField fromBelly_;
};

}  // namespace sinew
