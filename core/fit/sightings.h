#pragma once

#include <optional>
#include <vector>

#include "anatomy/anatomy.h"
#include "recognise/recognition.h"

namespace sinew {

/// The landmarks of one kind of body, numbered as the model has them: those on the midline, the left, and the right.
struct LandmarkSet {
  int first = 0;  ///< Among all the model's.
  int midline = 0;
  int perSide = 0;

  constexpr int count() const { return midline + 2 * perSide; }
  /// `landmark` is a left one, or on the midline.
  constexpr int on(Side side, int landmark) const {
    return side == Right && landmark >= midline ? landmark + perSide : landmark;
  }
  constexpr int twinOf(int landmark) const {
    return landmark < midline + perSide ? on(Right, landmark) : landmark - perSide;
  }
};

// clang-format off
namespace person {
enum Landmark : std::uint8_t {
  Hips, Spine, Chest, Neck, Head, Crown,
  Collar, Shoulder, Elbow, Wrist, Fingertip, Hip, Knee, Ankle, Toes,
};
constexpr LandmarkSet kSet{0, Collar, Toes + 1 - Collar};
}  // namespace person

namespace animal {
enum Landmark : std::uint8_t {
  Hips, Spine, Chest, Neck, Head, Nose, TailBase, TailMiddle, TailTip,
  Shoulder, Elbow, Wrist, FrontPaw, Hip, Knee, Hock, HindPaw,
};
constexpr LandmarkSet kSet{person::kSet.count(), Shoulder, HindPaw + 1 - Shoulder};
}  // namespace animal
// clang-format on

struct Sightings {
  std::vector<Sighting> landmarks;
  std::vector<double> surprise;  ///< For each landmark, how far a marker has moved it.
  std::optional<double> mirror;  ///< The x of its mirror plane, if the figure is the same on both sides.
};

/// What the model sees in an upright mesh and in its mirror image; and in `bare`, the same without what it wears and
/// holds, which may fill more of the grid. Where those answers differ, the spread grows.
Sightings sight(const LandmarkSet& set, const Occupancy& whole, const Occupancy& bare, Recogniser& recogniser,
                int threads);

}  // namespace sinew
