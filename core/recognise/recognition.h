#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "recognise/inference.h"
#include "recognise/occupancy.h"

namespace sinew {

/// The model, and its last few answers: the stance, the fit, a refit and the weights all ask about the same grids.
/// It is for one caller at a time.
class Recogniser {
 public:
  /// Without a model, it refuses to run.
  Recogniser() = default;
  explicit Recogniser(std::span<const std::uint8_t> file) : model_(std::make_shared<Model>(readModel(file))) {}

  bool loaded() const { return model_ != nullptr; }
  std::shared_ptr<Inference> run(const Tensor& input, int threads);

 private:
  std::shared_ptr<const Model> model_;
  std::vector<std::shared_ptr<Inference>> recent_;  ///< The latest first.
};

/// What a piece of the surface is. Tight clothes and armour count as what they cover.
enum class Label : std::uint8_t {
  Torso,
  Head,
  Arm,  ///< Or a front leg.
  Leg,
  Tail,
  Wing,   ///< Or a fin.
  Hair,   ///< Or a hat, a horn or an ear.
  Cloth,  ///< A cape, a skirt, a pack or a saddle.
  Prop,
  Base,
};

constexpr std::size_t kLabelCount = 10;
using LabelChances = std::array<double, kLabelCount>;

inline void addTo(LabelChances& sum, const LabelChances& chances, double weight) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += chances[i] * weight;
}

/// Of all that has been summed, the share of the labels from `first` to `last`.
double shareOf(const LabelChances& sum, Label first, Label last);

struct Sighting {
  Vec3 place;
  double spread = 0;  ///< How far from it the joint is expected to be.
};

/// What the model makes of a mesh as it stands. Chances are from 0 to 1, and lengths are the mesh's.
class Recognition {
 public:
  static constexpr int kHeadingStep = 15;  ///< Degrees.

  Recognition(Recogniser& recogniser, Occupancy grid, int threads)
      : grid_(std::move(grid)), inference_(recogniser.run(grid_.solid, threads)) {}

  const Occupancy& grid() const { return grid_; }

  /// In the order of BodyType.
  std::vector<double> bodyChances() { return chancesIn(0, 3); }
  /// For each Axis, that it is the figure's up.
  std::vector<double> upChances() { return chancesIn(3, kAxisCount); }
  /// For an upright figure, that it faces within a step and a half of so many degrees from +Z, round through +X.
  double headingNear(int angle);

  /// One of the model's 49 landmarks, on an upright figure that faces within 45 degrees of +Z.
  Sighting sight(int landmark);

  /// At a point on the surface of an upright figure.
  LabelChances labelsAt(Vec3 point);

 private:
  std::vector<double> chancesIn(std::size_t first, std::size_t count);

  Occupancy grid_;
  std::shared_ptr<Inference> inference_;
  std::vector<std::size_t> voters_;
};

}  // namespace sinew
