#include "edit/centring.h"

#include <algorithm>
#include <cmath>
#include <optional>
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

  /// The volume says how far the flesh goes, whatever faces lie inside it, and the triangles say just where it ends.
  std::optional<Chord> chordThrough(Vec3 point, Vec3 along) const {
    const double cell = volume_.grid.cellSize;
    const Chord run{-volume_.runFrom(point, -along) - cell, volume_.runFrom(point, along) + cell};
    std::vector<double> crossings = crossingsOf(mesh_, point, along);
    std::erase_if(crossings, [&](double t) { return t < run.from || t > run.to; });
    if (crossings.empty() || crossings.front() == crossings.back()) return std::nullopt;
    const auto next = std::ranges::upper_bound(crossings, 0.0);
    if (fine_ && next != crossings.begin() && next != crossings.end()) return Chord{*(next - 1), *next};
    return Chord{crossings.front(), crossings.back()};
  }

  /// Nothing, unless the cross-section square to `axis` is round.
  std::optional<Vec3> middleAcross(Vec3 point, Vec3 axis) const {
    const Vec3 first = rotationBetween(kUnitY, axis) * kUnitX;
    Chord widths{Bounds::kFar, 0};
    for (int turn = 0; turn < kRounds * kDiameters; ++turn) {
      if (turn % kDiameters == 0) widths = {Bounds::kFar, 0};
      const Vec3 across = axisAngle(axis, kPi * turn / kDiameters) * first;
      const std::optional<Chord> chord = chordThrough(point, across);
      if (!chord) return std::nullopt;
      point += across * chord->middle();
      widths = {std::min(widths.from, chord->width()), std::max(widths.to, chord->width())};
    }
    return widths.to <= kRoundLimb * widths.from ? std::optional(point) : std::nullopt;
  }

 private:
  const Mesh& mesh_;
  const Volume& volume_;
  bool fine_;
};

}  // namespace

Vec3 centredInFlesh(const Mesh& mesh, const Volume& volume, const Skeleton& skeleton, int joint, Vec3 point,
                    Vec3 sight) {
  requireJoints(skeleton);
  requireJoint(skeleton, joint);
  if (!isFinite(point + sight) || sight == Vec3{})
    throw Error(ErrorCode::BadInput, "A joint needs a place and a line of sight that are numbers.");
  const int parent = skeleton.parents[joint];
  const Segment own = bonesOf(skeleton)[joint];
  const Vec3 before = parent == kNoJoint ? Vec3{} : own.from - skeleton.positions[parent];
  const Vec3 after = own.to - own.from;
  const bool fine = (after == Vec3{} ? length(before) : length(after)) < kFineBoneCells * volume.grid.cellSize;
  const Flesh flesh(mesh, volume, fine && std::ranges::count(skeleton.parents, joint) < 2);

  const Vec3 along = normalized(sight);
  const std::optional<Vec3> inside = flesh.entered(point, along);
  const std::optional<Chord> depth = inside ? flesh.chordThrough(*inside, along) : std::nullopt;
  if (!inside || !depth) return point;
  const Vec3 halfway = *inside + along * depth->middle();
  const Vec3 axis = normalized(after == Vec3{} ? before : after);
  return axis == Vec3{} ? halfway : flesh.middleAcross(halfway, axis).value_or(halfway);
}

}  // namespace sinew
