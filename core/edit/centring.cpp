#include "edit/centring.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "base/bounds.h"
#include "base/error.h"
#include "base/quat.h"
#include "base/scalar.h"
#include "edit/require_joint.h"

namespace sinew {
namespace {

/// A bone of fewer cells than this is in something, such as a finger, that the grid runs together with its neighbours.
constexpr double kFineBoneCells = 3.5;
/// A cross-section that is longer one way than this many times another is a shoulder or a palm, with no one middle.
constexpr double kRoundLimb = 1.7;
/// Flesh that narrows to this share of what lies on either side is two things that touch, such as an arm and a head.
constexpr double kWaist = 0.75;
/// How much deeper into the picture a limb may run than it is dragged across it.
constexpr double kSteepestLimb = 2;
constexpr int kDiameters = 4;
constexpr int kRounds = 3;

/// Distances along a line.
struct Chord {
  double from = 0;
  double to = 0;

  double width() const { return to - from; }
  double middle() const { return (from + to) / 2; }
};

/// Möller and Trumbore's test, for either face.
std::vector<double> crossingsOf(const Mesh& mesh, Vec3 point, Vec3 along) {
  std::vector<double> crossings;
  for (const Triangle& triangle : mesh.triangles) {
    const auto [a, b, c] = mesh.cornersOf(triangle);
    const Vec3 p = cross(along, c - a);
    const double determinant = dot(b - a, p);
    if (determinant == 0) continue;
    const double u = dot(point - a, p) / determinant;
    if (u < 0 || u > 1) continue;
    const Vec3 q = cross(point - a, b - a);
    const double v = dot(along, q) / determinant;
    if (v >= 0 && u + v <= 1) crossings.push_back(dot(c - a, q) / determinant);
  }
  std::ranges::sort(crossings);
  return crossings;
}

/// The place in a row of widths that is narrowest beside the widest on each side of it, if that is a waist.
std::optional<int> waistIn(std::span<const double> widths) {
  std::optional<int> waist;
  double least = kWaist;
  for (std::size_t i = 1; i + 1 < widths.size(); ++i) {
    const double share = widths[i] / std::min(std::ranges::max(widths.first(i)), std::ranges::max(widths.subspan(i)));
    if (share >= least) continue;
    least = share;
    waist = static_cast<int>(i);
  }
  return waist;
}

Vec3 diameterAbout(Vec3 axis, int turn) {
  return axisAngle(axis, kPi * turn / kDiameters) * (rotationBetween(kUnitY, axis) * kUnitX);
}

/// The point of the bones that seems nearest to `point`, as seen along a unit vector.
Vec3 seenNearest(const std::array<Segment, 2>& bones, Vec3 point, Vec3 along) {
  const auto flat = [&](Vec3 place) { return place - along * dot(place - point, along); };
  const auto on = [&](const Segment& bone) {
    return lerp(bone.from, bone.to, closestFraction({flat(bone.from), flat(bone.to)}, point));
  };
  return std::ranges::min({on(bones[0]), on(bones[1])}, {}, [&](Vec3 place) { return distance(flat(place), point); });
}

class Flesh {
 public:
  Flesh(const Mesh& mesh, const Volume& volume, bool fine) : mesh_(mesh), volume_(volume), fine_(fine) {}

  /// The solid point of a line that is nearest to `point`.
  std::optional<Vec3> entered(Vec3 point, Vec3 along) const {
    for (int step = 0; step < 4 * std::ranges::max(volume_.grid.size); ++step) {
      for (const double sign : {1.0, -1.0}) {
        const Vec3 at = point + along * (sign * step * volume_.grid.cellSize / 2);
        if (volume_.solidAt(at)) return at;
      }
    }
    return std::nullopt;
  }

  /// The shortest way across the solid cells at a point, square to `axis`.
  double widthAt(Vec3 point, Vec3 axis) const {
    double width = Bounds::kFar;
    for (int turn = 0; turn < kDiameters; ++turn)
      width = std::min(width, runThrough(point, diameterAbout(axis, turn)).width());
    return width;
  }

  /// The least of `girth` and the widths along them, since armour and props add to it in places.
  double girthAlong(std::span<const Segment> bones, double girth) const {
    for (const auto& [from, to] : bones) {
      for (const double share : {0.25, 0.5, 0.75}) {
        const Vec3 at = lerp(from, to, share);
        if (from != to && volume_.solidAt(at)) girth = std::min(girth, widthAt(at, normalized(to - from)));
      }
    }
    return girth;
  }

  /// The volume says how far the limb goes, whatever faces lie inside it, and the triangles say just where it ends.
  std::optional<Chord> chordThrough(Vec3 point, Vec3 along) const {
    const Chord run = runThrough(point, along);
    const Chord limb = betweenWaists(run, point, along);
    std::vector<double> crossings = crossingsOf(mesh_, point, along);
    std::erase_if(crossings, [&](double t) { return t < limb.from || t > limb.to; });
    if (limb.from != run.from) crossings.insert(crossings.begin(), limb.from);
    if (limb.to != run.to) crossings.push_back(limb.to);
    if (crossings.empty() || crossings.front() == crossings.back()) return std::nullopt;
    const auto next = std::ranges::upper_bound(crossings, 0.0);
    if (fine_ && next != crossings.begin() && next != crossings.end()) return Chord{*(next - 1), *next};
    return Chord{crossings.front(), crossings.back()};
  }

  /// Nothing, unless the cross-section square to `axis` is round.
  std::optional<Vec3> middleAcross(Vec3 point, Vec3 axis) const {
    Chord widths{Bounds::kFar, 0};
    for (int turn = 0; turn < kRounds * kDiameters; ++turn) {
      if (turn % kDiameters == 0) widths = {Bounds::kFar, 0};
      const Vec3 across = diameterAbout(axis, turn);
      const std::optional<Chord> chord = chordThrough(point, across);
      if (!chord) return std::nullopt;
      point += across * chord->middle();
      widths = {std::min(widths.from, chord->width()), std::max(widths.to, chord->width())};
    }
    return widths.to <= kRoundLimb * widths.from ? std::optional(point) : std::nullopt;
  }

 private:
  /// With a cell to spare at each end.
  Chord runThrough(Vec3 point, Vec3 along) const {
    const double cell = volume_.grid.cellSize;
    return {-volume_.runFrom(point, -along) - cell, volume_.runFrom(point, along) + cell};
  }

  Chord betweenWaists(Chord run, Vec3 point, Vec3 along) const {
    const double step = volume_.grid.cellSize / 2;
    std::vector<double> widths(static_cast<std::size_t>(run.width() / step));
    for (std::size_t i = 0; i < widths.size(); ++i)
      widths[i] = widthAt(point + along * (run.from + static_cast<double>(i) * step), along);
    std::span<const double> left = widths;
    while (const std::optional<int> waist = waistIn(left)) {
      const double at = run.from + *waist * step;
      (at < 0 ? run.from : run.to) = at;
      left = at < 0 ? left.subspan(*waist) : left.first(*waist);
    }
    return run;
  }

  const Mesh& mesh_;
  const Volume& volume_;
  bool fine_;
};

}  // namespace

Vec3 centredInFlesh(const Mesh& mesh, const Volume& volume, const Skeleton& skeleton, int joint,
                    const Pointing& pointing) {
  const auto [point, sight, slack] = pointing;
  requireJoints(skeleton);
  requireJoint(skeleton, joint);
  if (!isFinite(point + sight) || sight == Vec3{} || !(slack >= 0))
    throw Error(ErrorCode::BadInput, "A joint needs a place and a line of sight that are numbers.");
  const int parent = skeleton.parents[joint];
  const Segment own = bonesOf(skeleton)[joint];
  const Vec3 before = parent == kNoJoint ? Vec3{} : own.from - skeleton.positions[parent];
  const Vec3 after = own.to - own.from;
  const bool fine = (after == Vec3{} ? length(before) : length(after)) < kFineBoneCells * volume.grid.cellSize;
  const Flesh flesh(mesh, volume, fine && std::ranges::count(skeleton.parents, joint) < 2);

  const Vec3 along = normalized(sight);
  const Vec3 axis = normalized(after == Vec3{} ? before : after);
  // A joint in the air has no limb to keep to, so any flesh will do.
  const bool inLimb = axis != Vec3{} && volume.solidAt(own.from);
  const std::array bones{Segment{own.from - before, own.from}, own};
  const double girth = inLimb ? flesh.girthAlong(bones, flesh.widthAt(own.from, axis)) : 0;
  const double dragged = length(cross(point - own.from, along));
  const Vec3 onBone = seenNearest(bones, point, along);
  const double deeper = dot(onBone - point, along);
  const bool overLimb = length(cross(onBone - point, along)) < girth / 2 && std::abs(deeper) <= kSteepestLimb * dragged;
  const Vec3 expected = overLimb ? point + along * deeper : point;
  const double reach = overLimb ? girth / 2 : (inLimb ? distance(own.from, point) + girth : Bounds::kFar);

  const std::optional<Vec3> inside = flesh.entered(expected, along);
  const std::optional<Chord> depth = inside ? flesh.chordThrough(*inside, along) : std::nullopt;
  if (!inside || !depth) return expected;
  const Vec3 halfway = *inside + along * depth->middle();
  if (distance(halfway, expected) > reach) return expected;
  if (axis == Vec3{}) return halfway;

  const Vec3 shift = flesh.middleAcross(halfway, axis).value_or(halfway) - halfway;
  const double aside = length(cross(shift, along));
  return halfway + shift * (aside > slack ? slack / aside : 1);
}

}  // namespace sinew
