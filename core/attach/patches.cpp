#include "attach/patches.h"

#include <algorithm>

#include "attach/carriers.h"
#include "attach/drapes.h"
#include "base/disjoint_sets.h"
#include "base/groups.h"
#include "base/scalar.h"
#include "mesh/triangle_tree.h"

namespace sinew {
namespace {

// Of the figure's size.
constexpr double kThickestLimb = 0.09;
constexpr double kTouching = 0.02;
constexpr int kFadingPasses = 2;
// What a vertex may have in place of the number of a declaration.
constexpr int kUndeclared = -1;
constexpr int kSkirtByShape = -2;

/// No arm or leg lies far from the bones of every limb. A piece that is mostly such mistakes and extras, as a staff
/// that was taken for a forearm is, is all extras.
void refuteLimbs(Wearer& wearer, const Pieces& pieces) {
  auto& [labels, loose, extraOfPiece] = wearer.surface;
  const std::vector<double> areas = vertexAreas(wearer.mesh);
  std::vector<double> lead(pieces.count);
  for (std::size_t v = 0; v < areas.size(); ++v) {
    const bool limb = labels[v] == Label::Arm || labels[v] == Label::Leg;
    const bool extra = limb ? clearanceOf(wearer, wearer.mesh.positions[v], false) > kThickestLimb : isExtra(labels[v]);
    lead[pieces.pieceOf[v]] += extra ? areas[v] : -2 * areas[v];
  }
  for (std::size_t v = 0; v < areas.size(); ++v) {
    const Label extra = extraOfPiece[pieces.pieceOf[v]];
    if (lead[pieces.pieceOf[v]] <= 0 || (extra != Label::Prop && extra != Label::Hair)) continue;
    labels[v] = extra;
    loose[v] = true;
  }
}

/// For each vertex of the subject, whether the declaration is about it.
std::vector<bool> chosenBy(const Declaration& said, const Mesh& upright, const PreparedMesh& mesh,
                           const Subject& subject) {
  if (std::uint64_t{said.firstVertex} + said.vertexCount > mesh.mesh().positions.size())
    throw Error(ErrorCode::BadInput, "An attachment is said to be of vertices that the mesh does not have.");
  std::vector<bool> nodes(mesh.proxy().areas.size());
  for (std::uint32_t v = said.firstVertex; v < said.firstVertex + said.vertexCount; ++v) {
    const auto& [corners, shares] = mesh.proxy().embedding[mesh.welded().weldedIndex[v]];
    for (int corner = 0; corner < 3; ++corner) nodes[corners[corner]] = nodes[corners[corner]] || shares[corner] > 0;
  }
  std::vector<bool> pieces(subject.pieces.count);
  if (said.radius == 0 && !said.dabs.empty()) {
    const TriangleTree tree(upright, std::vector<std::uint32_t>(upright.triangles.size()));
    for (const Vec3 dab : said.dabs) {
      if (const auto hit = tree.nearest(dab, Bounds::kFar, 1))
        pieces[subject.pieces.pieceOf[upright.triangles[hit->triangle][0]]] = true;
    }
  }
  std::vector<bool> chosen;
  for (std::size_t v = 0; v < subject.nodes.size(); ++v) {
    const auto covers = [&](Vec3 dab) { return distance(dab, upright.positions[v]) < said.radius; };
    chosen.push_back(nodes[subject.nodes[v]] || pieces[subject.pieces.pieceOf[v]] ||
                     std::ranges::any_of(said.dabs, covers));
  }
  if (!std::ranges::contains(chosen, true))
    throw Error(ErrorCode::BadInput, "None of the figure's vertices is where the attachment is said to be.");
  return chosen;
}

/// The vertices of each loose piece, and of each connected stretch of one label on the others, less those declared.
Groups<std::uint32_t> patchesOf(const Wearer& wearer, const Pieces& pieces, std::span<const int> declared) {
  const std::vector<Label>& labels = wearer.surface.labels;
  DisjointSets patches(labels.size());
  std::vector<std::uint32_t> anyOf(pieces.count);
  for (std::uint32_t v = 0; v < labels.size(); ++v) anyOf[pieces.pieceOf[v]] = v;
  for (std::uint32_t v = 0; v < labels.size(); ++v) {
    if (wearer.surface.loose[v]) patches.join(v, anyOf[pieces.pieceOf[v]]);
  }
  for (const auto [a, b, c] : wearer.mesh.triangles) {
    for (const auto [from, to] : {std::array{a, b}, std::array{b, c}, std::array{c, a}}) {
      if (labels[from] == labels[to]) patches.join(from, to);
    }
  }
  const DisjointSets::Numbering numbers = patches.numbered();
  return {numbers.count, [&](const auto& add) {
            for (std::uint32_t v = 0; v < labels.size(); ++v) {
              if (declared[v] == kUndeclared) add(numbers.numberOf[v], v);
            }
          }};
}

std::vector<std::uint32_t> verticesWith(std::span<const int> values, int value) {
  std::vector<std::uint32_t> vertices;
  for (std::uint32_t v = 0; v < values.size(); ++v) {
    if (values[v] == value) vertices.push_back(v);
  }
  return vertices;
}

bool isInHand(const Wearer& wearer, const Attachment& one) {
  return one.kind == AttachmentKind::Prop && std::ranges::contains(wearer.roles.arms, one.carrier, &Limb::end);
}

/// Whether a piece might be part of a prop: it is off to one side, or was taken for a prop, and no bone runs through
/// it.
bool mayBeHeld(const Wearer& wearer, std::span<const std::uint32_t> piece) {
  const Bounds box = wearer.boundsOfPatch(piece);
  const Label label = wearer.surface.labels[piece.front()];
  const bool aside = std::abs(box.centre().x - wearer.at[wearer.roles.hips()].x) > box.size().x;
  if (wearer.surface.loose[piece.front()])
    return label == Label::Prop || (aside && label != Label::Base && label != Label::Hair);
  return aside && std::ranges::none_of(bonesOf(wearer.skeleton), [&](const Segment& bone) {
           return distance(bone, box.centre()) < 0.03 * wearer.size || box.squaredGapTo(bone.from) == 0;
         });
}

/// A blade is far from the hand, and may have been taken for anything. It goes with the hilt that it touches. `handOf`
/// has the joint that holds each vertex.
bool joinHeldProps(const Wearer& wearer, std::span<const std::span<const std::uint32_t>> pieces,
                   std::vector<int>& handOf) {
  Mesh held{wearer.mesh.positions, wearer.mesh.triangles};
  std::erase_if(held.triangles, [&](const Triangle& triangle) { return handOf[triangle[0]] == kNoJoint; });
  if (held.triangles.empty()) return false;
  const TriangleTree tree(held, std::vector<std::uint32_t>(held.triangles.size()));
  bool joined = false;
  for (const std::span<const std::uint32_t> piece : pieces) {
    for (std::size_t i = 0; i < piece.size() && handOf[piece.front()] == kNoJoint; ++i) {
      const auto hit = tree.nearest(wearer.mesh.positions[piece[i]], kTouching * wearer.size, 1);
      if (!hit) continue;
      for (const std::uint32_t v : piece) handOf[v] = handOf[held.triangles[hit->triangle][0]];
      joined = true;
    }
  }
  return joined;
}

void completeHeldProps(const Wearer& wearer, const Pieces& pieces, std::span<const int> declared,
                       std::vector<Attachment>& attachments) {
  std::vector<int> handOf(declared.size(), kNoJoint);
  for (const Attachment& one : attachments) {
    for (const std::uint32_t v : one.vertices)
      handOf[v] = isInHand(wearer, one) && !one.declared ? one.carrier : kNoJoint;
  }
  if (std::ranges::max(handOf) == kNoJoint) return;
  const Groups<std::uint32_t> all(pieces.count, [&](const auto& add) {
    for (std::uint32_t v = 0; v < declared.size(); ++v) {
      if (declared[v] == kUndeclared) add(pieces.pieceOf[v], v);
    }
  });
  std::vector<std::span<const std::uint32_t>> candidates;
  for (std::size_t piece = 0; piece < all.size(); ++piece) {
    if (!all[piece].empty() && mayBeHeld(wearer, all[piece])) candidates.push_back(all[piece]);
  }
  while (joinHeldProps(wearer, candidates, handOf)) {
  }
  for (Attachment& one : attachments)
    std::erase_if(one.vertices, [&](std::uint32_t v) { return handOf[v] != kNoJoint; });
  for (const Limb& arm : wearer.roles.arms)
    attachments.push_back({AttachmentKind::Prop, Barred::All, arm.end, verticesWith(handOf, arm.end)});
  std::erase_if(attachments, [](const Attachment& one) { return one.vertices.empty(); });
}

/// Hair cards make one head of hair, and a skirt's panels one skirt.
std::vector<Attachment> gathered(std::vector<Attachment> attachments) {
  std::vector<Attachment> all;
  for (Attachment& one : attachments) {
    const auto same = std::ranges::find_if(all, [&](const Attachment& other) {
      return other.kind == one.kind && other.barred == one.barred && other.carrier == one.carrier &&
             (other.declared == one.declared || one.kind == AttachmentKind::Prop);
    });
    if (same == all.end()) {
      all.push_back(std::move(one));
    } else {
      same->vertices.append_range(one.vertices);
      same->declared = same->declared || one.declared;
    }
  }
  return all;
}

/// Where an attachment is one surface with the flesh, its hold grows from their border, so that the skin does not tear.
void fade(std::vector<double>& hold, const Mesh& mesh) {
  for (int pass = 0; pass < kFadingPasses; ++pass) {
    std::vector<double> sums(hold.size());
    std::vector<double> counts(hold.size());
    for (const Triangle& triangle : mesh.triangles) {
      for (const std::uint32_t v : triangle) {
        for (const std::uint32_t other : triangle) sums[v] += hold[other];
        counts[v] += 3;
      }
    }
    for (std::size_t v = 0; v < sums.size(); ++v) {
      if (counts[v] > 0) hold[v] = std::min(hold[v], sums[v] / counts[v]);
    }
  }
}

std::vector<double> holdOf(const Wearer& wearer, const Pieces& pieces, std::span<const Attachment> attachments) {
  std::vector<double> hold(wearer.mesh.positions.size());
  std::vector<int> sizes(pieces.count);
  for (const std::uint32_t piece : pieces.pieceOf) ++sizes[piece];
  for (const Attachment& one : attachments) {
    std::vector<int> missing = sizes;
    for (const std::uint32_t v : one.vertices) --missing[pieces.pieceOf[v]];
    for (const std::uint32_t v : one.vertices) {
      // A label on the body's own surface, right beside a bone, is more likely a mistake, a sleeve or a finger.
      const bool sure = one.declared || missing[pieces.pieceOf[v]] == 0 || wearer.surface.loose[v] ||
                        one.kind == AttachmentKind::Base;
      hold[v] = sure ? 1
                     : smoothstep(kClearOfLimb, 1.5 * kClearOfLimb,
                                  clearanceOf(wearer, wearer.mesh.positions[v], one.barred == Barred::All));
    }
  }
  fade(hold, wearer.mesh);
  return hold;
}

}  // namespace

Outfit sortSurface(Wearer& wearer, const PreparedMesh& mesh, const Subject& subject,
                   std::span<const Declaration> declarations) {
  if (wearer.standsOnTwo()) refuteLimbs(wearer, subject.pieces);
  std::vector<int> declared(subject.nodes.size(), kUndeclared);
  const std::vector<bool> skirts = wearer.standsOnTwo() ? skirtsByShape(wearer, subject.pieces) : std::vector<bool>{};
  for (std::size_t v = 0; v < skirts.size(); ++v) declared[v] = skirts[v] ? kSkirtByShape : kUndeclared;
  for (int d = 0; d < std::ssize(declarations); ++d) {
    const std::vector<bool> chosen = chosenBy(declarations[d], wearer.mesh, mesh, subject);
    for (std::size_t v = 0; v < chosen.size(); ++v) declared[v] = chosen[v] ? d : declared[v];
  }

  std::vector<Attachment> attachments;
  const Groups<std::uint32_t> patches = patchesOf(wearer, subject.pieces, declared);
  for (std::size_t patch = 0; patch < patches.size(); ++patch) {
    if (patches[patch].empty()) continue;
    if (const std::optional<Attachment> found = attachmentAt(wearer, patches[patch]))
      attachments.emplace_back(*found).vertices.assign_range(patches[patch]);
  }
  for (int d = kSkirtByShape; d < std::ssize(declarations); ++d) {
    const Declaration said = d < 0 ? Declaration{AttachmentKind::Skirt} : declarations[d];
    const std::vector<std::uint32_t> patch = verticesWith(declared, d);
    if (d != kUndeclared && !patch.empty() && said.kind != AttachmentKind::Body)
      attachments.emplace_back(declaredAttachment(wearer, patch, said)).vertices = patch;
  }
  if (wearer.standsOnTwo()) completeHeldProps(wearer, subject.pieces, declared, attachments);

  Outfit outfit{gathered(std::move(attachments)), {}, std::vector<double>(declared.size())};
  outfit.hold = holdOf(wearer, subject.pieces, outfit.attachments);
  return outfit;
}

}  // namespace sinew
