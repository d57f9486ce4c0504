#include "bind/bind.h"

#include <algorithm>

#include "base/error.h"
#include "bind/bones.h"
#include "bind/envelope.h"
#include "bind/geodesic.h"
#include "bind/nearest.h"
#include "bind/surface.h"

namespace sinew {

Binding Binder::bind(const Skeleton& skeleton, Frame frame, const BindOptions& options, const Context& context) {
  const auto& [method, resolution, maxInfluences, envelopes] = options;
  validate(frame);
  requireJoints(skeleton);
  if (maxInfluences < 1 || maxInfluences > kMaxInfluences) {
    throw Error(ErrorCode::BadInput, "A vertex can have from 1 to {} influences, not {}.", kMaxInfluences,
                maxInfluences);
  }
  const Mesh& mesh = prepared_.mesh();
  prepared_.welded();
  context.report(0.2);
  const Skin skin(prepared_, resolution);
  context.report(0.5);
  const std::vector<JointUse> uses = findJointUses(skeleton, frame, skin);
  const std::vector<Bone> bones = deformingBones(skeleton, uses);

  const Context weighing = context.part(0.5, 1);
  Binding binding;
  switch (method) {
    case BindMethod::Heat: {
      Heat& heat = heat_ && heatResolution_ == resolution ? *heat_ : heat_.emplace(skin, context.threads);
      heatResolution_ = resolution;
      binding = heat.bind(skin, skeleton, uses, maxInfluences, weighing);
      break;
    }
    case BindMethod::Geodesic:
      binding = bindGeodesic(mesh, bones, options, weighing);
      break;
    case BindMethod::Nearest:
      binding = bindNearest(mesh, bones, weighing);
      break;
    case BindMethod::Surface:
      binding = bindSurface(skin, skeleton, frame, uses, maxInfluences, weighing);
      break;
    case BindMethod::Envelope:
      binding = bindEnvelopes(mesh, skeleton.size(), skin.proxy, bones, options, weighing);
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

Binding bind(const Body& body, const BindOptions& options, const Context& context) {
  const PreparedMesh prepared(body.mesh, context.threads);
  return Binder(prepared).bind(body.skeleton, body.anatomy.upright, options, context);
}

}  // namespace sinew
