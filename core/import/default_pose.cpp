#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "base/error.h"
#include "import/scene.h"

namespace sinew {
namespace {

Vec3 vectorAt(const std::vector<float>& values, std::size_t at) { return {values[at], values[at + 1], values[at + 2]}; }

void store(std::vector<float>& values, std::size_t at, Vec3 vector) {
  for (int axis = 0; axis < 3; ++axis) values[at + axis] = static_cast<float>(vector[axis]);
}

/// Linear blend skinning with `slots` influences a vertex, which are indices into `maps`.
struct Skin {
  std::vector<Affine> maps;
  std::size_t slots = 0;
  std::vector<std::uint16_t> joints{};
  std::vector<float> weights{};

  /// A vertex with no weight follows the first map.
  Affine at(std::size_t vertex) const {
    double total = 0;
    for (std::size_t i = vertex * slots; i < (vertex + 1) * slots; ++i) total += weights[i];
    if (total == 0) return maps[0];
    Affine blend;
    for (std::size_t i = vertex * slots; i < (vertex + 1) * slots; ++i) blend.add(maps[joints[i]], weights[i] / total);
    return blend;
  }
};

Skin skinOf(const Primitive& primitive, std::span<const Affine> world) {
  const auto& [node, part, positions, triangles, nodes, inverseBinds, sets] = primitive;
  if (nodes.empty() || sets.empty()) return {{world[node]}};
  if (!inverseBinds.empty() && inverseBinds.size() < 16 * nodes.size()) {
    throw Error(ErrorCode::BadInput, "A skin does not have an inverse bind matrix for each of its joints.");
  }
  Skin skin{{}, 4 * (sets.size() / 2)};
  for (std::size_t j = 0; j < nodes.size(); ++j)
    skin.maps.push_back(inverseBinds.empty() ? world[nodes[j]] : world[nodes[j]] * affineAt(&inverseBinds[16 * j]));
  for (std::size_t i = 0; i < skin.slots * part.vertexCount; ++i) {
    const auto numberIn = [&](std::size_t column) {
      const std::vector<float>& values = sets[2 * (i % skin.slots / 4) + column].values;
      const std::size_t at = 4 * (i / skin.slots) + i % 4;
      return at < values.size() ? values[at] : 0;
    };
    const bool counts = numberIn(1) > 0;
    const bool known = numberIn(0) >= 0 && numberIn(0) < static_cast<float>(nodes.size());
    if (counts && !known) {
      throw Error(ErrorCode::BadInput, "A vertex is weighted to a joint that its skin does not have.");
    }
    skin.joints.push_back(counts ? static_cast<std::uint16_t>(numberIn(0)) : 0);
    skin.weights.push_back(counts ? numberIn(1) : 0);
  }
  return skin;
}

/// A morph's offsets shrink as much as the direction that they add to does on being made a unit vector.
void turnDirections(const Skin& skin, Attribute& directions, std::vector<Morph>& morphs) {
  auto& [semantic, width, values] = directions;
  const bool areNormals = semantic == "NORMAL";
  const auto turned = [&](const Affine& map, Vec3 v) {
    return areNormals ? map.cofactors().linear(map.determinant() < 0 ? -v : v) : map.linear(v);
  };
  for (Morph& morph : morphs) {
    std::vector<float>& offsets = areNormals ? morph.normals : morph.tangents;
    for (std::size_t i = 0; 3 * i < offsets.size(); ++i) {
      const Affine map = skin.at(morph.vertices[i]);
      const double size = length(turned(map, vectorAt(values, std::size_t{morph.vertices[i]} * width)));
      store(offsets, 3 * i, turned(map, vectorAt(offsets, 3 * i)) / (size > 0 ? size : 1));
    }
  }
  for (std::size_t v = 0, at = 0; at < values.size(); ++v, at += width) {
    const Affine map = skin.at(v);
    const Vec3 direction = normalized(turned(map, vectorAt(values, at)));
    store(values, at, direction == Vec3{} ? kUnitY : direction);
    // A tangent's fourth number is its handedness.
    if (!areNormals) values[at + 3] = (map.determinant() < 0 ? -values[at + 3] : values[at + 3]) < 0 ? -1 : 1;
  }
}

}  // namespace

void addInDefaultPose(Character& character, Primitive primitive, std::span<const Affine> world,
                      std::span<const int> carriers) {
  Part& part = primitive.part;
  for (const Triangle& triangle : primitive.triangles) {
    if (const std::uint32_t last = std::ranges::max(triangle); last >= part.vertexCount)
      throw Error(ErrorCode::BadInput, "A triangle uses vertex {}, but the mesh has only {}; export it again.", last,
                  part.vertexCount);
  }
  // Exporters leave NaN in the UVs and tangents of collapsed faces, where nothing is drawn.
  for (Attribute& attribute : part.attributes)
    std::ranges::replace_if(attribute.values, [](float x) { return !std::isfinite(x); }, 0);
  validate(part, character.appearance.parts.size());
  if (primitive.positions.size() != std::size_t{3} * part.vertexCount) {
    throw Error(ErrorCode::BadInput, "A mesh does not have three coordinates for each vertex.");
  }
  Skin skin = skinOf(primitive, world);
  Mesh& mesh = character.body.mesh;
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  const bool mirrored = part.vertexCount > 0 && skin.at(0).determinant() < 0;
  for (const auto& [a, b, c] : primitive.triangles)
    mesh.triangles.push_back({first + a, first + (mirrored ? c : b), first + (mirrored ? b : c)});
  for (std::size_t v = 0; v < part.vertexCount; ++v)
    mesh.positions.push_back(skin.at(v)(vectorAt(primitive.positions, 3 * v)));
  for (Attribute& attribute : part.attributes) {
    if (attribute.semantic == "NORMAL" || attribute.semantic == "TANGENT") turnDirections(skin, attribute, part.morphs);
  }
  for (Morph& morph : part.morphs) {
    for (std::size_t i = 0; i < morph.vertices.size(); ++i)
      store(morph.positions, 3 * i, skin.at(morph.vertices[i]).linear(vectorAt(morph.positions, 3 * i)));
  }
  character.appearance.parts.push_back(std::move(part));

  if (skin.slots > 0) {
    for (std::uint16_t& joint : skin.joints) joint = static_cast<std::uint16_t>(carriers[primitive.skin[joint]]);
    std::ranges::copy(importWeights(skin.joints, skin.weights, static_cast<int>(skin.slots)),
                      std::back_inserter(character.body.weights));
  } else if (character.body.skeleton.size() > 0) {
    character.body.weights.resize(mesh.positions.size(), rigidlyOn(std::max(carriers[primitive.node], 0)));
  }
}

}  // namespace sinew
