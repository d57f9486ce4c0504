#include "fit/extras.h"

#include <algorithm>

#include "anatomy/tetrapod.h"
#include "base/parallel.h"
#include "fit/attachments.h"

namespace sinew {
namespace {

/// Moves weight from barred joints to carriers.
class Reweigher {
 public:
  Reweigher(const Body& body, int maxInfluences)
      : skeleton_(body.skeleton), barredFrom_(body.skeleton.size(), Barred::All), maxInfluences_(maxInfluences) {
    if (body.anatomy.body == BodyType::Creature) return;
    const Tetrapod roles = *tetrapodOf(skeleton_, body.anatomy);
    spine_ = roles.spine;
    for (int j = 0; j < skeleton_.size(); ++j) {
      const Region region = regionOf(j, skeleton_, roles);
      if (region >= Region::LeftArm) barredFrom_[j] = region <= Region::RightArm ? Barred::Arms : Barred::Limbs;
    }
  }

  Influences attach(const Influences& old, Vec3 point, const Attachment& attachment) const {
    std::array<Claim, kMaxInfluences + 2> claims;
    std::size_t count = 0;
    const auto give = [&](int joint, double weight) {
      const std::size_t slot =
          std::ranges::find(claims.begin(), claims.begin() + count, joint, &Claim::joint) - claims.begin();
      count = std::max(count, slot + 1);
      claims[slot] = {joint, claims[slot].strength + fractionalClaim(joint, weight).strength};
    };
    double taken = 0;
    for (int slot = 0; slot < kMaxInfluences && old.weights[slot] > 0; ++slot) {
      const double weight = static_cast<double>(old.weights[slot]) / kWeightSum;
      const double loss = attachment.barred >= barredFrom_[old.joints[slot]] ? weight * attachment.hold : 0;
      give(old.joints[slot], weight - loss);
      taken += loss;
    }
    if (taken == 0) return old;
    if (attachment.carrier != kNoJoint) {
      give(attachment.carrier, taken);
    } else {
      const double along = placeOnSpine(point);
      const auto lower = static_cast<std::size_t>(along);
      give(spine_[lower], taken * (1 - (along - static_cast<double>(lower))));
      give(spine_[std::min(lower + 1, spine_.size() - 1)], taken * (along - static_cast<double>(lower)));
    }
    return normalise(std::span(claims).first(count), maxInfluences_);
  }

 private:
  /// In joints from the hips.
  double placeOnSpine(Vec3 point) const {
    const Segment line{skeleton_.positions[spine_.front()], skeleton_.positions[spine_.back()]};
    return closestFraction(line, point) * static_cast<double>(spine_.size() - 1);
  }

  const Skeleton& skeleton_;
  std::vector<Barred> barredFrom_;  ///< For each joint, the least that bars it.
  std::vector<int> spine_;
  int maxInfluences_;
};

}  // namespace

std::vector<Influences> attachExtras(const Body& body, const PreparedMesh& mesh, Recogniser& recogniser,
                                     std::optional<int> figure, int maxInfluences, const Context& context) {
  requireSkin(body);
  validate(body.anatomy, body.skeleton);
  const Subject subject = subjectOf(mesh, figure);
  const Proxy& proxy = mesh.proxy();
  const std::vector<Attachment> attachments =
      attachmentsOf(body, subject, {subject, body.anatomy.upright, recogniser, context.threads}, proxy.pieceOf.size());

  const Reweigher reweigher(body, std::clamp(maxInfluences, 1, kMaxInfluences));
  const std::vector<std::uint32_t>& weldedIndex = mesh.welded().weldedIndex;
  std::vector<Influences> weights = body.weights;
  parallelFor(weights.size(), context.threads, [&](std::size_t v) {
    const auto& [nodes, shares] = proxy.embedding[weldedIndex[v]];
    Attachment attachment = attachments[std::ranges::max(nodes, {}, [&](auto node) { return attachments[node].hold; })];
    if (attachment.hold == 0) return;
    double slack = 0;
    for (int corner = 0; corner < 3; ++corner) slack += shares[corner] * (1 - attachments[nodes[corner]].hold);
    attachment.hold = std::clamp(1 - slack, 0.0, 1.0);
    weights[v] = reweigher.attach(weights[v], body.mesh.positions[v], attachment);
  });
  return weights;
}

}  // namespace sinew
