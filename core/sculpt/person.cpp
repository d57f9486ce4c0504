#include "sculpt/person.h"

#include <cmath>

#include "base/bounds.h"
#include "sculpt/paint.h"
#include "sculpt/person_colours.h"
#include "sculpt/person_form.h"
#include "sculpt/surface_nets.h"

namespace sinew {
namespace {

constexpr double kHeight = 1.715;
constexpr double kCellSize = 0.008;
constexpr Bounds kExtent{{-0.58, -0.02, -0.2}, {0.58, 1.74, 0.2}};

}  // namespace

Character sculptPerson(const Context& context) {
  const PersonForm form;
  const Mesh mesh = meshField([&](Vec3 point) { return form.distance(point); }, kExtent, kCellSize, context.threads);
  Character person;
  addPaintedPart(person, "Person", mesh, [&](Vec3 point) { return colourOfPerson(form, point); });

  auto [skeleton, labels, roles] = layOutHumanoid(personLandmarks());
  const Bounds bounds = boundsOf(mesh.positions);
  for (std::vector<Vec3>* points : {&person.body.mesh.positions, &skeleton.positions}) {
    for (Vec3& point : *points) point = (point - kUnitY * bounds.low.y) * (kHeight / bounds.size().y);
  }
  skeleton.positions.front().y = 0;
  person.body.anatomy = anatomyOf(skeleton, BodyType::Humanoid, {}, std::move(roles));
  person.body.skeleton = std::move(skeleton);
  person.labels = std::move(labels);
  return person;
}

}  // namespace sinew
