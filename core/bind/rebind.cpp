#include "bind/rebind.h"

#include <algorithm>
#include <utility>

#include "rig/mixture.h"

namespace sinew {
namespace {

/// Of a piece's vertices. One that has more on attached joints is an attachment, and keeps the weights at its join too.
constexpr double kMostlyAttached = 0.25;

/// With all that is beneath them. None, if the body's weights make no use of them.
std::vector<bool> attachedJoints(const Body& body, const Springs& springs) {
  const std::vector<bool> swinging = swingingJoints(springs, body.skeleton.size());
  std::vector<bool> attached(body.skeleton.size());
  for (int j = 0; j < body.skeleton.size(); ++j) {
    const int parent = body.skeleton.parents[j];
    const BodyPart part = body.anatomy.roles.empty() ? BodyPart::None : body.anatomy.roles[j].part;
    const bool own = (part >= BodyPart::Hair && part <= BodyPart::Socket) || (swinging[j] && part != BodyPart::Tail);
    attached[j] = parent != kNoJoint && (own || attached[parent]);
  }
  const bool used =
      std::ranges::any_of(body.weights, [&](const Influences& one) { return shareOf(one, attached) > 0; });
  return used ? attached : std::vector<bool>(attached.size());
}

struct KeptPieces {
  std::vector<bool> kept;   ///< For each piece, whether its weights are to stay.
  std::vector<bool> apart;  ///< And whether no other is to follow it. A neck does follow a head.
};

KeptPieces keptPieces(const PreparedMesh& mesh, const Body& body, const std::vector<bool>& attached) {
  struct Tally {
    double vertices = 0;
    double attached = 0;
    double area = 0;
    int joint = kNoJoint;
    bool rigid = true;
  };
  std::vector<Tally> pieces(mesh.pieces().count);
  for (std::size_t v = 0; v < body.weights.size(); ++v) {
    Tally& piece = pieces[mesh.pieces().pieceOf[mesh.welded().weldedIndex[v]]];
    if (piece.vertices++ == 0) piece.joint = body.weights[v].joints[0];
    piece.rigid = piece.rigid && body.weights[v].weights[0] == kWeightSum &&
                  std::cmp_equal(piece.joint, body.weights[v].joints[0]);
    piece.attached += shareOf(body.weights[v], attached) > 0 ? 1 : 0;
  }
  double area = 0;
  std::vector<double> carried(body.skeleton.size());
  for (std::size_t node = 0; node < mesh.proxy().areas.size(); ++node) {
    Tally& piece = pieces[mesh.proxy().pieceOf[node]];
    piece.area += mesh.proxy().areas[node];
    area += mesh.proxy().areas[node];
    if (piece.rigid && piece.vertices > 0) carried[piece.joint] += mesh.proxy().areas[node];
  }
  const auto isHead = [&](int joint) {
    return !body.anatomy.roles.empty() && body.anatomy.roles[joint].part == BodyPart::Head;
  };
  // A joint that has most of the surface to itself stands in for weights that were never made, unless it is a big head.
  const auto standsIn = [&](int joint) { return carried[joint] > area / 2 && !isHead(joint); };
  KeptPieces found;
  for (const Tally& piece : pieces) {
    const bool worn = piece.attached > kMostlyAttached * piece.vertices && piece.area < area / 2;
    const bool kept = piece.vertices > 0 && pieces.size() > 1 && (worn || (piece.rigid && !standsIn(piece.joint)));
    found.kept.push_back(kept);
    found.apart.push_back(kept && (worn || !isHead(piece.joint)));
  }
  return found;
}

}  // namespace

Binding rebind(Binder& binder, const PreparedMesh& mesh, const Body& body, const Springs& springs,
               const BindOptions& options, const Context& context) {
  if (body.weights.empty()) return binder.bind({body.skeleton, body.anatomy}, options, context);
  requireSkin(body);
  validate(springs, body.skeleton);
  const std::vector<bool> attached = attachedJoints(body, springs);
  const auto [kept, apart] = keptPieces(mesh, body, attached);
  Binding binding = binder.bind({body.skeleton, body.anatomy}, options, context, {attached, apart});
  if (!std::ranges::contains(kept, true) && !std::ranges::contains(attached, true)) return binding;
  for (std::size_t v = 0; v < body.weights.size(); ++v) {
    const Influences& old = body.weights[v];
    if (kept[mesh.pieces().pieceOf[mesh.welded().weldedIndex[v]]]) {
      binding.weights[v] = Mixture(old).normalised(options.maxInfluences);
    } else if (const double share = shareOf(old, attached); share > 0) {
      Mixture mixture(binding.weights[v], 1 - share);
      for (int slot = 0; slot < kMaxInfluences; ++slot) {
        if (attached[old.joints[slot]])
          mixture.add(old.joints[slot], static_cast<double>(old.weights[slot]) / kWeightSum);
      }
      binding.weights[v] = mixture.normalised(options.maxInfluences);
    }
  }
  return binding;
}

}  // namespace sinew
