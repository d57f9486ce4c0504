// The module's functions and types for what a character wears and holds.
#include "bind/transfer.h"
#include "dyna/swing.h"
#include "export_function.h"

namespace sinew::wasm {

template <>
struct Names<AttachmentKind> {
  static constexpr std::array kAll = kAttachmentKindNames;
};
template <>
struct Names<SpringPreset> {
  static constexpr std::array kAll = kSpringPresetNames;
};

namespace {

using emscripten::value_object;
using Joints = std::vector<int>;

void registerSprings() {
  listed<Collider>("Collider")
      .field("joint", &Collider::joint)
      .field("from", &Collider::from)
      .field("to", &Collider::to)
      .field("radius", &Collider::radius);
  listed<SpringJoint>("SpringJoint")
      .field("joint", &SpringJoint::joint)
      .field("frequency", &SpringJoint::frequency)
      .field("damping", &SpringJoint::damping)
      .field("gravity", &SpringJoint::gravity)
      .field("radius", &SpringJoint::radius);
  listed<SpringChain>("SpringChain")
      .field("name", &SpringChain::name)
      .field("joints", &SpringChain::joints)
      .field("tip", &SpringChain::tip)
      .field("colliders", &SpringChain::colliders)
      .field("sag", &SpringChain::sag);
  value_object<Springs>("Springs").field("chains", &Springs::chains).field("colliders", &Springs::colliders);
  emscripten::register_type<SpringPreset>(typeScriptUnion<SpringPreset>().c_str());
  emscripten::register_optional<SpringPreset>();
  listed<SpringChange>("SpringChange")
      .field("name", &SpringChange::name)
      .field("joint", &SpringChange::joint)
      .field("removed", &SpringChange::removed)
      .field("preset", &SpringChange::preset)
      .field("frequency", &SpringChange::frequency)
      .field("damping", &SpringChange::damping)
      .field("gravity", &SpringChange::gravity)
      .field("radius", &SpringChange::radius);
}

void registerAttachments() {
  emscripten::register_type<AttachmentKind>(typeScriptUnion<AttachmentKind>().c_str());
  listed<Declaration>("Declaration")
      .field("kind", &Declaration::kind)
      .field("dabs", &Declaration::dabs)
      .field("radius", &Declaration::radius)
      .field("firstVertex", &Declaration::firstVertex)
      .field("vertexCount", &Declaration::vertexCount)
      .field("joint", &Declaration::joint);
  value_object<AttachOptions>("AttachOptions")
      .field("figure", &AttachOptions::figure)
      .field("chains", &AttachOptions::chains)
      .field("declarations", &AttachOptions::declarations);
  listed<AttachmentReport>("AttachmentReport")
      .field("kind", &AttachmentReport::kind)
      .field("carrier", &AttachmentReport::carrier)
      .field("joints", &AttachmentReport::joints)
      .field("chains", &AttachmentReport::chains);
  value_object<DressedRig>("DressedRig")
      .field("skeleton", &DressedRig::skeleton)
      .field("anatomy", &DressedRig::anatomy)
      .field("labels", &DressedRig::labels)
      .field("springs", &DressedRig::springs)
      .field("swings", &DressedRig::swings)
      .field("attachments", &DressedRig::attachments);
  value_object<Transfer>("Transfer").field("weights", &Transfer::weights).field("matched", &Transfer::matched);
}

EMSCRIPTEN_BINDINGS(attachments) {
  registerSprings();
  registerAttachments();
  exportFunction<[](const MeshContext& context, const Mesh&, const Fit& fit, const AttachOptions& options) {
    return context.cache.wardrobe(fit, options, context.threads).rig();
  }>("dressedRig");
  exportFunction<[](const MeshContext& context, const Body& body, const Joints& sources, const Fit& fit,
                    const AttachOptions& attaching, const BindOptions& binding) {
    const Wardrobe& wardrobe = context.cache.wardrobe(fit, attaching, context.threads);
    return wardrobe.bind(context.cache.binder(), {body.skeleton, body.anatomy}, sources, binding, context);
  }>("bindDressed");
  exportFunction<[](const MeshContext& context, const Mesh&, const Body& rigged, int maxInfluences) {
    return transferWeights(context.cache.prepared(), rigged, maxInfluences, context);
  }>("transferWeights");

  exportFunction<[](const Context&, const Springs& springs, const Skeleton& before, const Skeleton& after,
                    const Joints& sources) { return carrySprings(springs, before, after, sources); }>("carrySprings");
  exportFunction<[](const Context&, const Body& body, const Springs& springs,
                    const std::vector<SpringChange>& changes) { return finishedSprings(body, springs, changes); }>(
      "finishedSprings");
  exportFunction<[](const Context&, const Body& body, const Springs& springs, const Clip& clip) {
    return swungClip(body, springs, clip);
  }>("swungClip");
  exportFunction<[](const Context&, SpringPreset preset) { return settingsOf(preset); }>("springPreset");
}

}  // namespace
}  // namespace sinew::wasm
