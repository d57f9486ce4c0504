// The core's structs as JavaScript objects. The TypeScript declarations are generated from these.
#include "base/limits.h"
#include "character/deformation.h"
#include "character/placement.h"
#include "dyna/chest.h"
#include "dyna/measure.h"
#include "dyna/tissue.h"
#include "marshal.h"
#include "motion/retarget.h"
#include "nxa/reader.h"
#include "rig/bind_quats.h"
#include "rig/node_tracks.h"

namespace sinew::wasm {
namespace {

using emscripten::register_type;
using emscripten::value_object;

template <Packed... Elements>
void registerPacked() {
  (register_type<std::vector<Elements>>((std::string(Packing<Elements>::kArray) + "<ArrayBuffer>").c_str()), ...);
}

template <Named... Enums>
void registerEnums() {
  (register_type<Enums>(typeScriptUnion<Enums>().c_str()), ...);
}

void registerBasics() {
  registerPacked<std::uint8_t, std::uint16_t, std::uint32_t, float, double, Vec3, Quat, JointPose, Triangle,
                 Influences>();
  register_type<std::vector<int>>("number[]");
  register_type<std::vector<std::string>>("string[]");
  registerEnums<Axis, BindMethod, Blending, BodyType, ChainKind, ErrorCode, Falloff>();
  emscripten::register_optional<Axis>();
  emscripten::register_optional<BodyType>();
  emscripten::register_optional<Falloff>();
  emscripten::register_optional<int>();
  emscripten::register_optional<double>();

  emscripten::value_array<Vec3>("Vec3").element(&Vec3::x).element(&Vec3::y).element(&Vec3::z);
  emscripten::register_optional<Vec3>();
  const std::string frame = std::format("{{ up: {0}; forward: {0}; yaw?: number }}", typeScriptUnion<Axis>());
  register_type<Frame>(frame.c_str());
  register_type<Stance>(("{ frame: " + frame + "; metresPerUnit: number; footing?: Vec3 }").c_str());
  listed<Warning>("Warning")
      .field("code", &Warning::code)
      .field("count", &Warning::count)
      .field("message", &Warning::message);
  value_object<Limits>("Limits")
      .field("fileBytes", &Limits::fileBytes)
      .field("triangles", &Limits::triangles)
      .field("vertices", &Limits::vertices)
      .field("joints", &Limits::joints)
      .field("jointPoses", &Limits::jointPoses)
      .field("minResolution", &Limits::minResolution)
      .field("maxResolution", &Limits::maxResolution);
}

void registerAppearance() {
  listed<Attribute>("Attribute")
      .field("semantic", &Attribute::semantic)
      .field("width", &Attribute::width)
      .field("values", &Attribute::values);
  listed<Morph>("Morph")
      .field("name", &Morph::name)
      .field("weight", &Morph::weight)
      .field("vertices", &Morph::vertices)
      .field("positions", &Morph::positions)
      .field("normals", &Morph::normals)
      .field("tangents", &Morph::tangents);
  listed<Part>("Part")
      .field("name", &Part::name)
      .field("material", &Part::material)
      .field("vertexCount", &Part::vertexCount)
      .field("triangleCount", &Part::triangleCount)
      .field("attributes", &Part::attributes)
      .field("morphs", &Part::morphs);
  listed<Image>("Image").field("mimeType", &Image::mimeType).field("bytes", &Image::bytes);
  value_object<Appearance>("Appearance")
      .field("parts", &Appearance::parts)
      .field("materials", &Appearance::materials)
      .field("images", &Appearance::images);
}

void registerAnatomy() {
  std::string roles;
  for (const Role role : allRoles()) roles += (roles.empty() ? "'" : " | '") + nameOf(role) + "'";
  register_type<Role>(roles.c_str());
  register_type<std::vector<Role>>(("(" + roles + ")[]").c_str());
  emscripten::register_optional<Role>();
  listed<Chain>("Chain").field("kind", &Chain::kind).field("side", &Chain::side).field("joints", &Chain::joints);
  value_object<Anatomy>("Anatomy")
      .field("body", &Anatomy::body)
      .field("upright", &Anatomy::upright)
      .field("roles", &Anatomy::roles)
      .field("chains", &Anatomy::chains);
  value_object<Rig>("Rig").field("skeleton", &Rig::skeleton).field("anatomy", &Rig::anatomy);
}

void registerCharacter() {
  value_object<Mesh>("Mesh").field("positions", &Mesh::positions).field("triangles", &Mesh::triangles);
  value_object<Skeleton>("Skeleton").field("parents", &Skeleton::parents).field("positions", &Skeleton::positions);
  value_object<JointLabels>("JointLabels").field("names", &JointLabels::names).field("axes", &JointLabels::axes);
  listed<Clip>("Clip")
      .field("name", &Clip::name)
      .field("loops", &Clip::loops)
      .field("times", &Clip::times)
      .field("poses", &Clip::poses);
  listed<Anchor>("Anchor")
      .field("side", &Anchor::side)
      .field("position", &Anchor::position)
      .field("stiffness", &Anchor::stiffness)
      .field("damping", &Anchor::damping)
      .field("maxDisplacement", &Anchor::maxDisplacement)
      .field("radius", &Anchor::radius)
      .field("falloff", &Anchor::falloff)
      .field("axisMask", &Anchor::axisMask)
      .field("stiffnessStep", &Anchor::stiffnessStep)
      .field("dampingStep", &Anchor::dampingStep);
  listed<ForeignSection>("ForeignSection")
      .field("tag", &ForeignSection::tag)
      .field("payload", &ForeignSection::payload);
  value_object<Body>("Body")
      .field("anatomy", &Body::anatomy)
      .field("mesh", &Body::mesh)
      .field("skeleton", &Body::skeleton)
      .field("weights", &Body::weights);
  value_object<Character>("Character")
      .field("body", &Character::body)
      .field("appearance", &Character::appearance)
      .field("labels", &Character::labels)
      .field("anchors", &Character::anchors)
      .field("clips", &Character::clips)
      .field("loosePoses", &Character::loosePoses)
      .field("foreignSections", &Character::foreignSections)
      .field("springs", &Character::springs);
}

void registerOptions() {
  listed<Envelope>("Envelope")
      .field("joint", &Envelope::joint)
      .field("falloff", &Envelope::falloff)
      .field("strength", &Envelope::strength);
  value_object<BindOptions>("BindOptions")
      .field("method", &BindOptions::method)
      .field("resolution", &BindOptions::resolution)
      .field("maxInfluences", &BindOptions::maxInfluences)
      .field("envelopes", &BindOptions::envelopes);
  value_object<MotionOptions>("MotionOptions")
      .field("inPlace", &MotionOptions::inPlace)
      .field("mirror", &MotionOptions::mirror)
      .field("armSpace", &MotionOptions::armSpace)
      .field("energy", &MotionOptions::energy)
      .field("stride", &MotionOptions::stride)
      .field("posture", &MotionOptions::posture);
  listed<JointMatch>("JointMatch").field("target", &JointMatch::target).field("source", &JointMatch::source);
}

void registerBinding() {
  value_object<CellCounts>("CellCounts")
      .field("surface", &CellCounts::surface)
      .field("interior", &CellCounts::interior)
      .field("exterior", &CellCounts::exterior);
  value_object<BindReport>("BindReport")
      .field("method", &BindReport::method)
      .field("gridSize", &BindReport::gridSize)
      .field("cells", &BindReport::cells)
      .field("openShell", &BindReport::openShell)
      .field("projectedJoints", &BindReport::projectedJoints)
      .field("fallbackVertices", &BindReport::fallbackVertices)
      .field("floorRoots", &BindReport::floorRoots)
      .field("controls", &BindReport::controls)
      .field("endMarkers", &BindReport::endMarkers)
      .field("rigidParts", &BindReport::rigidParts);
  value_object<Squeeze>("Squeeze").field("girth", &Squeeze::girth).field("determinant", &Squeeze::determinant);
  value_object<Squeezes>("Squeezes")
      .field("linear", &Squeezes::linear)
      .field("dualQuaternion", &Squeezes::dualQuaternion);
  listed<JointDeformation>("JointDeformation")
      .field("joint", &JointDeformation::joint)
      .field("twisted", &JointDeformation::twisted)
      .field("inClips", &JointDeformation::inClips);
  value_object<Binding>("Binding").field("weights", &Binding::weights).field("report", &Binding::report);
}

void registerResults() {
  listed<AnchorResponse>("AnchorResponse")
      .field("frequency", &AnchorResponse::frequency)
      .field("travel", &AnchorResponse::travel)
      .field("torsoMovement", &AnchorResponse::torsoMovement);
  value_object<TissueResponse>("TissueResponse")
      .field("anchors", &TissueResponse::anchors)
      .field("coherence", &TissueResponse::coherence);
  value_object<Chest>("Chest")
      .field("anchors", &Chest::anchors)
      .field("bulge", &Chest::bulge)
      .field("warnings", &Chest::warnings);
  listed<TissueMotion>("TissueMotion")
      .field("vertices", &TissueMotion::vertices)
      .field("shares", &TissueMotion::shares)
      .field("ticksPerSecond", &TissueMotion::ticksPerSecond)
      .field("offsets", &TissueMotion::offsets);
  listed<NodeTrack>("NodeTrack")
      .field("rotations", &NodeTrack::rotations)
      .field("translations", &NodeTrack::translations);
  value_object<BindQuatsReport>("BindQuatsReport")
      .field("joints", &BindQuatsReport::joints)
      .field("identity", &BindQuatsReport::identity)
      .field("largestDegrees", &BindQuatsReport::largestDegrees)
      .field("turnedJoints", &BindQuatsReport::turnedJoints);
  listed<nxa::SectionSize>("SectionSize").field("tag", &nxa::SectionSize::tag).field("bytes", &nxa::SectionSize::bytes);
  value_object<nxa::File>("NxaFile")
      .field("version", &nxa::File::version)
      .field("sections", &nxa::File::sections)
      .field("bindQuats", &nxa::File::bindQuats)
      .field("character", &nxa::File::character);
}

EMSCRIPTEN_BINDINGS(types) {
  registerBasics();
  registerAppearance();
  registerAnatomy();
  registerCharacter();
  registerOptions();
  registerBinding();
  registerResults();
}

}  // namespace
}  // namespace sinew::wasm
