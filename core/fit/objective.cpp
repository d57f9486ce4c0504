#include "fit/objective.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "fit/cross_section.h"
#include "fit/least_squares.h"

namespace sinew {
namespace {

// Each term is a length over its tolerance, squared. These are the tolerances.
constexpr double kSighted = 1;        ///< A landmark from where it was sighted, in its spreads.
constexpr double kShape = 1;          ///< A bone from how it was sighted, in its ends' spreads.
constexpr double kMedial = 0.15;      ///< A bone from the middle of a chord across its limb, in lengths of the chord.
constexpr double kAir = 0.02;         ///< A bone from the nearest flesh, in lengths of the bone.
constexpr double kEqualSides = 0.03;  ///< A bone's length from its twin's, in lengths of the bone.
constexpr double kProportion = 0.1;   ///< A bone's length from the usual for its neighbour's, likewise.
constexpr double kPinned = 1e-3;      ///< A landmark from its pin, in cells.

/// In spreads: how far from a sighting the flesh is looked for, and its middle believed.
constexpr double kReach = 2;
constexpr double kTrust = 0.8;

constexpr int kSteps = 6;
constexpr int kSamplesPerBone = 5;
constexpr std::array kAxes{kUnitX, kUnitY, kUnitZ};

class Objective {
 public:
  Objective(const Sightings& sightings, const Volume& flesh, const std::vector<Vec3>& at)
      : seen_(sightings.landmarks), surprise_(sightings.surprise), flesh_(flesh), at_(at), sum_(at.size()) {}

  void addSighting(int landmark) {
    const auto [place, spread] = seen_[landmark];
    const double tolerance = kSighted * spread + kPinned * cell();
    for (const Vec3 axis : kAxes) sum_.add({{landmark, axis}}, dot(at_[landmark] - place, axis), tolerance);
  }

  /// This is what makes a joint follow a neighbour that the flesh or a pin has moved.
  void addShape(int from, int to) {
    const Vec3 change = at_[to] - at_[from] - (seen_[to].place - seen_[from].place);
    const double tolerance =
        kShape * (seen_[from].spread + seen_[to].spread + cell()) + surprise_[from] + surprise_[to];
    for (const Vec3 axis : kAxes) sum_.add({{to, axis}, {from, -axis}}, dot(change, axis), tolerance);
  }

  void addFlesh(int from, int to, double share, bool medial) {
    const Vec3 point = lerp(at_[from], at_[to], share);
    const Vec3 along = at_[to] - at_[from];
    const auto pull = [&](Vec3 way, double by, double tolerance) {
      sum_.add({{from, way * (1 - share)}, {to, way * share}}, -by, tolerance + cell() / 2);
    };
    if (!flesh_.solidAt(point)) {
      const double reach = kReach * std::max(seen_[from].spread, seen_[to].spread);
      if (const auto near = nearestFleshAcross(flesh_, point, along, reach))
        pull(normalized(*near - point), distance(*near, point) + cell(), kAir * length(along));
    } else if (medial) {
      // A middle that is far from where the bone was sighted is that of the trunk which the limb lies against.
      const Vec3 sighted = lerp(seen_[from].place, seen_[to].place, share);
      const double trust = kTrust * (seen_[from].spread + seen_[to].spread) + cell();
      for (const Chord& chord : chordsAcross(flesh_, point, along)) {
        if (std::abs(chord.middle + dot(point - sighted, chord.way)) < trust)
          pull(chord.way, chord.middle, kMedial * chord.length);
      }
    }
  }

  /// That one bone is `ratio` times as long as another.
  void addRatio(std::array<int, 2> bone, std::array<int, 2> other, double ratio, double tolerance) {
    const Vec3 a = at_[bone[1]] - at_[bone[0]];
    const Vec3 b = at_[other[1]] - at_[other[0]];
    const Vec3 longer = normalized(a);
    const Vec3 shorter = normalized(b) * -ratio;
    sum_.add({{bone[1], longer}, {bone[0], -longer}, {other[1], shorter}, {other[0], -shorter}},
             length(a) - ratio * length(b), tolerance * length(a) + cell() / 2);
  }

  std::vector<Vec3> moves() && { return std::move(sum_).solve(); }

 private:
  double cell() const { return flesh_.grid.cellSize; }

  const std::vector<Sighting>& seen_;
  const std::vector<double>& surprise_;
  const Volume& flesh_;
  const std::vector<Vec3>& at_;
  LeastSquares sum_;
};

void addBone(Objective& objective, const LandmarkSet& set, const LandmarkBone& bone, const LandmarkBone& before) {
  const auto ends = [&](const LandmarkBone& of, Side side) {
    return std::array{set.on(side, of.from), set.on(side, of.to)};
  };
  for (const Side side : kSides) {
    const auto [from, to] = ends(bone, side);
    objective.addShape(from, to);
    for (int i = 0; i < kSamplesPerBone; ++i) {
      const double share = i / (kSamplesPerBone - 1.0);
      if (share <= bone.fleshTo) objective.addFlesh(from, to, share, share >= bone.medialFrom);
    }
    if (bone.proportion > 0) objective.addRatio({from, to}, ends(before, side), bone.proportion, kProportion);
    if (bone.to < set.midline) return;
  }
  objective.addRatio(ends(bone, Left), ends(bone, Right), 1, kEqualSides);
}

}  // namespace

std::vector<Vec3> refine(const Sightings& sightings, const LandmarkSet& set, std::span<const LandmarkBone> bones,
                         const Volume& flesh) {
  std::vector<Vec3> at;
  at.reserve(set.count());
  for (const Sighting& sighting : sightings.landmarks) at.push_back(sighting.place);
  for (int step = 0; step < kSteps; ++step) {
    Objective objective(sightings, flesh, at);
    for (int landmark = 0; landmark < set.count(); ++landmark) objective.addSighting(landmark);
    for (std::size_t i = 0; i < bones.size(); ++i) addBone(objective, set, bones[i], bones[i == 0 ? 0 : i - 1]);
    const std::vector<Vec3> moves = std::move(objective).moves();
    // Chords come and go as a bone moves, so later steps are shorter, and settle between them.
    for (int i = 0; i < set.count(); ++i) {
      if (sightings.landmarks[i].spread > 0) at[i] += moves[i] * (step < kSteps / 2 ? 1 : 0.5);
    }
    for (int i = 0; sightings.mirror && i < set.midline + set.perSide; ++i) {
      const auto mirrored = [&](Vec3 p) { return Vec3{2 * *sightings.mirror - p.x, p.y, p.z}; };
      at[i] = midpoint(at[i], mirrored(at[set.twinOf(i)]));
      at[set.twinOf(i)] = mirrored(at[i]);
    }
  }
  return at;
}

}  // namespace sinew
