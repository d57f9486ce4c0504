#include "fit/attachments.h"

#include <algorithm>
#include <cmath>

#include "anatomy/tetrapod.h"
#include "base/bounds.h"
#include "base/disjoint_sets.h"
#include "base/groups.h"
#include "base/scalar.h"

namespace sinew {
namespace {

// Of the figure's size.
constexpr double kWithinReach = 0.08;
constexpr double kClearOfLimb = 0.05;
constexpr double kThickestLimb = 0.09;
/// A patch of the body's own surface that is smaller is a fingertip.
constexpr double kSmallestProp = 0.15;
constexpr int kFadingPasses = 2;

/// Decides what carries each patch of one label.
class Carriers {
 public:
  Carriers(const Body& body, const LabelledMesh& labelled)
      : body_(labelled),
        at_(toUpright(body.skeleton.positions, body.anatomy.upright)),
        size_(boundsOf(at_).longestSide()),
        roles_(*tetrapodOf(body.skeleton, body.anatomy)) {}

  Attachment of(std::span<const std::uint32_t> patch) const {
    const Label label = body_.surface.labels[patch.front()];
    if (!isExtra(label)) return {};
    if (!roles_.onAllFours) {
      const Bounds box = boundsOfPatch(patch);
      if (label == Label::Prop && !body_.surface.loose[patch.front()] && box.longestSide() < kSmallestProp * size_)
        return {};
      const Side side = std::ranges::min(kSides, {}, [&](Side one) { return gapToHand(box, one); });
      const bool onAnArm = body_.surface.loose[patch.front()] && hangsOnAnArm(patch, box, side);
      if ((onAnArm || label == Label::Prop) && gapToHand(box, side) < kWithinReach * size_)
        return {1, Barred::All, roles_.arms[side].end};
      if (onAnArm) return {};
    }
    if (label == Label::Hair && !roles_.neck.empty()) return {1, Barred::Limbs, roles_.neck.back()};
    return {1, label == Label::Wing || hangsBehind(patch) ? Barred::Limbs : Barred::Arms, kNoJoint};
  }

  /// How far a point is from the bones of the hands, and unless `handsAlone` from those of all four limbs, in sizes of
  /// the figure.
  double clearanceOf(Vec3 point, bool handsAlone) const {
    double least = Bounds::kFar;
    for (const Limb& arm : roles_.arms)
      least = std::min(least, distance(Segment{at_[arm.end], lerp(at_[arm.lower], at_[arm.end], 1.6)}, point));
    for (const Limb& limb : {roles_.arms[Left], roles_.arms[Right], roles_.legs[Left], roles_.legs[Right]}) {
      if (handsAlone) break;
      least = std::min({least, distance(Segment{at_[limb.upper], at_[limb.lower]}, point),
                        distance(Segment{at_[limb.lower], at_[limb.end]}, point)});
    }
    return least / size_;
  }

 private:
  Bounds boundsOfPatch(std::span<const std::uint32_t> patch) const {
    Bounds box;
    for (const std::uint32_t v : patch) box.include(body_.mesh.positions[v]);
    return box;
  }

  /// A staff may have vertices only at its ends, so this goes by its box.
  double gapToHand(const Bounds& box, Side side) const {
    const Limb& arm = roles_.arms[side];
    const Segment hand{lerp(at_[arm.lower], at_[arm.end], 0.5), lerp(at_[arm.lower], at_[arm.end], 1.4)};
    return std::sqrt(box.squaredGapTo(hand.to)) + 0.1 * distance(hand, box.centre());
  }

  /// Whatever its label, a piece does if it comes much nearer to an arm than to the trunk and the head, as a shield
  /// or a sleeve does and no cape, wing, skirt or pigtail.
  bool hangsOnAnArm(std::span<const std::uint32_t> patch, const Bounds& box, Side side) const {
    const Limb& arm = roles_.arms[side];
    const Vec3 hips = at_[roles_.hips()];
    if (box.low.x < hips.x && box.high.x > hips.x) return false;
    const Segment forearm{at_[arm.lower], lerp(at_[arm.lower], at_[arm.end], 1.4)};
    const Segment trunk{hips, lerp(hips, at_[roles_.chest()], 3)};
    double toArm = std::sqrt(box.squaredGapTo(forearm.to)) + kClearOfLimb * size_;
    double toTrunk = Bounds::kFar;
    for (const std::uint32_t v : patch) {
      toArm = std::min(toArm, distance(forearm, body_.mesh.positions[v]));
      toTrunk = std::min(toTrunk, distance(trunk, body_.mesh.positions[v]));
    }
    return toArm < std::min(kWithinReach * size_, toTrunk / 2) && toTrunk > 0.4 * distance(trunk, forearm.from);
  }

  /// A cape does, from above the waist. A skirt or a robe goes round the legs, which must move it.
  bool hangsBehind(std::span<const std::uint32_t> patch) const {
    const Vec3 hips = at_[roles_.hips()];
    double top = -Bounds::kFar;
    int below = 0;
    int inFront = 0;
    for (const std::uint32_t v : patch) {
      const Vec3 point = body_.mesh.positions[v];
      top = std::max(top, point.y);
      below += point.y < hips.y ? 1 : 0;
      inFront += point.y < hips.y && point.z > hips.z + 0.03 * size_ ? 1 : 0;
    }
    return top > midpoint(hips, at_[roles_.chest()]).y && inFront <= 0.12 * below;
  }

  const LabelledMesh& body_;
  std::vector<Vec3> at_;
  double size_;
  Tetrapod roles_;
};

/// No arm or leg lies far from the bones of every limb. A piece that is mostly such mistakes and extras, as a staff
/// that was taken for a forearm is, is all extras.
void refuteLimbs(LabelledMesh& body, const Pieces& pieces, const Carriers& carriers) {
  auto& [labels, loose, extraOfPiece] = body.surface;
  const std::vector<double> areas = vertexAreas(body.mesh);
  std::vector<double> lead(pieces.count);
  for (std::size_t v = 0; v < areas.size(); ++v) {
    const bool limb = labels[v] == Label::Arm || labels[v] == Label::Leg;
    const bool extra = limb ? carriers.clearanceOf(body.mesh.positions[v], false) > kThickestLimb : isExtra(labels[v]);
    lead[pieces.pieceOf[v]] += extra ? areas[v] : -2 * areas[v];
  }
  for (std::size_t v = 0; v < areas.size(); ++v) {
    const Label extra = extraOfPiece[pieces.pieceOf[v]];
    if (lead[pieces.pieceOf[v]] <= 0 || (extra != Label::Prop && extra != Label::Hair)) continue;
    labels[v] = extra;
    loose[v] = true;
  }
}

/// The vertices of each loose piece, and of each connected stretch of one label on the others.
Groups<std::uint32_t> patchesOf(const LabelledMesh& body, const Pieces& pieces) {
  const std::vector<Label>& labels = body.surface.labels;
  DisjointSets patches(labels.size());
  std::vector<std::uint32_t> anyOf(pieces.count);
  for (std::uint32_t v = 0; v < labels.size(); ++v) anyOf[pieces.pieceOf[v]] = v;
  for (std::uint32_t v = 0; v < labels.size(); ++v) {
    if (body.surface.loose[v]) patches.join(v, anyOf[pieces.pieceOf[v]]);
  }
  for (const auto [a, b, c] : body.mesh.triangles) {
    for (const auto [from, to] : {std::array{a, b}, std::array{b, c}, std::array{c, a}}) {
      if (labels[from] == labels[to]) patches.join(from, to);
    }
  }
  const DisjointSets::Numbering numbers = patches.numbered();
  return {numbers.count, [&](const auto& add) {
            for (std::uint32_t v = 0; v < labels.size(); ++v) add(numbers.numberOf[v], v);
          }};
}

/// Where an extra is one surface with the flesh, its hold grows from their border, so that the skin does not tear.
void fade(std::vector<Attachment>& attachments, const Mesh& mesh) {
  for (int pass = 0; pass < kFadingPasses; ++pass) {
    std::vector<double> sums(attachments.size());
    std::vector<double> counts(attachments.size());
    for (const Triangle& triangle : mesh.triangles) {
      for (const std::uint32_t v : triangle) {
        for (const std::uint32_t other : triangle) sums[v] += attachments[other].hold;
        counts[v] += 3;
      }
    }
    for (std::size_t v = 0; v < sums.size(); ++v) {
      if (counts[v] > 0) attachments[v].hold = std::min(attachments[v].hold, sums[v] / counts[v]);
    }
  }
}

/// For each vertex of a humanoid or a quadruped.
std::vector<Attachment> wornAndHeld(const Body& body, const Pieces& pieces, LabelledMesh& labelled) {
  const Carriers carriers(body, labelled);
  if (body.anatomy.body == BodyType::Humanoid) refuteLimbs(labelled, pieces, carriers);
  const Groups<std::uint32_t> patches = patchesOf(labelled, pieces);
  std::vector<Attachment> own(labelled.mesh.positions.size());
  for (std::size_t patch = 0; patch < patches.size(); ++patch) {
    const Attachment attachment = carriers.of(patches[patch]);
    for (const std::uint32_t v : patches[patch]) {
      own[v] = attachment;
      // A label on the body's own surface, right beside a bone, is more likely a mistake, a sleeve or a finger.
      if (attachment.hold == 0 || labelled.surface.loose[v]) continue;
      const double clearance = carriers.clearanceOf(labelled.mesh.positions[v], attachment.barred == Barred::All);
      own[v].hold = smoothstep(kClearOfLimb, 1.5 * kClearOfLimb, clearance);
    }
  }
  return own;
}

}  // namespace

std::vector<Attachment> attachmentsOf(const Body& body, const Subject& subject, LabelledMesh labelled,
                                      std::size_t nodeCount) {
  constexpr Attachment kOnTheRoot{1, Barred::All, 0};
  std::vector<Attachment> own = body.anatomy.body == BodyType::Creature ? std::vector<Attachment>(subject.nodes.size())
                                                                        : wornAndHeld(body, subject.pieces, labelled);
  for (std::size_t v = 0; v < own.size(); ++v) {
    if (labelled.surface.labels[v] == Label::Base) own[v] = kOnTheRoot;
  }
  fade(own, labelled.mesh);
  std::vector<Attachment> attachments(nodeCount, kOnTheRoot);
  for (std::size_t v = 0; v < own.size(); ++v) attachments[subject.nodes[v]] = own[v];
  return attachments;
}

}  // namespace sinew
