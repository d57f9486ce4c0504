// A finger is a part of the hand that stays apart from the rest for long, as the hand is swept from its tips to the
// wrist: a persistent maximum of the distance from the wrist.
#include "fit/fingers.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "base/disjoint_sets.h"
#include "base/polyline.h"
#include "base/scalar.h"
#include "voxel/distance_field.h"
#include "voxel/fill.h"

namespace sinew {
namespace {

constexpr int kResolution = 60;
constexpr std::size_t kFewestFingers = 3;
constexpr std::size_t kMostFingers = 5;
/// Of the hand's length.
constexpr double kShortestFinger = 0.12;
/// How much of a finger lies inside the palm, against the part that stands free.
constexpr double kKnuckleInset = 0.25;

/// The triangles near the hand that reach past the wrist, drawn in to its plane.
Mesh handOf(const Mesh& body, Vec3 wrist, Vec3 fingertip) {
  const Vec3 along = normalized(fingertip - wrist);
  const double reach = distance(wrist, fingertip);
  const auto past = [&](std::uint32_t v) { return dot(body.positions[v] - wrist, along); };
  const auto near = [&](std::uint32_t v) {
    return past(v) > 0 && distance(Segment{wrist, fingertip}, body.positions[v]) < 0.7 * reach;
  };
  const auto far = [&](std::uint32_t v) {
    return distance(Segment{wrist, fingertip}, body.positions[v] - along * std::min(past(v), 0.0)) > 0.85 * reach;
  };
  std::vector<Triangle> nearby;
  std::ranges::copy_if(body.triangles, std::back_inserter(nearby),
                       [&](const Triangle& t) { return std::ranges::any_of(t, near); });
  // A hand is cut off only at the wrist. What runs on in another direction is a thigh beside it, or a prop.
  DisjointSets patches(body.positions.size());
  for (const Triangle& triangle : nearby) {
    for (const std::uint32_t v : triangle) patches.join(v, triangle[0]);
  }
  std::set<std::uint32_t> foreign;
  for (const Triangle& triangle : nearby) {
    const auto leaves = [&](std::uint32_t v) { return far(v) || (!near(v) && past(v) > 0.6 * reach); };
    if (std::ranges::any_of(triangle, leaves)) foreign.insert(patches.find(triangle[0]));
  }
  Mesh hand;
  for (const Triangle& triangle : nearby) {
    if (foreign.contains(patches.find(triangle[0]))) continue;
    const auto first = static_cast<std::uint32_t>(hand.positions.size());
    for (const std::uint32_t v : triangle) hand.positions.push_back(body.positions[v] - along * std::min(past(v), 0.0));
    hand.triangles.push_back({first, first + 1, first + 2});
  }
  return hand;
}

/// The middle of each cell's worth of distance from a finger's tip, down to where it joins the hand.
struct Sweep {
  std::uint32_t top = 0;
  std::vector<std::pair<Vec3, int>> rings;
  bool joined = false;  ///< It has met another long part, and is now the palm.

  void add(std::uint32_t cost, Vec3 centre) {
    rings.resize(std::max<std::size_t>(rings.size(), (top - cost) / (2 * kCostPerCell) + 1));
    rings.back().first += centre;
    ++rings.back().second;
  }

  Polyline line() const {
    Polyline points;
    for (const auto& [sum, count] : rings) {
      if (count > 0) points.push_back(sum / count);
    }
    return points;
  }
};

/// Centre lines from tip to web. Only cells of at least `least` are swept: `Interior` parts fingers that touch.
std::vector<Polyline> sweepFingers(const Volume& volume, const DistanceField& fromWrist, Cell least,
                                   std::uint32_t shortest) {
  std::vector<std::pair<std::uint32_t, CellIndex>> order;
  for (CellIndex cell = 0; cell < volume.grid.cellCount(); ++cell) {
    if (volume.cells[cell] >= least && fromWrist[cell] != kUnreached) order.emplace_back(fromWrist[cell], cell);
  }
  std::ranges::sort(order, std::greater{});
  // Sets are known by their lowest members, which are their tips.
  DisjointSets parts(order.size());
  std::vector<std::uint32_t> ranks(volume.cells.size(), UINT32_MAX);
  std::map<std::uint32_t, Sweep> sweeps;
  std::vector<Polyline> fingers;
  const auto finish = [&](std::uint32_t part) {
    if (!std::exchange(sweeps[part].joined, true)) fingers.push_back(sweeps[part].line());
  };
  const Grid& grid = volume.grid;
  for (std::uint32_t rank = 0; rank < order.size(); ++rank) {
    const auto [cost, cell] = order[rank];
    ranks[cell] = rank;
    for (const CellIndex step : {1, -1, grid.stride(1), -grid.stride(1), grid.stride(2), -grid.stride(2)}) {
      const std::uint32_t other = ranks[cell + step];
      if (other == UINT32_MAX) continue;
      const auto [elder, younger] = std::minmax({parts.find(other), parts.find(rank)});
      if (elder == younger) continue;
      if (order[younger].first - cost >= shortest) {
        finish(elder);
        finish(younger);
      }
      parts.join(elder, younger);
    }
    const std::uint32_t tip = parts.find(rank);
    Sweep& sweep = sweeps.try_emplace(tip, order[tip].first).first->second;
    if (!sweep.joined) sweep.add(cost, volume.grid.centre(cell));
  }
  std::erase_if(fingers, [](const Polyline& line) { return line.size() < 3; });
  return fingers;
}

FingerLandmarks jointsOf(Polyline tipToWeb, Vec3 wrist, bool thumb) {
  std::ranges::reverse(tipToWeb);
  const Vec3 web = tipToWeb.front();
  const Vec3 backward = normalized(normalized(web - pointAlong(tipToWeb, 0.5)) + normalized(wrist - web));
  // A thumb's first bone is all inside the palm.
  const Vec3 knuckle = thumb
                           ? lerp(web, wrist, 0.45)
                           : web + backward * std::min(kKnuckleInset * lengthOf(tipToWeb), 0.4 * distance(web, wrist));
  if (thumb) return {knuckle, web, pointAlong(tipToWeb, 0.5)};
  tipToWeb.insert(tipToWeb.begin(), knuckle);
  return {knuckle, pointAlong(tipToWeb, 0.45), pointAlong(tipToWeb, 0.74)};
}

}  // namespace

std::vector<FingerLandmarks> findFingers(const Mesh& body, Frame frame, Vec3 wrist, Vec3 fingertip) {
  Mesh hand = handOf(body, frame.fromUpright(wrist), frame.fromUpright(fingertip));
  hand.positions = toUpright(hand.positions, frame);
  if (hand.triangles.empty() || boundsOf(hand.positions).longestSide() < distance(wrist, fingertip) / 2) return {};
  Volume volume = voxelise(hand, kResolution, 1);
  fillThroughHoles(hand, volume);
  const Vec3 along = normalized(fingertip - wrist);
  const double handLength = distance(wrist, fingertip);
  std::vector<CellIndex> cuff;
  for (CellIndex cell = 0; cell < volume.grid.cellCount(); ++cell) {
    if (!volume.solid(cell)) continue;
    const Vec3 offset = volume.grid.centre(cell) - wrist;
    if (dot(offset, along) < 2 * volume.grid.cellSize && length(offset) < 0.3 * handLength) cuff.push_back(cell);
  }
  const DistanceField fromWrist = distancesFrom(volume, cuff);
  const auto shortest = static_cast<std::uint32_t>(kShortestFinger * handLength / volume.grid.cellSize * kCostPerCell);

  std::vector<Polyline> fingers;
  for (const Cell least : {Cell::Surface, Cell::Interior}) {
    std::vector<Polyline> found = sweepFingers(volume, fromWrist, least, shortest);
    // Whatever ends near the wrist is a cuff, and whatever ends far beyond the hand is a prop or a thigh.
    std::erase_if(found, [&](const Polyline& line) {
      return distance(line.front(), wrist) < 0.4 * handLength || distance(line.front(), wrist) > 1.15 * handLength;
    });
    if (found.size() > fingers.size() && found.size() <= kMostFingers) fingers = std::move(found);
  }
  if (fingers.size() < kFewestFingers) return {};

  const Vec3 thumb = std::ranges::min(fingers, {}, [&](const Polyline& line) {
                       return dot(line.back() + line.front() - wrist, along);
                     }).back();
  Vec3 others;
  for (const Polyline& line : fingers) others += line.back() - thumb;
  const Vec3 across = others - along * dot(others, along);
  std::ranges::sort(fingers, {}, [&](const Polyline& line) {
    return line.back() == thumb ? -Bounds::kFar : dot(line.back(), across);
  });
  std::vector<FingerLandmarks> landmarks;
  landmarks.reserve(fingers.size());
  for (const Polyline& line : fingers) landmarks.push_back(jointsOf(line, wrist, landmarks.empty()));
  return landmarks;
}

}  // namespace sinew
