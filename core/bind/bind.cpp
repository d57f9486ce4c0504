#include "bind/bind.h"

#include "base/error.h"
#include "bind/bones.h"
#include "bind/geodesic.h"
#include "bind/heat.h"
#include "bind/nearest.h"

namespace sinew {
namespace {

Binding bindBy(const Body& body, const std::vector<Bone>& bones, const BindOptions& options, const Context& context) {
  if (options.method == BindMethod::Nearest) return bindNearest(body.mesh, bones, context);
  if (options.method == BindMethod::Geodesic) return bindGeodesic(body.mesh, bones, options, context);
  return bindHeat(body.mesh, body.skeleton, bones, options, context);
}

}  // namespace

Binding bind(const Body& body, const BindOptions& options, const Context& context) {
  validate(body.frame);
  requireJoints(body.skeleton);
  requireSurface(body.mesh);
  if (options.maxInfluences < 1 || options.maxInfluences > kMaxInfluences) {
    throw Error(ErrorCode::BadInput, "A vertex can have from 1 to {} influences, not {}.", kMaxInfluences,
                options.maxInfluences);
  }
  const std::vector<Bone> bones = deformingBones(body);
  Binding binding = bindBy(body, bones, options, context);
  binding.report.method = options.method;
  binding.report.floorRoots = body.skeleton.size() - static_cast<int>(bones.size());
  context.report(1);
  return binding;
}

}  // namespace sinew
