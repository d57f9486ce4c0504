#include "bind/bind.h"

#include <algorithm>

#include "base/error.h"
#include "bind/bones.h"
#include "bind/envelope.h"
#include "bind/geodesic.h"
#include "bind/nearest.h"
#include "bind/surface.h"
#include "character/twist.h"

namespace sinew {
namespace {

/// A rig less its exempt joints.
struct Bared {
  Rig rig;
  std::vector<int> sources;  ///< For each of its joints.
  std::vector<int> places;   ///< For each of the whole rig's; kNoJoint for one that is left out.
};

/// It gets its share of its parent's weight afterwards.
bool isLeafTwist(const Rig& rig, int joint, Role role) {
  return role.part == BodyPart::Twist && !std::ranges::contains(rig.skeleton.parents, joint);
}

Bared bared(const Rig& whole, const std::vector<bool>& exempt) {
  Bared bare{{{}, {whole.anatomy.body, whole.anatomy.upright}}, {}, {}};
  auto& [skeleton, anatomy] = bare.rig;
  for (int j = 0; j < whole.skeleton.size(); ++j) {
    const int parent = whole.skeleton.parents[j];
    const Role role = j < std::ssize(whole.anatomy.roles) ? whole.anatomy.roles[j] : Role{};
    const bool idle = (!exempt.empty() && exempt[j]) || isLeafTwist(whole, j, role);
    const bool dropped = parent != kNoJoint && (idle || bare.places[parent] == kNoJoint);
    bare.places.push_back(dropped ? kNoJoint : skeleton.size());
    if (dropped) continue;
    bare.sources.push_back(j);
    skeleton.parents.push_back(parent == kNoJoint ? kNoJoint : bare.places[parent]);
    skeleton.positions.push_back(whole.skeleton.positions[j]);
    anatomy.roles.push_back(role);
  }
  return bare;
}

}  // namespace

Binding Binder::bind(const Rig& rig, const BindOptions& options, const Context& context, const Exemptions& exempt) {
  validate(rig.anatomy.upright);
  requireJoints(rig.skeleton);
  const Bared bare = bared(rig, exempt.joints);
  if (bare.sources.size() == bare.places.size()) return weigh(bare.rig, options, exempt.pieces, context);

  BindOptions renumbered = options;
  const auto placeOf = [&](int joint) {
    return joint >= 0 && joint < rig.skeleton.size() ? bare.places[joint] : joint;
  };
  for (Envelope& envelope : renumbered.envelopes) envelope.joint = envelope.joint.transform(placeOf);
  std::erase_if(renumbered.envelopes, [](const Envelope& envelope) { return envelope.joint == kNoJoint; });
  Binding binding = weigh(bare.rig, renumbered, exempt.pieces, context);
  for (Influences& influences : binding.weights) {
    for (std::uint16_t& joint : influences.joints) joint = static_cast<std::uint16_t>(bare.sources[joint]);
  }
  spreadOverTwistJoints(rig, prepared_.mesh(), binding.weights, options.maxInfluences);
  return binding;
}

Binding Binder::weigh(const Rig& rig, const BindOptions& options, const std::vector<bool>& apart,
                      const Context& context) {
  const auto& [method, resolution, maxInfluences, envelopes] = options;
  const Skeleton& skeleton = rig.skeleton;
  const Frame frame = rig.anatomy.upright;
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
      binding = heat.bind(skin, rig, uses, apart, maxInfluences, weighing);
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
  return Binder(prepared).bind({body.skeleton, body.anatomy}, options, context);
}

}  // namespace sinew
