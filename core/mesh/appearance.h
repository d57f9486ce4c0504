#pragma once

#include <cstdint>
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

/// A run of a mesh's vertices and triangles that is drawn with one material. Parts tile the mesh in order.
struct Part {
  std::string name;
  int material = -1;  ///< Index into the materials, or -1 for none.
  std::uint32_t vertexCount = 0;
  std::uint32_t triangleCount = 0;
  std::vector<Attribute> attributes;
};

struct Image {
  std::string mimeType;
  std::vector<std::uint8_t> bytes;  ///< The file as it came, never decoded.
};

/// All that says how a mesh looks. The core carries it, and reads only the normals and tangents, to turn them.
struct Appearance {
  std::vector<Part> parts;
  std::string materials;  ///< glTF 2.0 JSON with `materials`, `textures` and `samplers`; empty if there are none.
  std::vector<Image> images;
};

/// Refuses parts that do not tile `mesh`, and attributes of the wrong size. No parts at all is allowed.
void validate(const Appearance& appearance, const Mesh& mesh);

}  // namespace sinew
