#include "export/control_points.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

#include "base/error.h"
#include "mesh/weld.h"

namespace sinew {
namespace {

/// Cosines between normals.
constexpr double kBackToBack = -0.95;
constexpr double kSameNormal = 0.9999;

struct Shading {
  std::vector<Vec3> normals;
  std::vector<std::uint64_t> morphings;  ///< A hash of what the morphs add to each vertex's position.
};

void hashMorphs(const Part& part, std::span<std::uint64_t> hashes) {
  for (std::size_t m = 0; m < part.morphs.size(); ++m) {
    const Morph& morph = part.morphs[m];
    for (std::size_t i = 0; i < morph.positions.size(); ++i) {
      if (morph.positions[i] == 0) continue;
      std::uint64_t& hash = hashes[morph.vertices[i / 3]];
      hash = (hash ^ std::bit_cast<std::uint32_t>(morph.positions[i]) ^ (std::uint64_t{3 * m + i % 3 + 1} << 32U)) *
             0x9e3779b97f4a7c15U;
      hash ^= hash >> 29U;
    }
  }
}

Shading shadingOf(const Character& character) {
  const Mesh& mesh = character.body.mesh;
  const std::vector<Part>& parts = character.appearance.parts;
  const auto normalsOf = [](const Part& part) {
    return std::ranges::find_if(part.attributes,
                                [](const Attribute& one) { return one.semantic == "NORMAL" && one.width == 3; });
  };
  const auto lacksNormals = [&](const Part& part) { return normalsOf(part) == part.attributes.end(); };
  const bool whole = !parts.empty() && std::ranges::none_of(parts, lacksNormals);
  Shading shading{whole ? std::vector<Vec3>(mesh.positions.size()) : seamlessNormals(mesh),
                  std::vector<std::uint64_t>(mesh.positions.size())};
  std::size_t first = 0;
  for (const Part& part : parts) {
    for (std::size_t v = 0; v < part.vertexCount && !lacksNormals(part); ++v) {
      const std::vector<float>& values = normalsOf(part)->values;
      shading.normals[first + v] = {values[3 * v], values[3 * v + 1], values[3 * v + 2]};
    }
    hashMorphs(part, std::span(shading.morphings).subspan(first));
    first += part.vertexCount;
  }
  return shading;
}

void weldRun(const Body& body, const Shading& shading, std::uint32_t first, std::uint32_t end, ControlMesh& mesh) {
  const auto keyOf = [&](std::uint32_t v) {
    const Vec3 at = body.mesh.positions[v];
    const Influences skin = body.weights.empty() ? Influences{} : body.weights[v];
    return std::tuple{static_cast<float>(at.x),
                      static_cast<float>(at.y),
                      static_cast<float>(at.z),
                      shading.morphings[v],
                      std::bit_cast<std::uint64_t>(skin.joints),
                      std::bit_cast<std::uint64_t>(skin.weights)};
  };
  std::vector<std::uint32_t> order(end - first);
  std::iota(order.begin(), order.end(), first);  // NOLINT(modernize-use-ranges): libc++ has no ranges::iota.
  std::ranges::stable_sort(order, {}, keyOf);
  std::vector<std::uint32_t> twins(order.size());
  std::uint32_t front = 0;
  std::uint32_t back = 0;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const std::uint32_t v = order[i];
    if (i == 0 || keyOf(v) != keyOf(front)) front = back = v;
    const bool behind = dot(shading.normals[v], shading.normals[front]) < kBackToBack;
    if (behind && back == front) back = v;
    twins[v - first] = (behind ? back : front) - first;
  }
  for (std::uint32_t v = 0; v < twins.size(); ++v) {
    mesh.points.push_back(twins[v] == v ? static_cast<std::uint32_t>(mesh.vertices.size()) : mesh.points[twins[v]]);
    if (twins[v] == v) mesh.vertices.push_back(v);
    for (int axis = 0; axis < 3; ++axis) mesh.normals.push_back(static_cast<float>(shading.normals[first + v][axis]));
  }
}

void findEdges(std::span<const Triangle> triangles, std::span<const Vec3> normals, std::uint32_t first,
               ControlMesh& mesh) {
  const auto endsOf = [&](std::uint32_t corner) {
    const std::uint32_t a = triangles[corner / 3][corner % 3];
    const std::uint32_t b = triangles[corner / 3][(corner + 1) % 3];
    return mesh.points[a - first] < mesh.points[b - first] ? std::pair{a, b} : std::pair{b, a};
  };
  std::vector<std::pair<std::uint64_t, std::uint32_t>> sides(3 * triangles.size());
  for (std::uint32_t corner = 0; corner < sides.size(); ++corner) {
    const auto [a, b] = endsOf(corner);
    sides[corner] = {std::uint64_t{mesh.points[a - first]} << 32U | mesh.points[b - first], corner};
  }
  std::ranges::sort(sides);
  const auto alike = [&](std::uint32_t a, std::uint32_t b) {
    return a == b || dot(normalized(normals[a]), normalized(normals[b])) > kSameNormal;
  };
  for (std::size_t i = 0; i < sides.size(); ++i) {
    if (i == 0 || sides[i].first != sides[i - 1].first) {
      mesh.edges.push_back(sides[i].second);
      mesh.smooth.push_back(1);
      continue;
    }
    const auto [a, b] = endsOf(mesh.edges.back());
    const auto [c, d] = endsOf(sides[i].second);
    if (!alike(a, c) || !alike(b, d)) mesh.smooth.back() = 0;
  }
}

}  // namespace

std::vector<ControlMesh> controlMeshesOf(const Character& character, std::span<const std::uint32_t> firsts) {
  validate(character);
  const Mesh& whole = character.body.mesh;
  if (firsts.empty()) return {};
  if (!std::ranges::is_sorted(firsts) || firsts.back() > whole.positions.size())
    throw Error(ErrorCode::BadInput, "The meshes are not runs of the model's vertices.");
  const Shading shading = shadingOf(character);
  std::vector<ControlMesh> meshes(firsts.size());
  auto from = whole.triangles.begin();
  for (std::size_t m = 0; m < firsts.size(); ++m) {
    const auto end = static_cast<std::uint32_t>(m + 1 < firsts.size() ? firsts[m + 1] : whole.positions.size());
    const auto to = std::find_if(from, whole.triangles.end(), [&](const Triangle& triangle) {
      return std::ranges::min(triangle) < firsts[m] || std::ranges::max(triangle) >= end;
    });
    weldRun(character.body, shading, firsts[m], end, meshes[m]);
    findEdges({from, to}, shading.normals, firsts[m], meshes[m]);
    from = to;
  }
  return meshes;
}

}  // namespace sinew
