#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/polyline.h"
#include "rig/skeleton.h"

namespace sinew {

enum class AttachmentKind : std::uint8_t {
  Body,    ///< Flesh, and clothes that bend with it.
  Prop,    ///< Rigid, on a socket.
  Armour,  ///< Rigid, on a joint of the body.
  Base,    ///< It stays on the root.
  Hair,
  Ear,  ///< Or anything else that stands up from the head.
  Tail,
  Wing,
  Cape,
  Skirt,
};
constexpr std::array kAttachmentKindNames{"body", "prop", "armour", "base", "hair",
                                          "ear",  "tail", "wing",   "cape", "skirt"};

/// What a user says that some of the surface is. It is given either by places or by a run of the mesh's vertices.
struct Declaration {
  AttachmentKind kind = AttachmentKind::Body;
  std::vector<Vec3> dabs{};  ///< In model space.
  double radius = 0;         ///< Metres around each dab. At 0, it is the whole of the piece nearest to each.
  std::uint32_t firstVertex = 0;
  std::uint32_t vertexCount = 0;
  std::optional<int> joint{};  ///< What carries it, in place of the one that is found.

  bool operator==(const Declaration&) const = default;
};

struct AttachOptions {
  std::optional<int> figure{};
  bool chains = true;                       ///< Without them, hair and cloth only follow the body.
  std::vector<Declaration> declarations{};  ///< A later one outranks an earlier.

  bool operator==(const AttachOptions&) const = default;
};

/// Which joints may not move an attachment. Each bars all that the one before does.
enum class Barred : std::uint8_t { Arms, Limbs, All };

/// Where a chain is to run, in upright space: its joints, and then its tip.
struct Strand {
  Polyline line;
  int parent = 0;
};

/// One thing that a character wears or holds.
struct Attachment {
  AttachmentKind kind = AttachmentKind::Body;
  Barred barred = Barred::All;
  int carrier = 0;  ///< Takes the barred joints' weight: a joint, or kNoJoint for the nearest part of the spine.
  std::vector<std::uint32_t> vertices{};  ///< The subject's.
  bool declared = false;
  std::vector<Strand> strands{};  ///< In order across it.
  bool ring = false;              ///< Whether the last strand is beside the first.
};

/// All that is attached to a subject.
struct Outfit {
  std::vector<Attachment> attachments;
  /// For each vertex, from 0 to 1. They fall to nothing where an attachment is one surface with the flesh.
  std::vector<double> hold;     ///< How much of the barred joints' weight is taken from them.
  std::vector<double> freedom;  ///< How far chains may move it.
};

}  // namespace sinew
