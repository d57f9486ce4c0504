#include "fit/humanoid_fit.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "fit/doubt.h"
#include "fit/fingers.h"
#include "fit/objective.h"
#include "fit/tail.h"

namespace sinew {
namespace {

using namespace person;

// clang-format off
constexpr std::array<LandmarkBone, 14> kBones{{
    {Hips, Spine}, {Spine, Chest}, {Chest, Neck}, {Neck, Head}, {Head, Crown, 2, 0},
    {Neck, Collar}, {Collar, Shoulder},
    {Shoulder, Elbow, 0.5}, {Elbow, Wrist, 0, 1, 0.95}, {Wrist, Fingertip, 0, 0.25},
    {Hips, Hip}, {Hip, Knee, 0.5}, {Knee, Ankle, 0, 0.75, 1}, {Ankle, Toes},
}};
// clang-format on

/// Of the forearm. Riggers put a wrist behind the narrowest place, where it is sighted.
constexpr double kWristSetBack = 0.1;
// How far up the forearm a hand is cut off, at the first try and the second, and how much longer it is then taken to
// be.
constexpr double kNearCuff = 0.12;
constexpr double kFarCuff = 0.3;
constexpr double kFarTip = 1.15;
/// A cartoon's hand has four fingers.
constexpr std::size_t kFullHand = 4;
// Of the figure's height.
constexpr double kDoubtfulError = 0.042;
constexpr double kShortestTail = 0.12;
constexpr double kTailBone = 0.1;

/// Hands that mirror each other both get the fingers of the one that shows more. A mere three on one hand alone are the
/// spikes of something that it holds.
void shareFingers(std::array<SideLandmarks, 2>& sides, const Volume& flesh) {
  const double mirror = midpoint(sides[Left].wrist, sides[Right].wrist).x;
  const Side fuller = sides[Right].fingers.size() > sides[Left].fingers.size() ? Right : Left;
  std::vector<FingerLandmarks>& other = sides[fuller == Left ? Right : Left].fingers;
  std::vector<FingerLandmarks> mirrored = sides[fuller].fingers;
  for (FingerLandmarks& finger : mirrored) {
    for (Vec3& joint : finger) {
      joint.x = 2 * mirror - joint.x;
      if (flesh.solidAt(joint)) continue;
      if (mirrored.size() == 3 && other.empty()) sides[fuller].fingers.clear();
      return;
    }
  }
  other = std::move(mirrored);
}

/// The far end of the hand's own skin, which is known more exactly than the sighting of it.
Vec3 fingertipOn(const LabelledMesh& body, Vec3 wrist, Vec3 sighted) {
  const Vec3 along = normalized(sighted - wrist);
  const double reach = distance(wrist, sighted);
  double farthest = 0.5 * reach;
  for (std::size_t v = 0; v < body.mesh.positions.size(); ++v) {
    const Vec3 point = body.mesh.positions[v];
    if ((body.surface.labels[v] == Label::Arm || (body.surface.labels[v] == Label::Prop && !body.surface.loose[v])) &&
        distance(point, sighted) < 0.7 * reach)
      farthest = std::max(farthest, dot(point - wrist, along));
  }
  return wrist + along * farthest;
}

/// The hand is cut off a little up the forearm, and if that shows few fingers then farther up, in case the wrist was
/// put in the palm.
std::vector<FingerLandmarks> fingersOn(const Mesh& surface, Frame frame, Vec3 elbow, Vec3 wrist, Vec3 fingertip) {
  std::vector<FingerLandmarks> near = findFingers(surface, frame, lerp(wrist, elbow, kNearCuff), fingertip);
  if (near.size() >= kFullHand) return near;
  const std::vector<FingerLandmarks> far =
      findFingers(surface, frame, lerp(wrist, elbow, kFarCuff), lerp(wrist, fingertip, kFarTip));
  return far.size() > near.size() ? far : near;
}

Polyline tailOf(const LabelledMesh& body, const Volume& flesh, Vec3 hips, double height) {
  const std::vector<Vec3> skin = tailSkinOf(body);
  if (skin.empty()) return {};
  const VoxelBody voxels = voxelBodyOf(flesh);
  Polyline line = traceTail(voxels, hips, skin);
  const Vec3 base = std::ranges::min(skin, {}, [&](Vec3 point) { return squaredDistance(point, hips); });
  line = stretchOf(line, nearestOn(line, base), line.size() - 1);
  const bool trails = lengthOf(line) > kShortestTail * height && pointAlong(line, 0.6).z < hips.z - 0.06 * height;
  return trails ? bonesAlong(line, kTailBone * height, 3) : Polyline{};
}

/// A knee a little off the straight tells an IK solver which way to bend it.
Vec3 aheadOfStraight(Vec3 hip, Vec3 knee, Vec3 ankle) {
  const Vec3 ahead = normalized(cross(ankle - hip, kUnitX));
  return knee + ahead * std::max(0.0, 0.01 * distance(hip, ankle) - dot(knee - hip, ahead));
}

}  // namespace

UprightFit fitHumanoid(const Sightings& sightings, const LabelledMesh& body, const Mesh& bare, const Mesh& surface,
                       Frame frame, int threads) {
  const Volume flesh = fleshOf(bare, threads);
  const Bounds bounds = boundsOf(bare.positions);
  const double height = std::max(bounds.size().y, bounds.longestSide() / 2);
  std::vector<Vec3> refined = refine(sightings, kSet, kBones, flesh);
  for (const Side side : kSides) {
    const int wrist = kSet.on(side, Wrist);
    if (sightings.landmarks[wrist].spread > 0)
      refined[wrist] = lerp(refined[wrist], refined[kSet.on(side, Elbow)], kWristSetBack);
    const int knee = kSet.on(side, Knee);
    if (sightings.landmarks[knee].spread > 0)
      refined[knee] = aheadOfStraight(refined[kSet.on(side, Hip)], refined[knee], refined[kSet.on(side, Ankle)]);
  }
  // The skull's bone goes on from the neck's, so that must rise to it, even to a head that was pinned low.
  const Vec3 trunk = refined[Head] - refined[Chest];
  const bool rises = dot(normalized(refined[Head] - refined[Neck]), normalized(trunk)) > 0.6;
  if (!rises && sightings.landmarks[Neck].spread > 0) refined[Neck] = refined[Head] - trunk * 0.2;
  const Landmarks found = judged(std::move(refined), sightings, flesh, height);
  const std::vector<Vec3>& at = found.places;

  HumanoidLandmarks joints{.root = {at[Hips].x, bounds.low.y, at[Hips].z},
                           .hips = at[Hips],
                           .spine = at[Spine],
                           .chest = at[Chest],
                           .upperChest = lerp(at[Chest], at[Neck], 0.45),
                           .neck = at[Neck],
                           .head = at[Head],
                           .sides = {},
                           .tail = tailOf(body, flesh, at[Hips], height)};
  for (const Side side : kSides) {
    const auto on = [&](Landmark landmark) { return at[kSet.on(side, landmark)]; };
    joints.sides[side] = {on(Collar), on(Shoulder), on(Elbow), on(Wrist), on(Hip), on(Knee), on(Ankle), on(Toes)};
    joints.sides[side].fingers =
        fingersOn(surface, frame, on(Elbow), on(Wrist), fingertipOn(body, on(Wrist), on(Fingertip)));
  }
  shareFingers(joints.sides, flesh);

  UprightFit fitted{BodyType::Humanoid, layOutHumanoid(joints), {}, {}};
  fitted.confidence = confidenceAt(fitted.rig.skeleton.positions, found, kDoubtfulError);
  return fitted;
}

}  // namespace sinew
