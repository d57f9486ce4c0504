#include "fit/stance.h"

#include <algorithm>
#include <cmath>

#include "fit/posture.h"

namespace sinew {
namespace {

constexpr double kSolidCells = 8'000;
constexpr int kFinestResolution = 96;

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

/// On the scale of Posture's evidence. Almost every program has +Y or +Z up.
double agreement(Frame frame, Frame expected) {
  const bool usualUp = frame.up == Axis::PlusY || frame.up == Axis::PlusZ;
  return (frame.up == expected.up ? 0.3 : 0) + (usualUp || frame.up == expected.up ? 1 : 0) +
         (frame.forward == usualForward(frame.up, expected) ? 0.2 : 0);
}

Frame findFrame(const Body& body, const PreparedMesh& mesh, const StanceOverrides& overrides, int threads) {
  if (overrides.up && overrides.forward) return {*overrides.up, *overrides.forward};
  const std::vector<Frame> frames = allowedFrames(overrides);
  if (body.skeleton.size() > 0 || body.mesh.triangles.empty()) {
    return std::ranges::max(frames, {}, [&](Frame frame) { return agreement(frame, body.anatomy.upright); });
  }

  const Mesh& surface = mesh.surface();
  const Figure figure = solidify(surface, resolutionFor(surface, kSolidCells, kFinestResolution), threads);
  const Posture posture(figure);
  std::vector<double> merits;
  merits.reserve(frames.size());
  for (const Frame frame : frames)
    merits.push_back(posture.evidenceFor(frame) + agreement(frame, body.anatomy.upright));
  return frames[std::ranges::max_element(merits) - merits.begin()];
}

/// Characters are rarely over 40 m or, when modelled in centimetres, over 4 m.
double guessMetresPerUnit(double height) {
  if (height >= 400) return 0.001;
  return height >= 40 ? 0.01 : 1;
}

}  // namespace

Stance findStance(const Body& body, const PreparedMesh& mesh, const StanceOverrides& overrides,
                  const Context& context) {
  validate(body.anatomy.upright);
  validate(body.mesh);
  validate(body.skeleton);
  const Frame frame = findFrame(body, mesh, overrides, context.threads);
  validate(frame);
  const std::vector<Vec3>& points = body.mesh.positions.empty() ? body.skeleton.positions : body.mesh.positions;
  const Bounds box = boundsOf(toUpright(points, frame));
  // A snake or a gliding bird is hardly tall at all.
  const double height = points.empty() ? 0 : std::max(box.size().y, box.longestSide() / 3);
  return {frame, overrides.metresPerUnit.value_or(guessMetresPerUnit(height))};
}

}  // namespace sinew
