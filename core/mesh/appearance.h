#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "mesh/mesh.h"

namespace sinew {

/// One value for each vertex of a part, such as its normal.
struct Attribute {
  std::string semantic;  ///< glTF's name: NORMAL, TANGENT, TEXCOORD_0, COLOR_0 and so on.
  int width = 0;         ///< Numbers a vertex, from 1 to 4.
  std::vector<float> values;
};

/// A morph target, or blend shape. It lists only the vertices that it changes, which in a face's are few.
struct Morph {
  std::string name;
  double weight = 0;                    ///< How much of it is shown by default.
  std::vector<std::uint32_t> vertices;  ///< Rising, and counted from the part's first.
  std::vector<float> positions;         ///< What it adds to each of those: x, y, z, in model space and metres.
  std::vector<float> normals;           ///< Likewise, or none.
  std::vector<float> tangents;          ///< Likewise, or none.
};

/// A run of a mesh's vertices and triangles that is drawn with one material. Parts tile the mesh in order.
struct Part {
  std::string name;
  int material = -1;  ///< Index into the materials, or -1 for none.
  std::uint32_t vertexCount = 0;
  std::uint32_t triangleCount = 0;
  std::vector<Attribute> attributes;
  std::vector<Morph> morphs{};
};

struct Image {
  std::string mimeType;
  std::vector<std::uint8_t> bytes;  ///< The file as it came, never decoded.
};

/// All that says how a mesh looks. The core carries it, and touches only its directions and morphs, to turn them.
struct Appearance {
  std::vector<Part> parts;
  std::string materials;  ///< glTF 2.0 JSON with `materials`, `textures` and `samplers`; empty if there are none.
  std::vector<Image> images;
};

/// Refuses attributes or morphs of the wrong size. `index` is the part's, for the message.
void validate(const Part& part, std::size_t index);

/// Refuses parts that do not tile `mesh`, or are unsound themselves. No parts at all is allowed.
void validate(const Appearance& appearance, const Mesh& mesh);

/// The new value of a vector at a vertex of the mesh.
using VectorMap = std::function<Vec3(std::uint32_t vertex, Vec3 vector)>;

/// Follows a mesh that has been moved. `turn` is for normals, tangents and what morphs add to them, and `carry` for
/// what morphs add to positions.
void moveVectors(Appearance& appearance, const VectorMap& turn, const VectorMap& carry);

}  // namespace sinew
