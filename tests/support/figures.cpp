#include "support/figures.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "anatomy/humanoid_layout.h"
#include "anatomy/tetrapod.h"
#include "base/bounds.h"
#include "bind/bind.h"
#include "sculpt/shapes.h"
#include "sculpt/surface_nets.h"

namespace sinew::testing {
namespace {

HumanoidLandmarks landmarksOf(const Proportions& p) {
  const double hip = 0.09 + p.leg;
  const auto up = [&](double share) { return Vec3{0, hip + share * p.trunk, 0}; };
  HumanoidLandmarks landmarks{{}, up(0.08), up(0.28), up(0.5), up(0.74), up(1) + kUnitY * 0.06, up(1) + kUnitY * 0.14,
                              {}};
  for (const Side side : kSides) {
    const double x = outwardSign(side);
    const Vec3 shoulder = up(1) + kUnitX * (x * 0.17 * p.girth);
    const Vec3 arm = Vec3{x * std::cos(p.armDrop), -std::sin(p.armDrop), 0} * p.arm;
    const double track = x * 0.1 * p.girth;
    landmarks.sides[side] = {
        up(1) + kUnitX * (x * 0.03),      shoulder,         shoulder + arm * 0.52, shoulder + arm, {track, hip, 0},
        {track, 0.09 + p.leg / 2, 0.015}, {track, 0.09, 0}, {track, 0.03, 0.12}};
  }
  return landmarks;
}

Clay clayOf(const Proportions& p) {
  const HumanoidLandmarks at = landmarksOf(p);
  const SideLandmarks& left = at.sides[Left];
  const Vec3 upperChest = at.upperChest.value_or(at.chest);
  const double g = p.girth;
  const Vec3 hand = normalized(left.wrist - left.elbow);
  Clay clay{
      {RoundCone{at.hips, 0.11 * g, upperChest, 0.11 * g, {1.4, 1, 1}}},
      {RoundCone{left.collar.value_or(left.shoulder), 0.05 * g, left.shoulder, 0.05 * g}, 0.02},
      {RoundCone{upperChest, 0.05, at.head, 0.045}},
      {Ellipsoid{at.head + kUnitY * (0.75 * p.head), Vec3{0.85, 1, 0.95} * p.head}},
      {RoundCone{left.shoulder, 0.05 * g, left.wrist, 0.027 * g}},
      {RoundCone{left.wrist + hand * 0.07, 0.042 * g, left.wrist + hand * 0.16, 0.028 * g}, 0.02},
      {RoundCone{left.hip, 0.075 * g, left.knee, 0.052 * g}},
      {RoundCone{left.knee, 0.052 * g, left.ankle, 0.038 * g}},
      {RoundCone{left.ankle + Vec3{0, -0.045, -0.01}, 0.045, left.toes + kUnitZ * 0.04, 0.03}, 0.02},
  };
  if (p.bust > 0)
    clay.push_back({Ellipsoid{{0.07, left.hip.y + 0.68 * p.trunk, 0.09 * g}, {0.06, 0.06, p.bust + 0.01}}, 0.01});
  return clay;
}

}  // namespace

Character stickFigure(const Proportions& proportions) {
  auto [skeleton, labels, roles] = layOutHumanoid(landmarksOf(proportions));
  Character figure;
  figure.body.anatomy = anatomyOf(skeleton, BodyType::Humanoid, {}, std::move(roles));
  figure.body.skeleton = std::move(skeleton);
  figure.labels = std::move(labels);
  return figure;
}

Character clayFigure(const Proportions& proportions) {
  Character figure = stickFigure(proportions);
  const Bounds joints = boundsOf(figure.body.skeleton.positions);
  const Vec3 margin{0.25, 0.05, 0.2 * proportions.girth + proportions.head};
  const Bounds extent{joints.low - margin, joints.high + margin + kUnitY * (2 * proportions.head)};
  const Clay clay = clayOf(proportions);
  figure.body.mesh =
      meshField([&](Vec3 p) { return signedDistance(clay, {std::abs(p.x), p.y, p.z}); }, extent, 0.024, 1);
  return figure;
}

Character boundFigure(const Proportions& proportions) {
  Character figure = clayFigure(proportions);
  figure.body.weights = bind(figure.body, {.resolution = 48}, {}).weights;
  return figure;
}

int jointNamed(const Character& character, std::string_view name) {
  const std::vector<std::string>& names = character.labels.names;
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw std::out_of_range(std::string(name));
  return static_cast<int>(found - names.begin());
}

Body refiled(Body body, Frame frame, double scale, Vec3 origin) {
  for (std::vector<Vec3>* points : {&body.mesh.positions, &body.skeleton.positions}) {
    for (Vec3& point : *points) point = frame.fromUpright(point) * scale + origin;
  }
  body.anatomy.upright = frame;
  return body;
}

Clip randomClip(const Skeleton& skeleton, Random& random, int keys) {
  Clip clip{"random", false, std::vector<double>(keys), std::vector<JointPose>(skeleton.parents.size() * keys)};
  std::vector<Articulation> articulations(skeleton.size());
  for (int key = 0; key < keys; ++key) {
    clip.times[key] = key * 0.25;
    for (int j = 0; j < skeleton.size(); ++j) {
      articulations[j] = {random.rotation(), skeleton.parents[j] == kNoJoint ? random.point() : Vec3{}};
    }
    compose(skeleton, articulations, clip.key(key));
  }
  return clip;
}

Vec3 posedJoint(const Skeleton& skeleton, std::span<const JointPose> pose, int joint) {
  return skeleton.positions[joint] + pose[joint].offset;
}

double largestStretch(const Skeleton& skeleton, std::span<const JointPose> pose) {
  double largest = 0;
  for (int j = 0; j < skeleton.size(); ++j) {
    const int parent = skeleton.parents[j];
    if (parent == kNoJoint) continue;
    const double posed = distance(posedJoint(skeleton, pose, j), posedJoint(skeleton, pose, parent));
    largest = std::max(largest, std::abs(posed - distance(skeleton.positions[j], skeleton.positions[parent])));
  }
  return largest;
}

}  // namespace sinew::testing
