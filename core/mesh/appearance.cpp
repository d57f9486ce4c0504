#include "mesh/appearance.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/error.h"

namespace sinew {
namespace {

void validateAttribute(const Attribute& attribute, const Part& part, std::size_t partIndex) {
  const int width = attribute.width;
  const bool widthFits = width >= 1 && width <= 4 && (attribute.semantic != "NORMAL" || width == 3) &&
                         (attribute.semantic != "TANGENT" || width == 4);
  if (!widthFits || attribute.values.size() != std::uint64_t{part.vertexCount} * width) {
    throw Error(ErrorCode::BadInput, "An attribute of part {} does not have one value for each vertex.", partIndex);
  }
  if (!std::ranges::all_of(attribute.values, [](float value) { return std::isfinite(value); })) {
    throw Error(ErrorCode::BadInput, "An attribute of part {} has a value that is not a number.", partIndex);
  }
}

}  // namespace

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
    for (const Attribute& attribute : part.attributes) validateAttribute(attribute, part, p);
    firstVertex += part.vertexCount;
    remaining = remaining.subspan(part.triangleCount);
  }
}

}  // namespace sinew
