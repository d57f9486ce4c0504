#include "attach/wardrobe.h"

#include <algorithm>

#include "attach/patches.h"
#include "attach/strands.h"
#include "base/parallel.h"
#include "edit/require_joint.h"

namespace sinew {
namespace {

/// Moves weight from barred joints to carriers, in a skeleton that may have been edited.
class Reweigher {
 public:
  Reweigher(const Rig& rig, const Skeleton& dressed, std::span<const int> sources)
      : skeleton_(rig.skeleton),
        barredFrom_(rig.skeleton.size(), Barred::All),
        heirs_(successorsOf(dressed, skeleton_, sources)) {
    for (int j = 0; j < dressed.size(); ++j) {
      if (heirs_[j] == kNoJoint) heirs_[j] = dressed.parents[j] == kNoJoint ? 0 : heirs_[dressed.parents[j]];
    }
    const auto roles = tetrapodOf(skeleton_, rig.anatomy);
    if (!roles) return;
    spine_ = roles->spine;
    for (int j = 0; j < skeleton_.size(); ++j) {
      const Region region = regionOf(j, skeleton_, *roles);
      if (region == Region::LeftArm || region == Region::RightArm) barredFrom_[j] = Barred::Arms;
      if (region == Region::LeftLeg || region == Region::RightLeg) barredFrom_[j] = Barred::Limbs;
    }
  }

  /// A joint that has been dragged takes its weights along, and one that has been deleted leaves them to its parent.
  std::vector<JointedStrand> asEdited(std::vector<JointedStrand> strands, std::span<const int> sources) const {
    for (auto& [joints, line] : strands) {
      for (std::size_t i = 0; i < joints.size(); ++i) {
        if (sources[heirs_[joints[i]]] == joints[i]) line[i] = skeleton_.positions[heirs_[joints[i]]];
        joints[i] = heirs_[joints[i]];
      }
    }
    return strands;
  }

  Mixture held(const Influences& old, Vec3 point, Barred barred, int carrier, double hold) const {
    Mixture mixture;
    double taken = 0;
    for (int slot = 0; slot < kMaxInfluences && old.weights[slot] > 0; ++slot) {
      const double weight = static_cast<double>(old.weights[slot]) / kWeightSum;
      const double loss = barred >= barredFrom_[old.joints[slot]] ? weight * hold : 0;
      mixture.add(old.joints[slot], weight - loss);
      taken += loss;
    }
    if (carrier != kNoJoint) {
      mixture.add(heirs_[carrier], taken);
      return mixture;
    }
    const Segment line{skeleton_.positions[spine_.front()], skeleton_.positions[spine_.back()]};
    const double along = closestFraction(line, point) * static_cast<double>(spine_.size() - 1);
    const auto lower = static_cast<std::size_t>(along);
    mixture.add(spine_[lower], taken * (1 - (along - static_cast<double>(lower))));
    mixture.add(spine_[std::min(lower + 1, spine_.size() - 1)], taken * (along - static_cast<double>(lower)));
    return mixture;
  }

 private:
  const Skeleton& skeleton_;
  std::vector<Barred> barredFrom_;  ///< For each joint, the least that bars it.
  std::vector<int> heirs_;          ///< For each joint of the dressed rig.
  std::vector<int> spine_{0};
};

std::vector<Declaration> inUprightSpace(std::vector<Declaration> declarations, const Fit& fit) {
  for (Declaration& said : declarations) {
    if (said.joint) requireJoint(fit.skeleton, *said.joint);
    if (!(said.radius >= 0)) throw Error(ErrorCode::BadInput, "The radius of an attachment must be 0 or more.");
    for (const Vec3 dab : said.dabs) requirePlace(dab);
    said.dabs = toUpright(said.dabs, fit.anatomy.upright);
  }
  return declarations;
}

}  // namespace

Wardrobe::Wardrobe(const PreparedMesh& mesh, Recogniser& recogniser, const Fit& fit, const AttachOptions& options,
                   int threads)
    : mesh_(mesh), fit_(fit), options_(options) {
  requireJoints(fit.skeleton);
  validate(fit.anatomy, fit.skeleton);
  const Subject subject = subjectOf(mesh, options.figure);
  const LabelledMesh labelled(subject, fit.anatomy.upright, recogniser, threads);
  Wearer wearer({fit.skeleton, fit.anatomy}, labelled);
  outfit_ = sortSurface(wearer, mesh, subject, inUprightSpace(options.declarations, fit));
  if (options.chains) hangStrands(wearer, outfit_);

  // What is not the subject is the last attachment, which stays on the root.
  fastenings_.assign(mesh.proxy().areas.size(), {static_cast<int>(outfit_.attachments.size()), 1, 0});
  for (const std::uint32_t node : subject.nodes) fastenings_[node] = {};
  for (int a = 0; a < std::ssize(outfit_.attachments); ++a) {
    for (const std::uint32_t v : outfit_.attachments[a].vertices)
      fastenings_[subject.nodes[v]] = {a, outfit_.hold[v], outfit_.freedom[v]};
  }
  outfit_.attachments.emplace_back();
  dressing_ = dressingOf(fit, outfit_, labelled.mesh, options.chains);
}

bool Wardrobe::isFor(const Fit& fit, const AttachOptions& options) const {
  return options == options_ && fit.anatomy == fit_.anatomy && fit.labels.names == fit_.labels.names &&
         fit.skeleton.parents == fit_.skeleton.parents && fit.skeleton.positions == fit_.skeleton.positions;
}

Exemptions Wardrobe::exemptionsFor(std::span<const int> sources) const {
  const Proxy& proxy = mesh_.proxy();
  Exemptions exempt{{}, std::vector<bool>(proxy.pieceCount, true)};
  for (const int source : sources) exempt.joints.push_back(source >= fit_.skeleton.size());
  for (std::size_t node = 0; node < fastenings_.size(); ++node) {
    if (fastenings_[node].hold < 0.5) exempt.pieces[proxy.pieceOf[node]] = false;
  }
  return exempt;
}

Binding Wardrobe::bind(Binder& binder, const Rig& edited, std::span<const int> sources, const BindOptions& options,
                       const Context& context) const {
  validate(edited.anatomy, edited.skeleton);
  const Reweigher reweigher(edited, rig().skeleton, sources);
  Binding binding = binder.bind(edited, options, context, exemptionsFor(sources));
  std::vector<std::vector<JointedStrand>> strands;
  strands.reserve(dressing_.strands.size());
  for (const std::vector<JointedStrand>& some : dressing_.strands) strands.push_back(reweigher.asEdited(some, sources));

  const Proxy& proxy = mesh_.proxy();
  const std::vector<std::uint32_t>& weldedIndex = mesh_.welded().weldedIndex;
  parallelFor(binding.weights.size(), context.threads, [&](std::size_t v) {
    const auto& [nodes, shares] = proxy.embedding[weldedIndex[v]];
    Fastening own = fastenings_[std::ranges::max(
        nodes, {}, [&](auto node) { return std::pair{fastenings_[node].freedom, fastenings_[node].hold}; })];
    if (own.hold == 0) return;
    own = {own.attachment, 1, 1};
    for (int corner = 0; corner < 3; ++corner) {
      own.hold -= shares[corner] * (1 - fastenings_[nodes[corner]].hold);
      own.freedom -= shares[corner] * (1 - fastenings_[nodes[corner]].freedom);
    }
    const Attachment& attachment = outfit_.attachments[own.attachment];
    const Vec3 point = mesh_.welded().mesh.positions[weldedIndex[v]];
    Mixture mixture = reweigher.held(binding.weights[v], point, attachment.barred, dressing_.carriers[own.attachment],
                                     std::clamp(own.hold, 0.0, 1.0));
    if (!attachment.strands.empty()) {
      const Mixture swung = weightsAmong(strands[own.attachment], attachment.ring, point);
      mixture = mixture.towards(swung, std::clamp(own.freedom * swung.total(), 0.0, 1.0));
    }
    binding.weights[v] = mixture.normalised(options.maxInfluences);
  });
  return binding;
}

}  // namespace sinew
