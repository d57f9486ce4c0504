#include "fit/stance.h"

#include <algorithm>
#include <cmath>

#include "fit/heading.h"
#include "fit/subject.h"

namespace sinew {
namespace {

/// Programs that are Z-up face their characters along -Y; Y-up ones, along +Z.
Axis usualForward(Axis up, Frame convention) {
  if (perpendicular(up, convention.forward)) return convention.forward;
  return nearestAxis(direction(convention.up) * -dot(direction(up), direction(convention.forward)));
}

/// How likely an up axis is before the shape is looked at. Almost every program has +Y or +Z up.
double priorOf(Axis up, Frame declared) {
  constexpr double kZUp = 0.4;
  constexpr double kOddUp = 0.01;
  if (up == declared.up) return 1;
  return up == Axis::PlusY || up == Axis::PlusZ ? kZUp : kOddUp;
}

/// The likeliest frame for each up axis that the user's overrides allow, and the likeliest of all first.
std::vector<Frame> allowedFrames(const StanceOverrides& overrides, Frame declared) {
  std::vector<Frame> frames;
  for (int axis = 0; axis < kAxisCount; ++axis) {
    const auto up = static_cast<Axis>(axis);
    const Frame frame{up, overrides.forward.value_or(usualForward(up, declared)),
                      up == declared.up && !overrides.forward ? declared.yaw : 0};
    if (overrides.up.value_or(up) == up && perpendicular(up, frame.forward)) frames.push_back(frame);
  }
  if (frames.empty()) validate(Frame{Axis::PlusY, Axis::PlusY});
  std::ranges::stable_sort(frames, std::greater{}, [&](Frame frame) { return priorOf(frame.up, declared); });
  return frames;
}

/// A body's two sides are never above one another, so an axis across its only mirror plane is not up.
std::vector<Frame> withoutSidelong(std::vector<Frame> frames, const Subject& subject) {
  constexpr double kMirrored = 0.05;
  constexpr double kUnlike = 0.15;
  constexpr std::array<Frame, 3> kLeftAlong{{{}, {Axis::PlusZ, Axis::PlusX}, {Axis::PlusX, Axis::PlusY}}};
  std::vector<Frame> mirrors;
  for (const Frame frame : kLeftAlong) {
    const double asymmetry = occupancyOf(subject.standing(frame)).asymmetry();
    if (asymmetry < kUnlike) mirrors.push_back(frame);
    if (asymmetry < kUnlike && (asymmetry > kMirrored || mirrors.size() > 1)) return frames;
  }
  const auto sidelong = [&](Frame frame) {
    return !mirrors.empty() && dot(direction(frame.up), mirrors[0].left()) != 0;
  };
  if (!std::ranges::all_of(frames, sidelong)) std::erase_if(frames, sidelong);
  return frames;
}

/// One look says which axes might be up. Unless it is sure of the first, the figure is stood each of those ways and
/// looked at again, since the model knows an upright figure best.
Frame findUp(const Subject& subject, Recogniser& recogniser, const std::vector<Frame>& frames, Frame declared,
             int threads) {
  constexpr double kSureUp = 0.9;
  constexpr double kWorthALook = 0.01;
  constexpr double kLeastChance = 1e-3;
  const auto chancesIn = [&](Frame frame) {
    return Recognition(recogniser, occupancyOf(subject.standing(frame)), threads).upChances();
  };
  const auto chanceOf = [](Axis up, const std::vector<double>& chances, Frame seenIn) {
    return chances[std::to_underlying(nearestAxis(seenIn.toUpright(direction(up))))] + kLeastChance;
  };
  if (frames.size() == 1) return frames.front();
  const std::vector<double> first = chancesIn(frames.front());
  if (chanceOf(frames.front().up, first, frames.front()) > kSureUp) return frames.front();

  std::vector<double> merits(frames.size(), 1);
  int looks = 0;
  for (const Frame frame : frames) {
    const bool usual = priorOf(frame.up, declared) > 0.1;
    if (!usual && chanceOf(frame.up, first, frames.front()) < 10 * kWorthALook) continue;
    const std::vector<double> chances = chancesIn(frame);
    for (std::size_t i = 0; i < frames.size(); ++i) merits[i] *= chanceOf(frames[i].up, chances, frame);
    ++looks;
  }
  // The geometric mean of the looks, times the prior, to the power of their number.
  for (std::size_t i = 0; i < frames.size(); ++i) {
    for (int look = 0; look < looks; ++look) merits[i] *= priorOf(frames[i].up, declared);
  }
  return frames[std::ranges::max_element(merits) - merits.begin()];
}

/// Characters are rarely over 40 m or, when modelled in centimetres, over 4 m.
double guessMetresPerUnit(double height) {
  if (height >= 400) return 0.001;
  return height >= 40 ? 0.01 : 1;
}

Stance stanceOf(std::span<const Vec3> points, Frame frame, const StanceOverrides& overrides) {
  Bounds box;
  for (const Vec3 point : points) box.include(frame.toUpright(point));
  // A snake or a gliding bird is hardly tall at all.
  const double height = points.empty() ? 0 : std::max(box.size().y, box.longestSide() / 3);
  return {frame, overrides.metresPerUnit.value_or(guessMetresPerUnit(height)), footingOf(box)};
}

}  // namespace

Stance findStance(const Body& body, const PreparedMesh& mesh, Recogniser& recogniser, const StanceOverrides& overrides,
                  const Context& context) {
  const Frame declared = body.anatomy.upright;
  validate(declared);
  validate(body.mesh);
  validate(body.skeleton);
  const std::vector<Frame> frames = allowedFrames(overrides, declared);
  Frame frame = frames.front();
  if (body.skeleton.size() > 0 || body.mesh.triangles.empty()) {
    const std::vector<Vec3>& points = body.mesh.positions.empty() ? body.skeleton.positions : body.mesh.positions;
    return stanceOf(points, frame, overrides);
  }

  const Subject subject = subjectOf(mesh, overrides.figure);
  if (!occupancyOf(subject.standing(frame)).isShapeless()) {
    frame = findUp(subject, recogniser, withoutSidelong(frames, subject), declared, context.threads);
    if (!overrides.forward) frame = findHeading(subject, recogniser, frame, context.threads);
  }
  // The proxy's nodes lie a little inside the surface.
  std::vector<bool> kept(subject.pieces.count);
  for (const std::uint32_t piece : subject.pieces.pieceOf) kept[piece] = true;
  std::vector<Vec3> points;
  for (std::size_t v = 0; v < body.mesh.positions.size(); ++v) {
    if (kept[mesh.pieces().pieceOf[mesh.welded().weldedIndex[v]]]) points.push_back(body.mesh.positions[v]);
  }
  return stanceOf(points, frame, overrides);
}

}  // namespace sinew
