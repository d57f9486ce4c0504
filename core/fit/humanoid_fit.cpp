#include "fit/humanoid_fit.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "base/polyline.h"
#include "base/scalar.h"
#include "fit/fingers.h"
#include "fit/humanoid_tail.h"
#include "fit/landmarks.h"

namespace sinew {
namespace {

/// An arm that runs on down a sword explains a little more, but is not the likelier.
constexpr double kWorthOfSymmetry = 0.1;
constexpr double kCostOfAGuess = 0.2;
constexpr double kCostOfOddness = 0.5;
constexpr int kTailResolution = 48;
/// Between a limb's length and its opposite's. More means that something else was measured, such as a sword.
constexpr double kMostImbalance = 1.1;

bool isBalanced(const HumanoidLandmarks& landmarks) {
  const auto& [left, right] = landmarks.sides;
  const auto alike = [](const Polyline& a, const Polyline& b) {
    return std::max(lengthOf(a), lengthOf(b)) <= kMostImbalance * std::min(lengthOf(a), lengthOf(b));
  };
  return alike({left.shoulder, left.elbow, left.wrist}, {right.shoulder, right.elbow, right.wrist}) &&
         alike({left.hip, left.knee, left.ankle}, {right.hip, right.knee, right.ankle});
}

/// Limbs may be posed, but seen from the front, a standing body's shoulders mirror each other over its hips.
bool isLopsided(const HumanoidLandmarks& landmarks, double height) {
  const auto& [left, right] = landmarks.sides;
  const Vec3 hips = midpoint(left.hip, right.hip);
  const Vec3 mismatch = mirrorX(left.shoulder - hips) - (right.shoulder - hips);
  return std::hypot(mismatch.x, mismatch.y) > 0.04 * height;
}

/// Arms that were near enough have been made exact mirror images. Others are posed, or have run on into a prop.
bool armsMirror(const HumanoidLandmarks& landmarks) {
  const auto& [left, right] = landmarks.sides;
  return left.elbow.z == right.elbow.z && left.wrist.z == right.wrist.z;
}

struct Choice {
  std::optional<HumanoidReading> reading;
  double misfit = Bounds::kFar;
  bool sound = false;
};

/// Offers each reading of `part`, and judges it against the whole figure.
void offerReadings(const Figure& part, const Figure& whole, Choice& best, double bonus = 0) {
  const HumanoidReader reader(part);
  for (const ForwardReach reach : {ForwardReach::IsAProp, ForwardReach::IsAnArm}) {
    const HumanoidReading reading = reader.read(reach);
    const Skeleton skeleton = layOutHumanoid(reading.landmarks).skeleton;
    const int guesses = reading.guessedArms() + (reading.legsParted ? 0 : 1);
    const bool sound = !isLopsided(reading.landmarks, part.height()) && isBalanced(reading.landmarks);
    // Two arms and two legs make a humanoid even if their measurements are odd.
    if (guesses == 3 || (!sound && guesses > 0)) continue;
    const double misfit = misfitOf(whole, skeleton) + kCostOfAGuess * guesses + (sound ? 0 : kCostOfOddness) - bonus;
    if (misfit < best.misfit) best = {reading, misfit, sound};
    if (guesses == 0 && sound) return;
  }
}

/// Hands that mirror each other both get the fingers of the one that shows more.
void addFingers(const Mesh& body, const Figure& figure, HumanoidReading& reading) {
  auto& sides = reading.landmarks.sides;
  for (const Side side : kSides) {
    const std::optional<Vec3>& tip = reading.fingertips[side];
    // From a little up the forearm, in case the wrist was put in the palm.
    if (tip) sides[side].fingers = findFingers(body, lerp(sides[side].wrist, sides[side].elbow, 0.2), *tip);
  }
  const double mirror = midpoint(sides[Left].wrist, sides[Right].wrist).x;
  std::vector<FingerLandmarks> mirrored =
      sides[sides[Right].fingers.size() > sides[Left].fingers.size() ? Right : Left].fingers;
  const Side other = sides[Right].fingers.size() > sides[Left].fingers.size() ? Left : Right;
  for (FingerLandmarks& finger : mirrored) {
    for (Vec3& joint : finger) {
      joint.x = 2 * mirror - joint.x;
      if (!figure.volume.solidAt(joint)) return;
    }
  }
  sides[other].fingers = std::move(mirrored);
}

/// An arm that tapers into its hand has no thinnest place, but a palm is about as long as its fingers.
void makeRoomForPalm(SideLandmarks& side) {
  if (side.fingers.empty()) return;
  const FingerLandmarks& middle = side.fingers[side.fingers.size() / 2];
  const Vec3 along = normalized(side.wrist - side.elbow);
  const double shortfall = std::max(1.1 * distance(middle[0], middle[2]) - dot(middle[0] - side.wrist, along),
                                    -dot(side.fingers[0][0] - side.wrist, along));
  const double move = std::clamp(shortfall, 0.0, 0.4 * distance(side.wrist, side.elbow));
  side.wrist += along * -move;
  side.elbow = lerp(side.elbow, side.shoulder, 0.5 * move / distance(side.elbow, side.shoulder));
}

/// The figure less the flesh around a tail, which would otherwise be measured as part of the legs.
Figure withoutTail(const Figure& figure, const Figure& coarse, const Branch& tail) {
  std::vector<bool> inTail(coarse.cells.size());
  const Polyline line = tail.free();
  for (const int cell : tail.cells) inTail[cell] = nearestOn(line, coarse.cells[cell].centre) > 1;
  Volume volume = figure.volume;
  for (const SolidCell& cell : figure.cells) {
    const int place = coarse.places[coarse.volume.grid.indexNear(cell.centre)];
    if (place != Figure::kAir && inTail[place]) volume.cells[cell.index] = Cell::Exterior;
  }
  return figureOf(std::move(volume));
}

Candidate candidateOf(const HumanoidReading& reading) {
  Candidate candidate{BodyType::Humanoid, layOutHumanoid(reading.landmarks), {}, {}};
  const auto doubt = [&](std::initializer_list<Vec3> landmarks) {
    const std::vector<Vec3>& joints = candidate.rig.skeleton.positions;
    for (const Vec3 at : landmarks)
      candidate.guessed.push_back(static_cast<int>(std::ranges::find(joints, at) - joints.begin()));
  };
  for (const Side side : kSides) {
    const SideLandmarks& at = reading.landmarks.sides[side];
    if (!reading.fingertips[side]) doubt({at.shoulder, at.elbow, at.wrist});
    if (!reading.legsParted) doubt({at.hip, at.knee});
  }
  if (const auto arms = reading.guessedArms(); arms > 0) {
    candidate.warnings.push_back(
        {"arms-guessed", arms, "No arm stands clear of the body, so arms were placed by proportion."});
  }
  if (!reading.legsParted) {
    candidate.warnings.push_back(
        {"legs-guessed", 2, "There is no gap between the legs, so they were placed by proportion."});
  }
  return candidate;
}

}  // namespace

std::optional<Candidate> fitHumanoid(const Mesh& body, const Figure& figure) {
  const Figure coarse = solidify(body, kTailResolution, 1);
  const std::optional<Branch> tail = findHumanoidTail(coarse);
  const std::optional<Figure> docked =
      tail.transform([&](const Branch& found) { return withoutTail(figure, coarse, found); });
  const Figure& trunk = docked ? *docked : figure;
  Choice best;
  offerReadings(trunk, trunk, best);
  const auto unsettled = [&] { return !best.reading || !best.sound || best.reading->guessedArms() > 0; };
  if (!best.reading || unsettled() || !armsMirror(best.reading->landmarks))
    offerReadings(symmetricPart(trunk), trunk, best, kWorthOfSymmetry);
  if (const std::optional<Figure> inside = unsettled() ? insideOf(trunk) : std::nullopt) {
    offerReadings(*inside, trunk, best);
    if (unsettled()) offerReadings(symmetricPart(*inside), trunk, best);
  }
  if (!best.reading) return std::nullopt;

  addFingers(body, figure, *best.reading);
  for (SideLandmarks& side : best.reading->landmarks.sides) makeRoomForPalm(side);
  if (tail) {
    const Polyline line = tail->free();
    Polyline& joints = best.reading->landmarks.tail;
    joints = evenly(line, std::clamp(static_cast<int>(10 * lengthOf(line) / figure.height()), 3, 8));
    joints.pop_back();
  }
  Candidate candidate = candidateOf(*best.reading);
  if (!best.sound)
    candidate.warnings.push_back({"odd-limbs", 1, "The limbs measure unevenly, so check where the joints are."});
  return candidate;
}

Candidate standInHumanoid(const Figure& figure) {
  const double height = std::max(figure.height(), figure.bounds.longestSide() / 10);
  const auto at = [&](double x, double y, double z = 0) {
    return Vec3{figure.centroid.x, figure.floor(), figure.centroid.z} + Vec3{x, y, z} * height;
  };
  HumanoidLandmarks landmarks{at(0, 0),    at(0, 0.55), at(0, 0.6),  at(0, 0.67),
                              at(0, 0.74), at(0, 0.84), at(0, 0.89), {}};
  for (const Side side : kSides) {
    const double x = outwardSign(side);
    landmarks.sides[side] = {at(0.02 * x, 0.82), at(0.1 * x, 0.81),       at(0.12 * x, 0.65),
                             at(0.14 * x, 0.5),  at(0.05 * x, 0.52),      at(0.05 * x, 0.28, 0.01),
                             at(0.05 * x, 0.05), at(0.05 * x, 0.01, 0.07)};
  }
  Candidate standIn{BodyType::Humanoid, layOutHumanoid(landmarks), {}, {}};
  for (int j = 1; j < standIn.rig.skeleton.size(); ++j) standIn.guessed.push_back(j);
  standIn.warnings.push_back(
      {"not-a-humanoid", 1,
       "No upright humanoid was found in this model, so its skeleton is a stand-in that does not fit it."});
  return standIn;
}

}  // namespace sinew
