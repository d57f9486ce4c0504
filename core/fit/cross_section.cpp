#include "fit/cross_section.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace sinew {
namespace {

/// Over the shortest chord's length. No limb is much flatter.
constexpr double kLongestChord = 1.8;

/// Half a turn about `axis`, in four steps.
std::array<Vec3, 4> waysAcross(Vec3 axis) {
  const Vec3 along = length(axis) > 0 ? normalized(axis) : kUnitY;
  const Vec3 first = normalized(cross(along, std::abs(along.z) < 0.8 ? kUnitZ : kUnitY));
  const Vec3 second = cross(along, first);
  return {first, normalized(first + second), second, normalized(second - first)};
}

}  // namespace

std::vector<Chord> chordsAcross(const Volume& flesh, Vec3 point, Vec3 axis) {
  std::vector<Chord> chords;
  for (const Vec3 way : waysAcross(axis)) {
    const double ahead = flesh.runFrom(point, way);
    const double behind = flesh.runFrom(point, -way);
    chords.push_back({way, ahead + behind, (ahead - behind) / 2});
  }
  const double shortest = std::ranges::min(chords, {}, &Chord::length).length;
  std::erase_if(chords,
                [&](const Chord& chord) { return chord.length > kLongestChord * shortest + flesh.grid.cellSize; });
  return chords;
}

std::optional<Vec3> nearestFleshAcross(const Volume& flesh, Vec3 point, Vec3 axis, double reach) {
  constexpr int kMostSteps = 24;
  const std::array<Vec3, 4> ways = waysAcross(axis);
  for (int step = 1; step <= kMostSteps && step * flesh.grid.cellSize <= reach; ++step) {
    for (const Vec3 way : ways) {
      for (const int sign : {1, -1}) {
        if (const Vec3 at = point + way * (sign * step * flesh.grid.cellSize); flesh.solidAt(at)) return at;
      }
    }
  }
  return std::nullopt;
}

}  // namespace sinew
