#include "fit/posture.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "base/scalar.h"

namespace sinew {
namespace {

int axisOf(Vec3 direction) { return static_cast<int>(nearestAxis(direction)) / 2; }

double clampedToOne(double x) { return std::clamp(x, -1.0, 1.0); }

}  // namespace

Vec3 spreadOf(const Figure& figure) {
  const Vec3 core = coreOf(figure);
  Vec3 sum;
  double weight = 0;
  for (const SolidCell& cell : figure.cells) {
    const Vec3 offset = cell.centre - core;
    sum += Vec3{square(offset.x), square(offset.y), square(offset.z)} * cell.depth;
    weight += cell.depth;
  }
  return {std::sqrt(sum.x / weight), std::sqrt(sum.y / weight), std::sqrt(sum.z / weight)};
}

Posture::Posture(const Figure& figure)
    : figure_(figure),
      core_(coreOf(figure)),
      spread_(spreadOf(figure)),
      branches_(findBranches(figure, std::array{heartOf(figure)})) {
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 across = direction(static_cast<Axis>(2 * axis));
    symmetry_[axis] = symmetryOf(figure, core_, across);
    pairs_[axis] = pairBranches(figure, branches_, core_, across);
    for (int along = 0; along < 3; ++along) bulk_[axis][along].resize(figure.volume.grid.size[along]);
    const double halfWidth = 1.5 * figure.cells[heartOf(figure)].depth;
    for (const SolidCell& cell : figure.cells) {
      if (std::abs(cell.centre[axis] - core_[axis]) > halfWidth) continue;
      const CellCoordinates at = figure.volume.grid.coordinates(cell.index);
      for (int along = 0; along < 3; ++along) bulk_[axis][along][at[along]] += square(cell.depth);
    }
  }
}

Posture::Limbs Posture::limbsIn(Frame frame, const Bounds& box) const {
  const auto upright = [&](Vec3 point) { return frame.toUpright(point - core_); };
  const double cell = figure_.cellSize();
  const double height = box.size().y + cell;
  Limbs limbs;
  Bounds feet;
  double hips = Bounds::kFar;
  double shoulders = -Bounds::kFar;
  for (const BranchPair pair : pairs_[axisOf(frame.left())]) {
    // The first to be found took the stem that they share.
    const Branch& limb = branches_[std::max(pair[0], pair[1])];
    Polyline line = limb.free();
    for (Vec3& point : line) point = upright(point);
    const Vec3 tip = line.back();
    const double prominence = limb.prominence / figure_.size();
    const bool digit = limb.parent != Branch::kNone && limb.parent != std::min(pair[0], pair[1]) &&
                       std::abs(line.front().x) > 0.6 * std::abs(tip.x) && prominence < 0.12;
    if (digit) continue;
    limbs.reach += prominence;
    const Vec3 shin = pointAlong(line, 0.4);
    const double drop = (std::ranges::max(line, {}, &Vec3::y).y - tip.y) / std::max(lengthOf(line), cell);
    const double leg = smoothstep(0.3, 0.12, (tip.y - box.low.y) / height) * smoothstep(0.15, 0.4, drop) *
                       smoothstep(0.2, 0.6, (shin.y - tip.y) / std::max(distance(shin, tip), cell));
    if (leg > 0.8 && drop > 0.5) hips = std::min(hips, line.front().y);
    const Vec3 span = tip - line.front();
    const bool outward = std::abs(tip.x) > 1.3 * std::abs(line.front().x) &&
                         std::hypot(span.x, std::min(span.y, 0.0)) > std::abs(span.z);
    if (prominence > 0.12 && outward) shoulders = std::max(shoulders, line.front().y);
    if (prominence < 0.25 && tip.y > 0)
      limbs.earsAhead += prominence * clampedToOne(tip.z / (0.15 * figure_.size())) / 0.1;
    limbs.legs += leg;
    limbs.legsAhead += leg * line.front().z;
    const Vec3 ankle = pointAlong(line, 0.78);
    limbs.toesAhead += leg * clampedToOne(1.5 * (tip.z - ankle.z) / std::max(distance(tip, ankle), cell));
    if (leg < 0.1) continue;
    feet.include(tip);
    feet.include(line.front());
  }
  if (limbs.legs < 0.5 && box.size().y > 1.3 * box.size().z && standsOnTwoStumps(frame, box)) {
    limbs.legs = limbs.balance = 1;
    limbs.biped = shoulders > box.low.y + 0.3 * height;
    return limbs;
  }
  limbs.biped = shoulders > hips + 0.1 * height;
  if (feet.empty()) return limbs;
  const Vec3 weight = upright(figure_.centroid);
  const double overhang = std::max({0.0, feet.low.z - weight.z, weight.z - feet.high.z});
  limbs.balance = smoothstep(0.9, 0.2, overhang / std::max(weight.y - box.low.y, cell));
  limbs.toesAhead /= std::max(limbs.legs, 1.0);
  limbs.legsAhead = clampedToOne((limbs.legsAhead / limbs.legs - weight.z) / (0.1 * figure_.size()));
  return limbs;
}

bool Posture::standsOnTwoStumps(Frame frame, const Bounds& box) const {
  Bounds soles;
  double all = 0;
  double between = 0;
  for (const SolidCell& cell : figure_.cells) {
    const Vec3 at = frame.toUpright(cell.centre - core_);
    if (at.y > box.low.y + 0.06 * box.size().y) continue;
    soles.include(at);
    all += square(cell.depth);
    if (std::abs(at.x) < 0.6 * figure_.cellSize()) between += square(cell.depth);
  }
  return soles.low.x < 0 && soles.high.x > 0 && between / all < 0.4 * figure_.cellSize() / soles.size().x;
}

double Posture::bulkAhead(Frame frame) const {
  const std::vector<double>& bulk = bulk_[axisOf(frame.left())][axisOf(direction(frame.forward))];
  const auto occupied = [](double cells) { return cells > 0; };
  const auto first = std::ranges::find_if(bulk, occupied);
  const auto last = std::ranges::find_if(std::views::reverse(bulk), occupied).base();
  if (first >= last) return 0;
  const auto fifth = (last - first + 4) / 5;
  const double low = std::accumulate(first, first + fifth, 0.0);
  const double high = std::accumulate(last - fifth, last, 0.0);
  return clampedToOne(2 * (high - low) / (high + low)) * dot(direction(frame.forward), Vec3{1, 1, 1});
}

double Posture::evidenceFor(Frame frame) const {
  Bounds box;
  box.include(frame.toUpright(figure_.bounds.low - core_));
  box.include(frame.toUpright(figure_.bounds.high - core_));
  const double tall = std::abs(dot(spread_, direction(frame.up)));
  const double deep = std::abs(dot(spread_, direction(frame.forward)));
  const double wide = std::abs(dot(spread_, frame.left()));
  const Limbs limbs = limbsIn(frame, box);

  // A thin body is nearly its own mirror image from front to back too, but only left and right limbs come in pairs.
  const double mirror = 2 * symmetry_[axisOf(frame.left())] + std::min(limbs.reach, 0.5);
  const double standing =
      limbs.balance * (std::min(limbs.legs, 1.0) + 0.4 * std::clamp(limbs.legs - 1, 0.0, 1.5) +
                       (limbs.biped && limbs.reach < 1.8 && tall > 1.3 * deep && tall > 0.7 * wide ? 0.9 : 0));
  // What has fins but no legs lies level, and so for certain does a snake or a glider.
  const bool snake = deep > 8 * std::max(tall, wide);
  const bool glider =
      std::min(wide / 1.3, deep) > 2 * tall && wide > 0.8 * deep && limbs.reach > 0.3 && wide > 4 * tall;
  const double finned = limbs.reach > 0.05 && deep > tall ? 0.45 : 0;
  const double level = snake || glider ? 1 : finned * (1 - std::min(standing, 1.0));

  // Stilts and hooves lean a little either way, and only a clear foot counts.
  double front = std::pow(limbs.toesAhead, 3) * limbs.balance;
  // A spider's bulk is behind its legs, unlike any other animal's.
  if (limbs.legs > 1.5 && limbs.reach > 1.5 && deep > tall)
    front = limbs.legsAhead;
  else if (deep > tall)
    front = clampedToOne(bulkAhead(frame) + 0.6 * front + 0.5 * clampedToOne(limbs.earsAhead));
  return mirror + standing + level + 0.3 * front;
}

}  // namespace sinew
