// Angles here are degrees about the up axis, towards the figure's left.
#include "fit/heading.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/scalar.h"
#include "fit/sightings.h"

namespace sinew {
namespace {

/// How much likelier a figure is to face as its file says than any one other way.
constexpr double kAsDeclared = 5;
constexpr double kSureHeading = 0.9;
/// A posed figure has no exact heading, and within this of an axis it was most likely made square to that.
constexpr double kNearAnAxis = 9;
/// Of the cells, how many may differ across a mirror plane, and how many more than across the best.
constexpr double kMostAsymmetry = 0.1;
constexpr double kAsGood = 0.03;

/// To a tenth of a degree, which also hides the last bit of an arc tangent.
Frame rounded(Frame frame) {
  frame.yaw = std::round(10 * frame.yaw) / 10 + 0;
  return frame;
}

/// The turn, within 45 degrees, that makes the principal axes of an upright surface square. A mirror plane holds one.
double principalTurn(const Mesh& mesh) {
  const std::vector<double> areas = vertexAreas(mesh);
  const double total = std::ranges::fold_left(areas, 0.0, std::plus{});
  if (total == 0) return 0;
  Vec3 mean;
  for (std::size_t v = 0; v < areas.size(); ++v) mean += mesh.positions[v] * (areas[v] / total);
  double difference = 0;
  double product = 0;
  for (std::size_t v = 0; v < areas.size(); ++v) {
    const Vec3 at = mesh.positions[v] - mean;
    difference += (square(at.z) - square(at.x)) * areas[v];
    product += 2 * at.x * at.z * areas[v];
  }
  return difference == 0 ? 0 : std::atan(product / difference) / 2 / degrees(1);
}

class HeadingFinder {
 public:
  HeadingFinder(const Subject& subject, Recogniser& recogniser, Frame declared, int threads)
      : subject_(subject), recogniser_(recogniser), declared_(declared), threads_(threads) {}

  Frame find() const {
    Recognition first = lookAt(declared_);
    const bool sure = first.headingNear(0) > kSureHeading;
    if (sure && first.grid().asymmetry() < kAsGood) return declared_;
    std::vector<Frame> lines = mirrorLines();
    if (lines.empty()) lines = {byLandmarks(byLandmarks(rounded(declared_.turned(likeliestTurn(first)))))};

    // The model knows a front best from the front, so it is shown both ends of each line.
    std::vector<std::pair<double, Frame>> fronts;
    for (const Frame line : lines) {
      if (sure && line == declared_) return line;
      for (const Frame front : {line, line.turned(180)}) {
        const double merit = lookAt(front).headingNear(0) * lookAt(front.turned(180)).headingNear(180);
        fronts.emplace_back(std::sqrt(merit) * (front == declared_ ? kAsDeclared : 1), front);
      }
    }
    return std::ranges::max(fronts, {}, &std::pair<double, Frame>::first).second;
  }

 private:
  Recognition lookAt(Frame frame) const { return {recogniser_, occupancyOf(subject_.standing(frame)), threads_}; }

  static double likeliestTurn(Recognition& look) {
    constexpr int kStep = Recognition::kHeadingStep;
    return kStep * std::ranges::max(std::views::iota(0, 360 / kStep), {},
                                    [&](int step) { return look.headingNear(kStep * step); });
  }

  /// Frames that look along a mirror plane, which gives a heading far more exactly than the model does.
  std::vector<Frame> mirrorLines() const {
    std::vector<Frame> frames{declared_, declared_.turned(90)};
    const Frame principal = rounded(declared_.turned(principalTurn(subject_.standing(declared_))));
    if (std::abs(principal.yaw - declared_.yaw) > 1) frames.insert(frames.end(), {principal, principal.turned(90)});
    std::vector<double> asymmetries;
    asymmetries.reserve(frames.size());
    for (const Frame frame : frames) asymmetries.push_back(occupancyOf(subject_.standing(frame)).asymmetry());
    const double most = std::min(std::ranges::min(asymmetries) + kAsGood, kMostAsymmetry);
    const bool alongAnAxis = std::min(asymmetries[0], asymmetries[1]) < most;
    std::vector<Frame> lines;
    for (std::size_t i = 0; i < (alongAnAxis ? 2 : frames.size()); ++i) {
      if (asymmetries[i] < most) lines.push_back(frames[i]);
    }
    return lines;
  }

  /// Square to the shoulders and the hips, and along an animal's back.
  Frame byLandmarks(Frame rough) const {
    Recognition look = lookAt(rough);
    const bool upright = look.bodyChances().front() > 0.5;
    const LandmarkSet& set = upright ? person::kSet : animal::kSet;
    const auto at = [&](int landmark) { return look.sight(set.first + landmark).place; };
    const auto squareTo = [&](int landmark) { return cross(at(landmark) - at(set.twinOf(landmark)), kUnitY); };
    const Vec3 ahead =
        upright ? squareTo(person::Shoulder) + squareTo(person::Hip) : at(animal::Chest) - at(animal::Hips);
    const Frame frame = rounded(rough.turned(std::atan2(ahead.x, ahead.z) / degrees(1)));
    return std::abs(frame.yaw - declared_.yaw) < kNearAnAxis ? Frame{frame.up, frame.forward, declared_.yaw} : frame;
  }

  const Subject& subject_;
  Recogniser& recogniser_;
  Frame declared_;
  int threads_;
};

}  // namespace

Frame findHeading(const Subject& subject, Recogniser& recogniser, Frame frame, int threads) {
  return HeadingFinder(subject, recogniser, frame, threads).find();
}

}  // namespace sinew
