#include "mesh/appearance.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/error.h"

namespace sinew {
namespace {

bool allFinite(std::span<const float> values) {
  return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

void validateAttribute(const Attribute& attribute, const Part& part, std::size_t partIndex) {
  const int width = attribute.width;
  const bool widthFits = width >= 1 && width <= 4 && (attribute.semantic != "NORMAL" || width == 3) &&
                         (attribute.semantic != "TANGENT" || width == 4);
  if (!widthFits || attribute.values.size() != std::uint64_t{part.vertexCount} * width) {
    throw Error(ErrorCode::BadInput, "An attribute of part {} does not have one value for each vertex.", partIndex);
  }
  if (!allFinite(attribute.values)) {
    throw Error(ErrorCode::BadInput, "An attribute of part {} has a value that is not a number.", partIndex);
  }
}

void validateMorph(const Morph& morph, const Part& part, std::size_t partIndex) {
  const std::vector<std::uint32_t>& vertices = morph.vertices;
  if (std::ranges::adjacent_find(vertices, std::greater_equal{}) != vertices.end() ||
      (!vertices.empty() && vertices.back() >= part.vertexCount)) {
    throw Error(ErrorCode::BadInput, "A morph target of part {} does not list that part's vertices in order.",
                partIndex);
  }
  const auto fits = [&](const std::vector<float>& values) { return values.size() == 3 * vertices.size(); };
  if (!fits(morph.positions) || !(morph.normals.empty() || fits(morph.normals)) ||
      !(morph.tangents.empty() || fits(morph.tangents))) {
    throw Error(ErrorCode::BadInput, "A morph target of part {} does not have one value for each vertex.", partIndex);
  }
  if (!std::isfinite(morph.weight) || !allFinite(morph.positions) || !allFinite(morph.normals) ||
      !allFinite(morph.tangents)) {
    throw Error(ErrorCode::BadInput, "A morph target of part {} has a value that is not a number.", partIndex);
  }
}

void moveVector(std::span<float> xyz, std::uint32_t vertex, const VectorMap& map) {
  const Vec3 moved = map(vertex, {xyz[0], xyz[1], xyz[2]});
  for (int axis = 0; axis < 3; ++axis) xyz[axis] = static_cast<float>(moved[axis]);
}

void moveMorph(Morph& morph, std::uint32_t firstVertex, const VectorMap& turn, const VectorMap& carry) {
  const auto moveAll = [&](std::span<float> values, const VectorMap& map) {
    for (std::size_t i = 0; 3 * i < values.size(); ++i)
      moveVector(values.subspan(3 * i), firstVertex + morph.vertices[i], map);
  };
  moveAll(morph.positions, carry);
  moveAll(morph.normals, turn);
  moveAll(morph.tangents, turn);
}

}  // namespace

void validate(const Part& part, std::size_t index) {
  for (const Attribute& attribute : part.attributes) validateAttribute(attribute, part, index);
  for (const Morph& morph : part.morphs) validateMorph(morph, part, index);
}

void validate(const Appearance& appearance, const Mesh& mesh) {
  if (appearance.parts.empty()) return;
  std::uint64_t vertices = 0;
  std::uint64_t triangles = 0;
  for (const Part& part : appearance.parts) {
    vertices += part.vertexCount;
    triangles += part.triangleCount;
  }
  if (vertices != mesh.positions.size() || triangles != mesh.triangles.size()) {
    throw Error(ErrorCode::BadInput, "The model's parts do not add up to its mesh.");
  }

  std::uint32_t firstVertex = 0;
  std::span<const Triangle> remaining = mesh.triangles;
  for (std::size_t p = 0; p < appearance.parts.size(); ++p) {
    const Part& part = appearance.parts[p];
    for (const Triangle& triangle : remaining.first(part.triangleCount)) {
      if (std::ranges::min(triangle) < firstVertex || std::ranges::max(triangle) >= firstVertex + part.vertexCount) {
        throw Error(ErrorCode::BadInput, "A triangle of part {} uses a vertex that is not in that part.", p);
      }
    }
    validate(part, p);
    firstVertex += part.vertexCount;
    remaining = remaining.subspan(part.triangleCount);
  }
}

void moveVectors(Appearance& appearance, const VectorMap& turn, const VectorMap& carry) {
  std::uint32_t firstVertex = 0;
  for (Part& part : appearance.parts) {
    for (auto& [semantic, width, values] : part.attributes) {
      if (semantic != "NORMAL" && semantic != "TANGENT") continue;
      for (std::uint32_t v = 0; v < part.vertexCount; ++v)
        moveVector(std::span(values).subspan(std::size_t{v} * width), firstVertex + v, turn);
    }
    for (Morph& morph : part.morphs) moveMorph(morph, firstVertex, turn, carry);
    firstVertex += part.vertexCount;
  }
}

}  // namespace sinew
