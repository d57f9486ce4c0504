#include "sculpt/person.h"

#include <cmath>

#include "base/bounds.h"
#include "sculpt/person_colours.h"
#include "sculpt/person_form.h"
#include "sculpt/surface_nets.h"

namespace sinew {
namespace {

constexpr double kHeight = 1.715;
constexpr double kCellSize = 0.008;
constexpr Bounds kExtent{{-0.58, -0.02, -0.2}, {0.58, 1.74, 0.2}};

constexpr auto kMaterials =
    R"({"materials":[{"name":"Person","pbrMetallicRoughness":{"metallicFactor":0,"roughnessFactor":0.75}}]})";

Attribute attributeOf(const std::string& semantic, const std::vector<Vec3>& values) {
  Attribute attribute{semantic, 3, {}};
  for (const Vec3 value : values) {
    for (int axis = 0; axis < 3; ++axis) attribute.values.push_back(static_cast<float>(value[axis]));
  }
  return attribute;
}

}  // namespace

Character sculptPerson(const Context& context) {
  const PersonForm form;
  Character person;
  Mesh& mesh = person.body.mesh;
  mesh = meshField([&](Vec3 point) { return form.distance(point); }, kExtent, kCellSize, context.threads);
  std::vector<Vec3> colours;
  colours.reserve(mesh.positions.size());
  for (const Vec3 position : mesh.positions) colours.push_back(colourOfPerson(form, position));

  auto [skeleton, labels] = layOutHumanoid(personLandmarks());
  const Bounds bounds = boundsOf(mesh.positions);
  for (std::vector<Vec3>* points : {&mesh.positions, &skeleton.positions}) {
    for (Vec3& point : *points) point = (point - kUnitY * bounds.low.y) * (kHeight / bounds.size().y);
  }
  skeleton.positions.front().y = 0;
  person.body.skeleton = std::move(skeleton);
  person.labels = std::move(labels);
  person.appearance.materials = kMaterials;
  person.appearance.parts.push_back({"Person",
                                     0,
                                     static_cast<std::uint32_t>(mesh.positions.size()),
                                     static_cast<std::uint32_t>(mesh.triangles.size()),
                                     {attributeOf("NORMAL", vertexNormals(mesh)), attributeOf("COLOR_0", colours)}});
  return person;
}

}  // namespace sinew
