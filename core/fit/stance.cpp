#include "fit/stance.h"

#include <algorithm>
#include <cmath>

#include "fit/figure.h"
#include "rig/humanoid.h"

namespace sinew {
namespace {

constexpr int kResolution = 64;
/// How much better another frame must explain the shape before the format's convention is dropped.
constexpr double kConventionBonus = 0.3;

/// The share of the figure that is still inside it when mirrored left to right.
double symmetry(const Figure& figure, Frame frame) {
  const Vec3 left = frame.left();
  const auto staysInside = [&](const SolidCell& cell) {
    return figure.volume.solidAt(cell.centre - left * (2 * dot(cell.centre - figure.centroid, left)));
  };
  return static_cast<double>(std::ranges::count_if(figure.cells, staysInside)) /
         static_cast<double>(figure.cells.size());
}

/// The figure's cells in upright space, about its centroid but with the floor at 0, in units of its height.
std::vector<Vec3> uprightCells(const Figure& figure, Frame frame) {
  std::vector<Vec3> cells;
  cells.reserve(figure.cells.size());
  for (const SolidCell& cell : figure.cells) cells.push_back(frame.toUpright(cell.centre - figure.centroid));
  const Bounds bounds = boundsOf(cells);
  for (Vec3& cell : cells) cell = (cell - kUnitY * bounds.low.y) / (bounds.size().y + figure.cellSize());
  return cells;
}

/// From -1 to 1: the lowest fifth is parted down the middle, as legs are, and the highest is not, as a head is not.
double legsBelowHead(const std::vector<Vec3>& cells) {
  const auto middleShare = [&](double low, double high) {
    double widest = 0;
    for (const Vec3 cell : cells) {
      if (cell.y >= low && cell.y <= high) widest = std::max(widest, std::abs(cell.x));
    }
    double all = 0;
    double middle = 0;
    for (const Vec3 cell : cells) {
      if (cell.y < low || cell.y > high) continue;
      ++all;
      if (std::abs(cell.x) <= std::min(0.15 * widest, 0.02)) ++middle;
    }
    return all == 0 ? 0 : std::min(1.0, middle / all / std::min(0.15, 0.02 / widest));
  };
  return middleShare(0.8, 1) - middleShare(0, 0.2);
}

/// How far the soles reach ahead of the shins above them, in heights. Legs that end without feet say nothing.
double toesAhead(const std::vector<Vec3>& cells) {
  Bounds soles;
  for (const Vec3 cell : cells) {
    if (cell.y < 0.035) soles.include(cell);
  }
  Bounds shins;
  for (const Vec3 cell : cells) {
    if (cell.y > 0.08 && cell.y < 0.13 && cell.x >= soles.low.x && cell.x <= soles.high.x) shins.include(cell);
  }
  const bool hasFeet = !shins.empty() && soles.size().z > 1.3 * shins.size().z;
  return hasFeet ? soles.centre().z - shins.centre().z : 0;
}

/// Programs that are Z-up face their characters along -Y; Y-up ones, along +Z.
Axis usualForward(Axis up, Frame convention) {
  if (perpendicular(up, convention.forward)) return convention.forward;
  return nearestAxis(direction(convention.up) * -dot(direction(up), direction(convention.forward)));
}

/// The frames that the user's overrides allow.
std::vector<Frame> allowedFrames(const StanceOverrides& overrides) {
  std::vector<Frame> frames;
  for (int code = 0; code < kAxisCount * kAxisCount; ++code) {
    const Frame frame{static_cast<Axis>(code / kAxisCount), static_cast<Axis>(code % kAxisCount)};
    const bool allowed =
        overrides.up.value_or(frame.up) == frame.up && overrides.forward.value_or(frame.forward) == frame.forward;
    if (allowed && perpendicular(frame.up, frame.forward)) frames.push_back(frame);
  }
  return frames;
}

double agreement(Frame frame, Frame expected) {
  return (frame.up == expected.up ? 1 : 0) + (frame.forward == usualForward(frame.up, expected) ? 0.2 : 0);
}

/// A spider's skeleton, seen from one side, can pass for a humanoid's; but its mesh is then as deep as it is tall.
Frame frameOfRig(const Body& body) {
  const std::optional<Humanoid> humanoid = findHumanoid(body.skeleton, body.frame);
  if (!humanoid) return body.frame;
  if (humanoid->frame.up == body.frame.up || body.mesh.positions.empty()) return humanoid->frame;
  const Vec3 size = boundsOf(toUpright(body.mesh.positions, humanoid->frame)).size();
  return size.y > 1.5 * size.z ? humanoid->frame : body.frame;
}

Frame findFrame(const Body& body, const StanceOverrides& overrides, int threads) {
  if (overrides.up && overrides.forward) return {*overrides.up, *overrides.forward};
  const std::vector<Frame> frames = allowedFrames(overrides);
  if (body.skeleton.size() > 0 || body.mesh.triangles.empty()) {
    const Frame expected = frameOfRig(body);
    return std::ranges::max(frames, {}, [&](Frame frame) { return agreement(frame, expected); });
  }

  requireSurface(body.mesh);
  const Figure figure = solidify(body.mesh, kResolution, threads);
  return std::ranges::max(frames, {}, [&](Frame frame) {
    const std::vector<Vec3> cells = uprightCells(figure, frame);
    const double mirrored = symmetry(figure, frame);
    // Toes under someone lying face down are parted too, and so are two swords.
    const bool couldStand = mirrored > 0.85 && boundsOf(cells).size().z < 1;
    return mirrored + (couldStand ? std::max(0.0, legsBelowHead(cells)) : 0) +
           std::clamp(5 * toesAhead(cells), -0.15, 0.15) + kConventionBonus * agreement(frame, body.frame);
  });
}

/// Characters are rarely over 40 m or, when modelled in centimetres, over 4 m.
double guessMetresPerUnit(double height) {
  if (height >= 400) return 0.001;
  return height >= 40 ? 0.01 : 1;
}

}  // namespace

Stance findStance(const Body& body, const StanceOverrides& overrides, const Context& context) {
  validate(body.frame);
  validate(body.mesh);
  validate(body.skeleton);
  const Frame frame = findFrame(body, overrides, context.threads);
  validate(frame);
  const std::vector<Vec3>& points = body.mesh.positions.empty() ? body.skeleton.positions : body.mesh.positions;
  const double height = points.empty() ? 0 : boundsOf(toUpright(points, frame)).size().y;
  return {frame, overrides.metresPerUnit.value_or(guessMetresPerUnit(height))};
}

}  // namespace sinew
