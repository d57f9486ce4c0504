#include "mesh/mesh.h"

#include <algorithm>

#include "base/error.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "base/reach.h"
#include "base/scalar.h"

namespace sinew {
namespace {

/// atan2 for y > 0, to within 0.02 radians. It is several times as quick, and the same with every maths library.
double roughAngle(double y, double x) {
  const double lean = x / (std::abs(x) + y);
  return kPi / 2 - lean * (1 + std::abs(lean) * (3 * (kPi / 2 - 1) - 2 * (kPi / 2 - 1) * std::abs(lean)));
}

}  // namespace

void validate(const Mesh& mesh) {
  checkLimit(mesh.triangles.size(), kLimits.triangles, "triangles");
  checkLimit(mesh.positions.size(), kLimits.vertices, "vertices");
  serialFor(mesh.positions.size(), [&](std::size_t v) {
    const auto [x, y, z] = mesh.positions[v];
    if (std::abs(x) + std::abs(y) + std::abs(z) <= kFarthest) return;
    if (!isFinite(mesh.positions[v])) {
      throw Error(ErrorCode::BadInput, "The position of vertex {} is not a number; export the mesh again.", v);
    }
    checkReach(mesh.positions[v]);
  });
  std::uint32_t highest = 0;
  for (const auto [a, b, c] : mesh.triangles) highest = std::max(std::max(highest, a), std::max(b, c));
  if (!mesh.triangles.empty() && highest >= mesh.positions.size()) {
    throw Error(ErrorCode::BadInput, "A triangle uses vertex {}, but the mesh has only {}; export it again.", highest,
                mesh.positions.size());
  }
}

void requireSurface(const Mesh& mesh) {
  validate(mesh);
  const auto hasArea = [&](const Triangle& t) { return length(mesh.areaVector(t)) > square(kShortest); };
  if (std::ranges::none_of(mesh.triangles, hasArea)) {
    throw Error(ErrorCode::Unsupported, "The model has no triangles with any area, so there is no skin to rig.");
  }
}

std::vector<Vec3> vertexNormals(const Mesh& mesh) {
  std::vector<Vec3> normals(mesh.positions.size());
  for (const Triangle& triangle : mesh.triangles) {
    const Vec3 area = mesh.areaVector(triangle);
    for (const std::uint32_t v : triangle) normals[v] += area;
  }
  for (Vec3& normal : normals) normal = normalized(normal);
  return normals;
}

std::vector<double> vertexAreas(const Mesh& mesh) {
  std::vector<double> areas(mesh.positions.size());
  for (const Triangle& triangle : mesh.triangles) {
    const double third = length(mesh.areaVector(triangle)) / 6;
    for (const std::uint32_t v : triangle) areas[v] += third;
  }
  return areas;
}

VertexPatches vertexPatches(const Mesh& mesh) {
  VertexPatches patches{std::vector<Vec3>(mesh.positions.size()), std::vector<double>(mesh.positions.size())};
  serialFor(mesh.triangles.size(), [&](std::size_t t) {
    const Triangle& triangle = mesh.triangles[t];
    const auto [a, b, c] = mesh.cornersOf(triangle);
    const Vec3 areaVector = mesh.areaVector(triangle);
    const double twiceArea = length(areaVector);
    if (twiceArea == 0) return;
    const Vec3 normal = areaVector * (1 / twiceArea);
    const auto addCorner = [&](std::uint32_t v, Vec3 from, Vec3 to) {
      const double share = roughAngle(twiceArea, dot(from, to)) * (1 / kPi);
      patches.normals[v] += normal * share;
      patches.areas[v] += share * twiceArea / 2;
    };
    addCorner(triangle[0], b - a, c - a);
    addCorner(triangle[1], c - b, a - b);
    addCorner(triangle[2], a - c, b - c);
  });
  for (Vec3& normal : patches.normals) normal = normalized(normal);
  return patches;
}

std::vector<Vec3> toUpright(std::span<const Vec3> positions, Frame frame) {
  std::vector<Vec3> upright;
  upright.reserve(positions.size());
  for (const Vec3 position : positions) upright.push_back(frame.toUpright(position));
  return upright;
}

Mesh without(const Mesh& mesh, const std::vector<bool>& dropped) {
  Mesh kept;
  std::vector<std::uint32_t> keptIndex(mesh.positions.size());
  for (std::size_t v = 0; v < mesh.positions.size(); ++v) {
    keptIndex[v] = static_cast<std::uint32_t>(kept.positions.size());
    if (!dropped[v]) kept.positions.push_back(mesh.positions[v]);
  }
  for (const auto [a, b, c] : mesh.triangles) {
    if (!dropped[a] && !dropped[b] && !dropped[c]) kept.triangles.push_back({keptIndex[a], keptIndex[b], keptIndex[c]});
  }
  return kept;
}

}  // namespace sinew
