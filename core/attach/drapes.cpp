#include "attach/drapes.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/scalar.h"

namespace sinew {
namespace {

// In lengths of the thigh.
constexpr double kWaist = 0.25;
constexpr double kCrotch = 0.35;
constexpr double kSkirtStart = 0.15;
constexpr double kShortestSkirt = 0.35;
constexpr double kSkirtBone = 0.41;
/// Of the cloth below the crotch.
constexpr double kMostBetweenLegs = 0.1;
// Of the figure's size.
constexpr double kShortestCape = 0.15;
constexpr double kCapeBone = 0.13;
constexpr double kCapeLane = 0.09;
/// Of its length.
constexpr double kThickestCape = 0.2;

using Beads = std::vector<Bead>;

Bounds boundsOfBeads(std::span<const Bead> beads) {
  Bounds box;
  for (const Bead& bead : beads) box.include(bead.place);
  return box;
}

/// Those beneath a height, each as far along as it is below that.
Beads hangingFrom(std::span<const Bead> cloth, double top) {
  Beads beads;
  for (const auto& [place, area, along] : cloth) {
    if (place.y <= top) beads.push_back({place, area, top - place.y});
  }
  return beads;
}

/// From -pi to pi, about the upright, from one level direction to another.
double bearingOf(Vec3 way, Vec3 from) { return std::atan2(cross(from, way).y, from.x * way.x + from.z * way.z); }

Vec3 legAtHeight(const Wearer& wearer, const Limb& leg, double height) {
  const bool thigh = height > wearer.at[leg.lower].y;
  const Vec3 top = wearer.at[thigh ? leg.upper : leg.lower];
  const Vec3 bottom = wearer.at[thigh ? leg.lower : leg.end];
  const Vec3 on = lerp(top, bottom, top.y > bottom.y ? std::clamp((top.y - height) / (top.y - bottom.y), 0.0, 1.0) : 0);
  return {on.x, height, on.z};
}

bool partsBetweenLegs(const Wearer& wearer, std::span<const Bead> beads, double crotch) {
  double all = 0;
  double between = 0;
  for (const auto& [place, area, along] : beads) {
    if (place.y > crotch) continue;
    const Segment gap{legAtHeight(wearer, wearer.roles.legs[Left], place.y),
                      legAtHeight(wearer, wearer.roles.legs[Right], place.y)};
    const double across = closestFraction(gap, place);
    all += area;
    between += across > 0 && across < 1 && distance(gap, place) < 0.025 * wearer.size ? area : 0;
  }
  return between > kMostBetweenLegs * all;
}

double thighOf(const Wearer& wearer) {
  return (lengthOf(wearer.skeleton, wearer.roles.legs[Left]) + lengthOf(wearer.skeleton, wearer.roles.legs[Right])) / 4;
}

/// For each piece, whether it crosses the midline both in front of the legs and behind them, low down, and not between.
std::vector<bool> encirclingPieces(const Wearer& wearer, const Pieces& pieces, Vec3 hips, double low) {
  std::vector<std::array<bool, 3>> frontBackAndBetween(pieces.count);
  for (const Triangle& triangle : wearer.mesh.triangles) {
    Bounds cut;
    for (int corner = 0; corner < 3; ++corner) {
      const Vec3 a = wearer.mesh.positions[triangle[corner]];
      const Vec3 b = wearer.mesh.positions[triangle[(corner + 1) % 3]];
      if ((a.x < hips.x) != (b.x < hips.x)) cut.include(lerp(a, b, (hips.x - a.x) / (b.x - a.x)));
    }
    if (cut.empty() || cut.low.y > low) continue;
    frontBackAndBetween[pieces.pieceOf[triangle[0]]][cut.low.z > hips.z ? 0 : (cut.high.z < hips.z ? 1 : 2)] = true;
  }
  std::vector<bool> encircling;
  encircling.reserve(pieces.count);
  for (const auto& crossings : frontBackAndBetween) encircling.push_back(crossings == std::array{true, true, false});
  return encircling;
}

/// The median of how deep it is from front to back, over the places that it covers as seen from behind.
double thicknessOf(std::span<const Bead> beads, double spacing) {
  std::map<std::array<int, 3>, Bounds> columns;
  for (const Bead& bead : beads) columns[cubeOf({bead.place.x, bead.place.y, 0}, {}, spacing)].include(bead.place);
  std::vector<double> depths;
  depths.reserve(columns.size());
  for (const auto& [column, box] : columns) depths.push_back(box.size().z);
  std::ranges::sort(depths);
  return depths[depths.size() / 2];
}

/// Each lane has its share of the cloth's width at every height, so they fan out with it.
std::vector<Beads> fannedLanes(std::span<const Bead> beads, Vec3 axis, int count, double levelHeight) {
  std::map<int, std::pair<double, double>> spans;
  const auto levelOf = [&](const Bead& bead) { return static_cast<int>(bead.along / levelHeight); };
  for (const Bead& bead : beads) {
    const double bearing = bearingOf(bead.place - axis, -kUnitZ);
    auto& [least, most] = spans.try_emplace(levelOf(bead), bearing, bearing).first->second;
    least = std::min(least, bearing);
    most = std::max(most, bearing);
  }
  std::vector<Beads> lanes(count);
  for (const Bead& bead : beads) {
    const auto [least, most] = spans[levelOf(bead)];
    const double across = most > least ? (bearingOf(bead.place - axis, -kUnitZ) - least) / (most - least) : 0.5;
    lanes[std::min(static_cast<int>(across * count), count - 1)].push_back(bead);
  }
  return lanes;
}

}  // namespace

std::vector<Beads> lanesAround(std::span<const Bead> beads, Vec3 axis, double step) {
  Vec3 middle;
  for (const Bead& bead : beads) middle += (bead.place - axis) * bead.area;
  double least = 0;
  double most = 0;
  for (const Bead& bead : beads) {
    least = std::min(least, bearingOf(bead.place - axis, middle));
    most = std::max(most, bearingOf(bead.place - axis, middle));
  }
  const int count = std::max(1, static_cast<int>(std::lround((most - least) / step)));
  std::vector<Beads> lanes(count);
  for (const Bead& bead : beads) {
    const double across = count == 1 ? 0 : (bearingOf(bead.place - axis, middle) - least) / (most - least);
    lanes[std::min(static_cast<int>(across * count), count - 1)].push_back(bead);
  }
  return lanes;
}

std::vector<bool> skirtsByShape(const Wearer& wearer, const Pieces& pieces) {
  const Vec3 hips = between(wearer.skeleton, wearer.roles.legs);
  const double thigh = thighOf(wearer);
  const std::vector<bool> encircling =
      encirclingPieces(wearer, pieces, hips, hips.y - (kSkirtStart + kShortestSkirt) * thigh);
  std::vector<bool> skirts(pieces.pieceOf.size());
  for (std::uint32_t piece = 0; piece < pieces.count; ++piece) {
    std::vector<std::uint32_t> lower;
    for (std::uint32_t v = 0; encircling[piece] && v < skirts.size(); ++v) {
      if (pieces.pieceOf[v] == piece && wearer.mesh.positions[v].y < hips.y + kWaist * thigh) lower.push_back(v);
    }
    if (lower.empty() || wearer.surface.loose[lower.front()]) continue;
    const Cloud cloud(wearer.mesh, lower, hips, 0.02 * wearer.size);
    Beads beads;
    for (std::size_t sample = 0; sample < cloud.size(); ++sample)
      beads.push_back({cloud.place(sample), cloud.area(sample)});
    if (partsBetweenLegs(wearer, beads, hips.y - kCrotch * thigh)) continue;
    for (const std::uint32_t v : lower) skirts[v] = true;
  }
  return skirts;
}

void hangSkirt(const Wearer& wearer, std::span<const Bead> cloth, Attachment& skirt) {
  const std::array<Limb, 2>& legs = wearer.roles.legs;
  const Vec3 hips = between(wearer.skeleton, legs);
  const double thigh = thighOf(wearer);
  const Beads beads = hangingFrom(cloth, std::min(hips.y - kSkirtStart * thigh, boundsOfBeads(cloth).high.y));
  if (beads.empty() || (!skirt.declared && partsBetweenLegs(wearer, beads, hips.y - kCrotch * thigh))) return;

  // None is on the midline, where it would belong to neither leg.
  const int count = boundsOfBeads(beads).size().y > thigh ? 12 : 8;
  std::vector<Beads> lanes(count);
  for (const Bead& bead : beads) {
    const double round = bearingOf(bead.place - hips, -kUnitZ) / (2 * kPi) + 0.5;
    lanes[std::min(static_cast<int>(round * count), count - 1)].push_back(bead);
  }
  for (const Beads& lane : lanes) {
    if (lane.empty() || boundsOfBeads(lane).size().y < kShortestSkirt * thigh) continue;
    Polyline line = threadThrough(lane, kSkirtBone * thigh, 2, 4);
    if (line.empty()) continue;
    const int parent = legs[line.front().x > hips.x ? Left : Right].upper;
    skirt.strands.push_back({std::move(line), parent});
  }
  skirt.ring = std::ssize(skirt.strands) == count;
}

void hangCape(const Wearer& wearer, std::span<const Bead> cloth, Attachment& cape) {
  const Bounds whole = boundsOfBeads(cloth);
  const Vec3 shoulders = between(wearer.skeleton, wearer.roles.arms);
  const Beads beads = hangingFrom(cloth, std::min(shoulders.y, whole.high.y - 0.05 * whole.size().y));
  if (beads.empty()) return;
  const Vec3 size = boundsOfBeads(beads).size();
  const bool thin = thicknessOf(beads, 0.03 * wearer.size) < kThickestCape * size.y;
  if (!cape.declared && (size.y < kShortestCape * wearer.size || !thin)) return;

  const int count = static_cast<int>(std::clamp(std::round(size.x / (kCapeLane * wearer.size)), 1.0, 5.0));
  for (const Beads& lane : fannedLanes(beads, shoulders + kUnitZ * (size.x / 2), count, 0.04 * wearer.size)) {
    Polyline line = threadThrough(lane, kCapeBone * wearer.size, 3, 5);
    if (!line.empty())
      cape.strands.push_back({std::move(line), cape.carrier == kNoJoint ? wearer.roles.chest() : cape.carrier});
  }
}

}  // namespace sinew
