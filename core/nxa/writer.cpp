#include "nxa/writer.h"

#include <array>
#include <ranges>
#include <string_view>
#include <utility>

#include "nxa/container.h"
#include "nxa/words.h"

namespace sinew::nxa {
namespace {

// Each function below writes nothing if the character has nothing for its section, which is then left out.

void writeFrame(const Character& character, WordWriter& out) {
  out.integer(std::to_underlying(character.body.anatomy.upright.up));
  out.integer(std::to_underlying(character.body.anatomy.upright.forward));
}

void writeHeading(const Character& character, WordWriter& out) {
  if (const double yaw = character.body.anatomy.upright.yaw; yaw != 0) out.fixed(yaw, kDegreeOne);
}

void writeVertices(const Character& character, WordWriter& out) {
  out.table(character.body.mesh.positions.size(), 3);
  for (const Vec3 position : character.body.mesh.positions) out.position(position);
}

void writeTriangles(const Character& character, WordWriter& out) {
  out.table(character.body.mesh.triangles.size(), 3);
  for (const Triangle& triangle : character.body.mesh.triangles) {
    for (const std::uint32_t vertex : triangle) out.integer(vertex);
  }
}

void writeSkeleton(const Character& character, WordWriter& out) {
  const Skeleton& skeleton = character.body.skeleton;
  out.table(skeleton.size(), 8);
  for (int j = 0; j < skeleton.size(); ++j) {
    out.integer(skeleton.parents[j]);
    out.position(skeleton.positions[j]);
    out.rotation(Quat{});
  }
}

void writeWeights(const Character& character, WordWriter& out) {
  if (character.body.weights.empty()) return;
  out.table(character.body.weights.size(), 2 * kMaxInfluences);
  for (const auto& [joints, weights] : character.body.weights) {
    for (const std::uint16_t joint : joints) out.integer(joint);
    for (const std::uint16_t weight : weights) out.integer(weight);
  }
}

/// The library holds each clip's keys in turn, and then the loose poses.
void writePoses(const Character& character, WordWriter& out) {
  std::size_t records = character.loosePoses.size();
  for (const Clip& clip : character.clips) records += clip.poses.size();
  out.table(records, 7);
  const auto append = [&](const std::vector<JointPose>& poses) {
    for (const auto& [rotation, offset] : poses) {
      out.rotation(rotation);
      out.position(offset);
    }
  };
  for (const Clip& clip : character.clips) append(clip.poses);
  append(character.loosePoses);
}

void writeClips(const Character& character, WordWriter& out) {
  if (character.clips.empty()) return;
  out.count(character.clips.size());
  for (const Clip& clip : character.clips) {
    out.text(clip.name);
    out.integer(clip.loops ? 1 : 0);
    out.count(clip.times.size());
    for (const double seconds : clip.times) out.fixed(seconds, kFileUnitsPerSecond);
  }
}

void writeDyna(const Character& character, WordWriter& out) {
  if (character.anchors.empty()) return;
  out.table(character.anchors.size(), 12);
  for (const Anchor& anchor : character.anchors) {
    out.integer(anchor.side);
    out.position(anchor.position);
    out.integer(anchor.stiffness);
    out.integer(anchor.damping);
    out.fixed(anchor.maxDisplacement, kFileUnitsPerMetre);
    out.fixed(anchor.radius, kFileUnitsPerMetre);
    out.integer(anchor.falloff);
    out.integer(anchor.axisMask);
    out.integer(anchor.stiffnessStep);
    out.integer(anchor.dampingStep);
  }
}

void writeNames(const Character& character, WordWriter& out) {
  if (character.labels.names.empty()) return;
  out.count(character.labels.names.size());
  for (const std::string& name : character.labels.names) out.text(name);
}

void writeAnatomy(const Character& character, WordWriter& out) {
  const Anatomy& anatomy = character.body.anatomy;
  if (anatomy.roles.empty()) return;
  out.integer(std::to_underlying(anatomy.body));
  out.count(anatomy.roles.size());
  for (const auto [parent, role] : std::views::zip(character.body.skeleton.parents, anatomy.roles)) {
    out.integer(parent);
    out.text(nameOf(role));
  }
}

void writeSprings(const Character& character, WordWriter& out) {
  const auto& [chains, colliders] = character.springs;
  if (chains.empty() && colliders.empty()) return;
  out.count(character.body.skeleton.parents.size());
  for (const int parent : character.body.skeleton.parents) out.integer(parent);
  out.count(colliders.size());
  for (const auto& [joint, from, to, radius] : colliders) {
    out.integer(joint);
    out.position(from);
    out.position(to);
    out.fixed(radius, kFileUnitsPerMetre);
  }
  out.count(chains.size());
  for (const SpringChain& chain : chains) {
    out.text(chain.name);
    out.position(chain.tip);
    out.position(chain.sag);
    out.count(chain.joints.size());
    for (const auto& [joint, frequency, damping, gravity, radius] : chain.joints) {
      out.integer(joint);
      for (const double value : {frequency, damping, gravity}) out.fixed(value, kSpringOne);
      out.fixed(radius, kFileUnitsPerMetre);
    }
    out.count(chain.colliders.size());
    for (const int collider : chain.colliders) out.integer(collider);
  }
}

void writeJointAxes(const Character& character, WordWriter& out) {
  if (character.labels.axes.empty()) return;
  out.table(character.labels.axes.size(), 4);
  for (const Quat axes : character.labels.axes) out.rotation(axes);
}

void writeValues(const std::vector<float>& values, WordWriter& out) {
  out.count(values.size());
  for (const float value : values) out.fixed(value, kAttributeOne);
}

void writeParts(const Character& character, WordWriter& out) {
  if (character.appearance.parts.empty()) return;
  out.count(character.appearance.parts.size());
  for (const Part& part : character.appearance.parts) {
    out.text(part.name);
    out.integer(part.material);
    out.integer(part.vertexCount);
    out.integer(part.triangleCount);
    out.count(part.attributes.size());
    for (const Attribute& attribute : part.attributes) {
      out.text(attribute.semantic);
      out.integer(attribute.width);
      writeValues(attribute.values, out);
    }
  }
}

void writeMorphs(const Character& character, WordWriter& out) {
  const std::vector<Part>& parts = character.appearance.parts;
  std::size_t count = 0;
  for (const Part& part : parts) count += part.morphs.size();
  if (count == 0) return;
  out.count(count);
  for (std::size_t p = 0; p < parts.size(); ++p) {
    for (const Morph& morph : parts[p].morphs) {
      out.count(p);
      out.text(morph.name);
      out.fixed(morph.weight, kAttributeOne);
      out.count(morph.vertices.size());
      for (const std::uint32_t vertex : morph.vertices) out.integer(vertex);
      for (const auto* values : {&morph.positions, &morph.normals, &morph.tangents}) writeValues(*values, out);
    }
  }
}

void writeMaterials(const Character& character, WordWriter& out) {
  if (!character.appearance.materials.empty()) out.text(character.appearance.materials);
}

void writeImages(const Character& character, WordWriter& out) {
  if (character.appearance.images.empty()) return;
  out.count(character.appearance.images.size());
  for (const Image& image : character.appearance.images) {
    out.text(image.mimeType);
    out.blob(image.bytes);
  }
}

struct SectionWriter {
  std::string_view tag;
  void (*write)(const Character&, WordWriter&);
};

constexpr std::array<SectionWriter, 17> kWriters{{
    {"FRAM", writeFrame},
    {"HDNG", writeHeading},
    {"VERT", writeVertices},
    {"TRIS", writeTriangles},
    {"SKEL", writeSkeleton},
    {"WGHT", writeWeights},
    {"POSE", writePoses},
    {"CLIP", writeClips},
    {"DYNA", writeDyna},
    {"SPRG", writeSprings},
    {"NAME", writeNames},
    {"ANAT", writeAnatomy},
    {"AXES", writeJointAxes},
    {"PART", writeParts},
    {"MRPH", writeMorphs},
    {"MATL", writeMaterials},
    {"IMAG", writeImages},
}};

}  // namespace

std::vector<std::uint8_t> write(const Character& character) {
  validate(character);
  std::array<std::vector<std::uint8_t>, kWriters.size()> payloads;
  std::vector<Section> sections;
  for (std::size_t i = 0; i < kWriters.size(); ++i) {
    WordWriter out;
    kWriters[i].write(character, out);
    payloads[i] = std::move(out).finish();
    if (!payloads[i].empty()) sections.push_back({std::string(kWriters[i].tag), payloads[i]});
  }
  for (const auto& [tag, payload] : character.foreignSections) sections.push_back({tag, payload});
  return packSections(sections);
}

}  // namespace sinew::nxa
