#include "nxa/reader.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "base/error.h"
#include "base/limits.h"
#include "nxa/container.h"
#include "nxa/words.h"

namespace sinew::nxa {
namespace {

Axis readAxis(WordReader& in) {
  const auto code = in.integer<std::uint8_t>();
  if (code >= kAxisCount) in.fail("an axis is out of range");
  return static_cast<Axis>(code);
}

void readFrame(WordReader& in, File& file) { file.character.body.anatomy.upright = {readAxis(in), readAxis(in)}; }

void readHeading(WordReader& in, File& file) { file.character.body.anatomy.upright.yaw = in.fixed(kDegreeOne); }

void readVertices(WordReader& in, File& file) {
  const std::size_t count = in.table(3);
  checkLimit(count, kLimits.vertices, "vertices");
  file.character.body.mesh.positions.resize(count);
  for (Vec3& position : file.character.body.mesh.positions) position = in.position();
}

void readTriangles(WordReader& in, File& file) {
  const std::size_t count = in.table(3);
  checkLimit(count, kLimits.triangles, "triangles");
  file.character.body.mesh.triangles.resize(count);
  for (Triangle& triangle : file.character.body.mesh.triangles) {
    for (std::uint32_t& vertex : triangle) vertex = in.integer<std::uint32_t>();
  }
}

void readSkeleton(WordReader& in, File& file) {
  const std::size_t count = in.table(8);
  checkLimit(count, kLimits.joints, "joints");
  for (std::size_t j = 0; j < count; ++j) {
    file.character.body.skeleton.parents.push_back(in.integer<int>());
    file.character.body.skeleton.positions.push_back(in.position());
    file.bindQuats.push_back(in.rotation());
  }
}

void readWeights(WordReader& in, File& file) {
  file.character.body.weights.resize(in.table(2 * kMaxInfluences));
  for (auto& [joints, weights] : file.character.body.weights) {
    for (std::uint16_t& joint : joints) joint = in.integer<std::uint16_t>();
    for (std::uint16_t& weight : weights) weight = in.integer<std::uint16_t>();
  }
}

/// Every pose is loose until a clip takes it.
void readPoses(WordReader& in, File& file) {
  file.character.loosePoses.resize(in.table(7));
  for (JointPose& pose : file.character.loosePoses) pose = {in.rotation(), in.position()};
}

void readClips(WordReader& in, File& file) {
  const std::size_t jointCount = file.character.body.skeleton.parents.size();
  std::span<const JointPose> library = file.character.loosePoses;
  for (std::size_t left = in.count(4); left > 0; --left) {
    Clip& clip = file.character.clips.emplace_back();
    clip.name = in.text();
    clip.loops = (in.integer<std::uint32_t>() & 1U) != 0;
    clip.times.resize(in.count(1));
    for (double& seconds : clip.times) seconds = in.fixed(kFileUnitsPerSecond);
    if (std::uint64_t{clip.times.size()} * jointCount > library.size()) in.fail("it has more keys than POSE has poses");
    const auto keys = library.first(clip.times.size() * jointCount);
    clip.poses.assign(keys.begin(), keys.end());
    library = library.subspan(keys.size());
  }
  file.character.loosePoses = std::vector(library.begin(), library.end());
}

void readDyna(WordReader& in, File& file) {
  file.character.anchors.resize(in.table(12));
  for (Anchor& anchor : file.character.anchors) {
    anchor = {.side = in.integer<int>(),
              .position = in.position(),
              .stiffness = in.integer<int>(),
              .damping = in.integer<int>(),
              .maxDisplacement = in.fixed(kFileUnitsPerMetre),
              .radius = in.fixed(kFileUnitsPerMetre),
              .falloff = in.integer<int>(),
              .axisMask = in.integer<int>(),
              .stiffnessStep = in.integer<int>(),
              .dampingStep = in.integer<int>()};
  }
}

void readNames(WordReader& in, File& file) {
  const std::size_t count = in.count(1);
  checkLimit(count, kLimits.joints, "joints");
  file.character.labels.names.resize(count);
  for (std::string& name : file.character.labels.names) name = in.text();
}

/// A program that does not know this section carries it along, even when it changes the skeleton. It is then passed
/// over.
void readRoles(WordReader& in, File& file) {
  const auto type = in.integer<std::uint8_t>();
  if (type >= kBodyTypeNames.size()) in.fail("the body type is out of range");
  const std::size_t count = in.count(2);
  checkLimit(count, kLimits.joints, "joints");
  std::vector<int> parents;
  std::vector<Role> roles;
  for (std::size_t j = 0; j < count; ++j) {
    parents.push_back(in.integer<int>());
    const std::optional<Role> role = roleNamed(in.text());
    if (!role) in.fail("a role is unknown");
    roles.push_back(*role);
  }
  Body& body = file.character.body;
  if (parents == body.skeleton.parents)
    body.anatomy = anatomyOf(body.skeleton, static_cast<BodyType>(type), body.anatomy.upright, std::move(roles));
}

std::vector<int> readIndices(WordReader& in) {
  std::vector<int> indices(in.count(1));
  for (int& index : indices) index = in.integer<int>();
  return indices;
}

/// Likewise.
void readSprings(WordReader& in, File& file) {
  const std::vector<int> parents = readIndices(in);
  Springs springs;
  springs.colliders.resize(in.count(8));
  for (Collider& collider : springs.colliders)
    collider = {in.integer<int>(), in.position(), in.position(), in.fixed(kFileUnitsPerMetre)};
  springs.chains.resize(in.count(9));
  for (SpringChain& chain : springs.chains) {
    chain.name = in.text();
    chain.tip = in.position();
    chain.sag = in.position();
    chain.joints.resize(in.count(5));
    for (SpringJoint& spring : chain.joints)
      spring = {in.integer<int>(), in.fixed(kSpringOne), in.fixed(kSpringOne), in.fixed(kSpringOne),
                in.fixed(kFileUnitsPerMetre)};
    chain.colliders = readIndices(in);
  }
  if (parents == file.character.body.skeleton.parents) file.character.springs = std::move(springs);
}

void readJointAxes(WordReader& in, File& file) {
  file.character.labels.axes.resize(in.table(4));
  for (Quat& axes : file.character.labels.axes) axes = in.rotation();
}

std::vector<float> readValues(WordReader& in) {
  std::vector<float> values(in.count(1));
  for (float& value : values) value = static_cast<float>(in.fixed(kAttributeOne));
  return values;
}

void readParts(WordReader& in, File& file) {
  file.character.appearance.parts.resize(in.count(5));
  for (Part& part : file.character.appearance.parts) {
    part.name = in.text();
    part.material = in.integer<int>();
    part.vertexCount = in.integer<std::uint32_t>();
    part.triangleCount = in.integer<std::uint32_t>();
    part.attributes.resize(in.count(3));
    for (Attribute& attribute : part.attributes) {
      attribute.semantic = in.text();
      attribute.width = in.integer<int>();
      attribute.values = readValues(in);
    }
  }
}

void readMorphs(WordReader& in, File& file) {
  std::vector<Part>& parts = file.character.appearance.parts;
  for (std::size_t left = in.count(7); left > 0; --left) {
    const auto part = in.integer<std::uint32_t>();
    if (part >= parts.size()) in.fail("a morph target is for a part that is not there");
    Morph& morph = parts[part].morphs.emplace_back();
    morph.name = in.text();
    morph.weight = in.fixed(kAttributeOne);
    morph.vertices.resize(in.count(1));
    for (std::uint32_t& vertex : morph.vertices) vertex = in.integer<std::uint32_t>();
    for (auto* values : {&morph.positions, &morph.normals, &morph.tangents}) *values = readValues(in);
  }
}

void readMaterials(WordReader& in, File& file) { file.character.appearance.materials = in.text(); }

void readImages(WordReader& in, File& file) {
  file.character.appearance.images.resize(in.count(2));
  for (Image& image : file.character.appearance.images) image = {in.text(), in.blob()};
}

struct SectionReader {
  std::string_view tag;
  void (*read)(WordReader&, File&);
};

/// In this order whatever the file's, since CLIP needs SKEL and POSE, SPRG needs SKEL, ANAT needs FRAM, HDNG and SKEL,
/// and MRPH needs PART.
constexpr std::array<SectionReader, 17> kReaders{{
    {"FRAM", readFrame},
    {"HDNG", readHeading},
    {"VERT", readVertices},
    {"TRIS", readTriangles},
    {"SKEL", readSkeleton},
    {"WGHT", readWeights},
    {"POSE", readPoses},
    {"CLIP", readClips},
    {"DYNA", readDyna},
    {"SPRG", readSprings},
    {"NAME", readNames},
    {"ANAT", readRoles},
    {"AXES", readJointAxes},
    {"PART", readParts},
    {"MRPH", readMorphs},
    {"MATL", readMaterials},
    {"IMAG", readImages},
}};

}  // namespace

File read(std::span<const std::uint8_t> bytes) {
  const std::vector<Section> sections = unpackSections(bytes);
  File file;
  file.version = kVersion;
  for (const auto& [tag, readSection] : kReaders) {
    const auto section = std::ranges::find(sections, tag, &Section::tag);
    if (section == sections.end()) continue;
    WordReader in(*section);
    readSection(in, file);
    in.expectEnd();
  }
  for (const auto& [tag, payload] : sections) {
    file.sections.push_back({tag, payload.size()});
    if (std::ranges::find(kReaders, tag, &SectionReader::tag) == kReaders.end()) {
      file.character.foreignSections.push_back({tag, {payload.begin(), payload.end()}});
    }
  }
  validate(file.character);
  Body& body = file.character.body;
  if (body.anatomy.roles.empty()) body.anatomy = readAnatomy(body);
  return file;
}

}  // namespace sinew::nxa
