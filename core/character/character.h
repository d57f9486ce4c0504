#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "anatomy/anatomy.h"
#include "mesh/appearance.h"
#include "mesh/mesh.h"
#include "rig/anchor.h"
#include "rig/clip.h"
#include "rig/skeleton.h"
#include "rig/springs.h"
#include "rig/weights.h"

namespace sinew {

/// An NXA section that this version does not know, kept so that it can be written back.
struct ForeignSection {
  std::string tag;
  std::vector<std::uint8_t> payload;
};

/// The part of a character that deforms: what soft tissue and motion work on.
struct Body {
  Anatomy anatomy;
  Mesh mesh;
  Skeleton skeleton;
  std::vector<Influences> weights;  ///< One set a vertex, or none before binding.
};

/// Everything that an NXA file holds. Any member may be empty: a bare mesh and a library of motion are characters too.
struct Character {
  Body body;
  Appearance appearance;
  JointLabels labels;
  std::vector<Anchor> anchors;
  std::vector<Clip> clips;
  std::vector<JointPose> loosePoses;  ///< Poses of the library that no clip uses, each one entry a joint.
  std::vector<ForeignSection> foreignSections;
  Springs springs{};
};

/// For a body that came without one, and stands as its `anatomy.upright` declares. See anatomy/read_anatomy.h.
Anatomy readAnatomy(const Body& body, std::optional<BodyType> type = {});

/// Refuses a body without a surface, a skeleton and weights.
void requireSkin(const Body& body);

/// The one check of every invariant, which all that is read or written passes.
void validate(const Character& character);

}  // namespace sinew
