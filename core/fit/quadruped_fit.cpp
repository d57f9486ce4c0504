#include "fit/quadruped_fit.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "anatomy/quadruped_layout.h"
#include "fit/creature_fit.h"
#include "fit/doubt.h"
#include "fit/objective.h"
#include "fit/tail.h"

namespace sinew {
namespace {

using namespace animal;

// clang-format off
constexpr std::array<LandmarkBone, 14> kBones{{
    {Hips, Spine}, {Spine, Chest}, {Chest, Neck}, {Neck, Head, 0.5}, {Head, Nose, 2, 0.5}, {Hips, TailBase},
    {Chest, Shoulder}, {Shoulder, Elbow, 1}, {Elbow, Wrist, 0.25}, {Wrist, FrontPaw, 0},
    {Hips, Hip}, {Hip, Knee, 1}, {Knee, Hock, 0.25}, {Hock, HindPaw, 0},
}};
// clang-format on

// Of the figure's size.
constexpr double kDoubtfulPlace = 0.07;
constexpr double kShortestTail = 0.07;
/// Of a bone of the neck or the tail, in trunk lengths.
constexpr double kLongestBone = 0.3;

/// A joint a little off the straight tells an IK solver which way to bend it: `way` is 1 for a knee, -1 for an elbow.
Vec3 bent(Vec3 upper, Vec3 joint, Vec3 lower, double way) {
  const Vec3 out = normalized(cross(lower - upper, kUnitX)) * way;
  return joint + out * std::max(0.0, 0.04 * distance(upper, lower) - dot(joint - upper, out));
}

/// The most prominent pair on the head that is not below it.
std::vector<Vec3> findEars(const VoxelBody& voxels, const BodyPlan& plan, Vec3 neck, Vec3 head,
                           std::optional<double> mirror) {
  const Appendage* best = nullptr;
  for (const Appendage* fin : plan.ofKind(ChainKind::Fin)) {
    const Vec3 root = fin->sides.front().free().front();
    const bool ear = fin->sides.size() == 2 && distance(root, head) < distance(root, neck) &&
                     root.y > head.y - 2 * voxels.cellSize();
    if (ear && (best == nullptr || fin->sides[Left].prominence > best->sides[Left].prominence)) best = fin;
  }
  if (best == nullptr) return {};
  const Vec3 left = pointAlong(best->sides[Left].free(), 0.1);
  return {left, mirror ? Vec3{2 * *mirror - left.x, left.y, left.z} : pointAlong(best->sides[Right].free(), 0.1)};
}

/// Onto the mirror plane, where the cells' centres are only near it.
Polyline straightened(Polyline line, const VoxelBody& voxels, std::optional<double> mirror) {
  for (Vec3& point : line) point.x = mirror && std::abs(point.x - *mirror) < 2 * voxels.cellSize() ? *mirror : point.x;
  return line;
}

Polyline neckOf(const VoxelBody& voxels, Vec3 neck, Vec3 head, double trunk) {
  Polyline joints = bonesAlong({neck, head}, kLongestBone * trunk, 2);
  for (Vec3& joint : std::span(joints).subspan(1))
    joint = centredAcross(voxels, joint, head - neck, std::max(voxels.depthAt(joint), 0.15 * distance(neck, head)));
  return joints;
}

Polyline tailOf(const Sightings& sightings, const LabelledMesh& body, const VoxelBody& voxels, Vec3 base,
                double trunk) {
  const Sighting& tip = sightings.landmarks[TailTip];
  const std::vector<Vec3> skin =
      tip.spread == 0 ? std::vector{voxels.cells[voxels.nearestTo(tip.place)].centre} : tailSkinOf(body);
  const Polyline line = traceTail(voxels, base, skin);
  return lengthOf(line) < kShortestTail * voxels.size() ? Polyline{} : bonesAlong(line, kLongestBone * trunk, 3);
}

}  // namespace

UprightFit fitQuadruped(const Sightings& sightings, const LabelledMesh& body, const VoxelBody& voxels,
                        const BodyPlan& plan) {
  std::vector<Vec3> refined = refine(sightings, kSet, kBones, voxels.volume);
  for (const Side side : kSides) {
    for (const int joint : {kSet.on(side, Elbow), kSet.on(side, Knee)}) {
      if (sightings.landmarks[joint].spread == 0) continue;
      refined[joint] =
          bent(refined[joint - 1], refined[joint], refined[joint + 1], joint == kSet.on(side, Knee) ? 1 : -1);
    }
  }
  const Landmarks found = judged(std::move(refined), sightings, voxels.volume, voxels.size());
  const std::vector<Vec3>& at = found.places;
  const auto legs = [&](Landmark top) {
    const auto from = [&](int first) { return LegLandmarks{at[first], at[first + 1], at[first + 2], at[first + 3]}; };
    return std::array{from(top), from(kSet.twinOf(top))};
  };
  const double trunk = distance(at[Hips], at[Chest]);
  const QuadrupedLandmarks joints{
      .root = {at[Hips].x, voxels.floor(), at[Hips].z},
      .hips = at[Hips],
      .spine = at[Spine],
      .chest = at[Chest],
      .neck = straightened(neckOf(voxels, at[Neck], at[Head], trunk), voxels, sightings.mirror),
      .head = at[Head],
      .ears = findEars(voxels, plan, at[Neck], at[Head], sightings.mirror),
      .tail = straightened(tailOf(sightings, body, voxels, at[TailBase], trunk), voxels, sightings.mirror),
      .frontLegs = legs(Shoulder),
      .hindLegs = legs(Hip),
  };

  UprightFit fitted{BodyType::Quadruped, layOutQuadruped(joints), {}, {}};
  const std::vector<Vec3>& positions = fitted.rig.skeleton.positions;
  addWings(fitted.rig, static_cast<int>(std::ranges::find(positions, at[Chest]) - positions.begin()), voxels, plan);
  fitted.confidence = confidenceAt(positions, found, kDoubtfulPlace);
  return fitted;
}

}  // namespace sinew
