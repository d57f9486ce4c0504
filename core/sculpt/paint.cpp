#include "sculpt/paint.h"

#include <utility>

#include "sculpt/surface_nets.h"

namespace sinew {
namespace {

constexpr auto kMaterials =
    R"({"materials":[{"name":"Skin","pbrMetallicRoughness":{"metallicFactor":0,"roughnessFactor":0.75}},)"
    R"({"name":"Eyes","pbrMetallicRoughness":{"metallicFactor":0,"roughnessFactor":0.15}}]})";
constexpr int kEyeMaterial = 1;

Attribute attributeOf(const std::string& semantic, const std::vector<Vec3>& values) {
  Attribute attribute{semantic, 3, {}};
  for (const Vec3 value : values) {
    for (int axis = 0; axis < 3; ++axis) attribute.values.push_back(static_cast<float>(value[axis]));
  }
  return attribute;
}

}  // namespace

void addPaintedPart(Character& character, std::string name, const Mesh& mesh, const Colouring& colouring) {
  std::vector<Vec3> colours;
  colours.reserve(mesh.positions.size());
  for (const Vec3 position : mesh.positions) colours.push_back(colouring(position));
  Mesh& whole = character.body.mesh;
  const auto first = static_cast<std::uint32_t>(whole.positions.size());
  whole.positions.insert(whole.positions.end(), mesh.positions.begin(), mesh.positions.end());
  for (const auto [a, b, c] : mesh.triangles) whole.triangles.push_back({first + a, first + b, first + c});
  character.appearance.materials = kMaterials;
  character.appearance.parts.push_back({std::move(name),
                                        0,
                                        static_cast<std::uint32_t>(mesh.positions.size()),
                                        static_cast<std::uint32_t>(mesh.triangles.size()),
                                        {attributeOf("NORMAL", vertexNormals(mesh)), attributeOf("COLOR_0", colours)}});
}

void addEyes(Character& character, Vec3 left, double radius, Vec3 gaze, Vec3 iris) {
  constexpr Vec3 kPupil{0.004, 0.003, 0.003};
  const Vec3 margin = Vec3{2, 2, 2} * radius;
  for (const Vec3 centre : {left, mirrorX(left)}) {
    const Mesh ball = meshField([&](Vec3 point) { return distance(point, centre) - radius; },
                                {centre - margin, centre + margin}, radius / 3.5, 1);
    const Vec3 ahead = normalized(centre == left ? gaze : mirrorX(gaze));
    addPaintedPart(character, "Eyes", ball, [&](Vec3 point) {
      return lerp(iris, kPupil, smoothstep(0.6, 0.85, dot(normalized(point - centre), ahead)));
    });
    character.appearance.parts.back().material = kEyeMaterial;
  }
}

}  // namespace sinew
