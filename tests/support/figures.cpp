#include "support/figures.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

#include "anatomy/tetrapod.h"
#include "base/bounds.h"
#include "bind/bind.h"
#include "sculpt/shapes.h"
#include "sculpt/surface_nets.h"

namespace sinew::testing {
namespace {

Clay clayOf(const Character& figure, const Proportions& p) {
  const auto at = [&](std::string_view name) { return figure.body.skeleton.positions[jointNamed(figure, name)]; };
  const double g = p.girth;
  const Vec3 wrist = at("LeftHand");
  const Vec3 hand = normalized(wrist - at("LeftLowerArm"));
  Clay clay{
      {RoundCone{at("Hips"), 0.11 * g, at("UpperChest"), 0.11 * g, {1.4, 1, 1}}},
      {RoundCone{at("LeftShoulder"), 0.05 * g, at("LeftUpperArm"), 0.05 * g}, 0.02},
      {RoundCone{at("UpperChest"), 0.05, at("Head"), 0.045}},
      {Ellipsoid{at("Head") + kUnitY * (0.75 * p.head), Vec3{0.85, 1, 0.95} * p.head}},
      {RoundCone{at("LeftUpperArm"), 0.05 * g, wrist, 0.027 * g}},
      {RoundCone{wrist + hand * 0.07, 0.042 * g, wrist + hand * 0.16, 0.028 * g}, 0.02},
      {RoundCone{at("LeftUpperLeg"), 0.075 * g, at("LeftLowerLeg"), 0.052 * g}},
      {RoundCone{at("LeftLowerLeg"), 0.052 * g, at("LeftFoot"), 0.038 * g}},
      {RoundCone{at("LeftFoot") + Vec3{0, -0.045, -0.01}, 0.045, at("LeftToes") + kUnitZ * 0.04, 0.03}, 0.02},
  };
  if (p.bust > 0) {
    const Vec3 centre{0.07, at("LeftUpperLeg").y + 0.68 * p.trunk, 0.09 * g};
    clay.push_back({Ellipsoid{centre, {0.06, 0.06, p.bust + 0.01}}, 0.01});
  }
  return clay;
}

}  // namespace

// Fits are judged against these names, parents and places, so none of them may come from the core.
Character stickFigure(const Proportions& p) {
  Character figure;
  Skeleton& skeleton = figure.body.skeleton;
  std::vector<Role> roles;
  std::optional<Side> side;
  const auto add = [&](const std::string& name, BodyPart part, int parent, Vec3 position) {
    skeleton.parents.push_back(parent);
    skeleton.positions.push_back(position);
    figure.labels.names.push_back((!side ? "" : side == Left ? "Left" : "Right") + name);
    roles.push_back({part, side});
    return skeleton.size() - 1;
  };
  using enum BodyPart;
  const double hip = 0.09 + p.leg;
  const auto up = [&](double share) { return Vec3{0, hip + share * p.trunk, 0}; };
  const int hips = add("Hips", Hips, add("Root", None, kNoJoint, {}), up(0.08));
  int chest = add("Spine", Spine, hips, up(0.28));
  chest = add("Chest", Spine, chest, up(0.5));
  chest = add("UpperChest", Spine, chest, up(0.74));
  add("Head", Head, add("Neck", Neck, chest, up(1) + kUnitY * 0.06), up(1) + kUnitY * 0.14);
  for (const Side each : kSides) {
    side = each;
    const double x = each == Left ? 1 : -1;
    const Vec3 shoulder = up(1) + kUnitX * (x * 0.17 * p.girth);
    const Vec3 arm = Vec3{x * std::cos(p.armDrop), -std::sin(p.armDrop), 0} * p.arm;
    const double track = x * 0.1 * p.girth;
    int last = add("Shoulder", Shoulder, chest, up(1) + kUnitX * (x * 0.03));
    last = add("UpperArm", UpperArm, last, shoulder);
    last = add("LowerArm", LowerArm, last, shoulder + arm * 0.52);
    add("Hand", Hand, last, shoulder + arm);
    last = add("UpperLeg", UpperLeg, hips, {track, hip, 0});
    last = add("LowerLeg", LowerLeg, last, {track, 0.09 + p.leg / 2, 0.015});
    last = add("Foot", Foot, last, {track, 0.09, 0});
    add("Toes", Toes, last, {track, 0.03, 0.12});
  }
  figure.body.anatomy = anatomyOf(skeleton, BodyType::Humanoid, {}, std::move(roles));
  return figure;
}

Character clayFigure(const Proportions& proportions) {
  Character figure = stickFigure(proportions);
  const Bounds joints = boundsOf(figure.body.skeleton.positions);
  const Vec3 margin{0.25, 0.05, 0.2 * proportions.girth + proportions.head};
  const Bounds extent{joints.low - margin, joints.high + margin + kUnitY * (2 * proportions.head)};
  const Clay clay = clayOf(figure, proportions);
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
