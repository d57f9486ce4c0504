#include "bind/bind.h"

#include <algorithm>

#include "base/error.h"
#include "bind/bones.h"
#include "bind/envelope.h"
#include "bind/geodesic.h"
#include "bind/nearest.h"
#include "bind/surface.h"

namespace sinew {

Binder::Prepared& Binder::prepare(const Mesh& mesh, int resolution, const Context& context) {
  if (last_ && last_->resolution == resolution && last_->mesh == mesh) return *last_;
  last_.reset();
  requireSurface(mesh);
  return last_.emplace(Prepared{mesh, resolution, skinOf(mesh, resolution, context), std::nullopt});
}

Binding Binder::bind(const Body& body, const BindOptions& options, const Context& context) {
  const auto& [method, resolution, maxInfluences, envelopes] = options;
  validate(body.anatomy.upright);
  requireJoints(body.skeleton);
  if (maxInfluences < 1 || maxInfluences > kMaxInfluences) {
    throw Error(ErrorCode::BadInput, "A vertex can have from 1 to {} influences, not {}.", kMaxInfluences,
                maxInfluences);
  }
  Prepared& prepared = prepare(body.mesh, resolution, context.part(0, 0.5));
  const Skin& skin = prepared.skin;
  const std::vector<JointUse> uses = findJointUses(body.skeleton, body.anatomy.upright, skin);
  const std::vector<Bone> bones = deformingBones(body.skeleton, uses);

  const Context weighing = context.part(0.5, 1);
  Binding binding;
  switch (method) {
    case BindMethod::Heat: {
      Heat& heat = prepared.heat ? *prepared.heat : prepared.heat.emplace(skin, context.threads);
      binding = heat.bind(skin, body.skeleton, uses, maxInfluences, weighing);
      break;
    }
    case BindMethod::Geodesic:
      binding = bindGeodesic(body.mesh, bones, options, weighing);
      break;
    case BindMethod::Nearest:
      binding = bindNearest(body.mesh, bones, weighing);
      break;
    case BindMethod::Surface:
      binding = bindSurface(skin, body, uses, maxInfluences, weighing);
      break;
    case BindMethod::Envelope:
      binding = bindEnvelopes(body, skin.proxy, bones, options, weighing);
      break;
  }
  const auto count = [&](JointUse use) { return static_cast<int>(std::ranges::count(uses, use)); };
  binding.report.method = method;
  binding.report.floorRoots = count(JointUse::FloorRoot);
  binding.report.controls = count(JointUse::Control);
  binding.report.endMarkers = count(JointUse::EndMarker);
  context.report(1);
  return binding;
}

}  // namespace sinew
