#include "motion/skin_hull.h"

#include <algorithm>
#include <cmath>

#include "base/bounds.h"
#include "base/scalar.h"
#include "rig/skinning.h"

namespace sinew {
namespace {

/// For each joint, whether it is one of `roots` or beneath one.
std::vector<bool> subtreesOf(const Skeleton& skeleton, std::span<const int> roots) {
  std::vector<bool> within(skeleton.size());
  for (int j = 0; j < skeleton.size(); ++j)
    within[j] = std::ranges::contains(roots, j) || (skeleton.parents[j] != kNoJoint && within[skeleton.parents[j]]);
  return within;
}

/// Of `vertices`, the farthest towards each face, edge and corner of a cube.
std::vector<std::size_t> outermost(const Mesh& mesh, const std::vector<std::size_t>& vertices) {
  std::vector<std::size_t> found;
  for (int code = 0; code < 27 && !vertices.empty(); ++code) {
    const auto digit = [&](int place) { return code / place % 3 - 1; };
    // Askew, so that rounding never has to choose between a vertex and its mirror image.
    const Vec3 way{digit(1) + 0.0137, digit(3) + 0.0071, digit(9) + 0.0113};
    const std::size_t v =
        std::ranges::max(vertices, {}, [&](std::size_t each) { return dot(mesh.positions[each], way); });
    if (!std::ranges::contains(found, v)) found.push_back(v);
  }
  return found;
}

}  // namespace

SkinHull::SkinHull(const Body& body, std::span<const int> roots, std::span<const int> without, double above) {
  if (roots.empty()) return;
  root_ = roots.front();
  const std::vector<bool> within = subtreesOf(body.skeleton, roots);
  const std::vector<bool> leftOut = subtreesOf(body.skeleton, without);
  std::vector<std::vector<std::size_t>> skins(within.size());
  for (std::size_t v = 0; v < body.weights.size(); ++v) {
    const int joint = body.weights[v].joints[0];
    if (within[joint] && !leftOut[joint] && body.mesh.positions[v].y >= above) skins[joint].push_back(v);
  }
  for (int j = 0; j < body.skeleton.size(); ++j) {
    if (within[j]) joints_.push_back(j);
    const BodyPart part = body.anatomy.roles[j].part;
    if (part >= BodyPart::Hair && part <= BodyPart::Socket) continue;
    for (const std::size_t v : outermost(body.mesh, skins[j]))
      points_.push_back({body.mesh.positions[v], body.weights[v]});
  }
}

std::vector<Vec3> SkinHull::posed(const Skeleton& skeleton, std::span<const JointPose> pose) const {
  std::vector<Vec3> places;
  places.reserve(points_.size());
  for (const auto& [place, influences] : points_) places.push_back(skinPoint(skeleton, pose, influences, place));
  return places;
}

double SkinHull::heightOver(double floor, const Skeleton& skeleton, std::span<const JointPose> pose) const {
  return points_.empty() ? 0 : boundsOf(posed(skeleton, pose)).low.y - floor;
}

void SkinHull::settle(double floor, double droop, const Skeleton& skeleton, std::span<JointPose> pose) const {
  constexpr double kMostDroop = degrees(40);
  constexpr double kMostLift = degrees(75);
  if (points_.empty()) return;
  const Vec3 pivot = skeleton.positions[root_] + pose[root_].offset;
  const std::vector<Vec3> places = posed(skeleton, pose);
  Vec3 middle;
  double longest = 0;
  for (const Vec3 place : places) {
    middle += (place - pivot) / static_cast<double>(places.size());
    longest = std::max(longest, distance(place, pivot));
  }
  const Vec3 outward = normalized(Vec3{middle.x, 0, middle.z});
  if (outward == Vec3{}) return;
  // What hangs, or stands on end, has no one way to swing.
  const double level = dot(normalized(middle), outward);
  double down = kMostDroop;
  for (const Vec3 place : places) {
    const double out = dot(place - pivot, outward);
    const double radius = std::hypot(out, place.y - pivot.y);
    // No swing would clear skin that is close to the pivot.
    const double excused = kPi * smoothstep(0.45 * longest, 0.2 * longest, radius);
    if (radius <= std::abs(pivot.y - floor)) continue;
    const double touching = std::atan2(place.y - pivot.y, std::abs(out)) + std::asin((pivot.y - floor) / radius);
    down = std::min(down, touching + excused);
  }
  const Quat swing =
      axisAngle(cross(kUnitY, outward), down > 0 ? droop * smoothstep(0.15, 0.85, level) * down
                                                 : smoothstep(0.1, 0.55, level) * std::max(down, -kMostLift));
  for (const int joint : joints_) {
    const Vec3 bind = skeleton.positions[joint];
    pose[joint] = {swing * pose[joint].rotation, pivot + swing * (bind + pose[joint].offset - pivot) - bind};
  }
}

Body uprightBody(const Body& body) {
  constexpr std::size_t kMostTrianglesOfAJoint = 3000;
  const auto jointOf = [&](const auto& triangle) { return body.weights[triangle[0]].joints[0]; };
  Body upright{body.anatomy, {}, toUpright(body.skeleton, body.anatomy.upright), {}};
  upright.anatomy.upright = {};
  std::vector<std::size_t> counts(body.skeleton.size());
  for (const auto& triangle : body.mesh.triangles) ++counts[jointOf(triangle)];
  std::vector<std::size_t> seen(counts.size());
  std::vector<std::optional<std::uint32_t>> kept(body.weights.size());
  for (auto triangle : body.mesh.triangles) {
    const int joint = jointOf(triangle);
    if (seen[joint]++ % (1 + counts[joint] / kMostTrianglesOfAJoint) != 0) continue;
    for (std::uint32_t& v : triangle) {
      std::optional<std::uint32_t>& index = kept[v];
      if (!index) {
        index = upright.weights.size();
        upright.mesh.positions.push_back(body.anatomy.upright.toUpright(body.mesh.positions[v]));
        upright.weights.push_back(body.weights[v]);
      }
      v = *index;
    }
    upright.mesh.triangles.push_back(triangle);
  }
  return upright;
}

}  // namespace sinew
