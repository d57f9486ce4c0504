#include "bind/heat.h"

#include <algorithm>

#include "base/parallel.h"
#include "bind/corrections.h"
#include "bind/diffusion.h"
#include "bind/loose_parts.h"
#include "rig/joint_motion.h"

namespace sinew {
namespace {

constexpr float kTailCut = 0.03F;
constexpr float kSoftness = 0.85F;
/// These scale a tie's conductance.
constexpr double kClothGrip = 0.7;
constexpr double kTrinketGrip = 10;
/// Heat passes down this many layers: from a body to a belt, and from there to its buckle.
constexpr int kLayers = 2;
/// A tie holds only between nodes whose bones are this near in the tree, so a glove is not tied to the hip beside it.
constexpr int kMostStepsTied = 3;

}  // namespace

Heat::Heat(const Skin& skin, int threads) {
  inParallel(threads,
             {[&] { factor_ = {skin.proxy.areas.size(), skin.proxy.laplacian}; }, [&] { ties_ = findTies(skin); }});
}

Binding Heat::bind(const Skin& skin, const Rig& rig, std::span<const JointUse> uses, const std::vector<bool>& apart,
                   int maxInfluences, const Context& context) {
  const Proxy& proxy = skin.proxy;
  const Skeleton& skeleton = rig.skeleton;
  const std::vector<DrawnBone> bones = drawBones(skeleton, uses, skin);
  const std::vector<HeatSource> sources =
      withoutIslands(proxy, skeleton, sources_.update(skin, bones, context.threads));
  const LooseParts parts(skin, bones, sources);
  context.report(0.4);

  const std::vector<double> couplings = couplingsOf(skin, sources, kGain);
  std::vector<double> diagonal = couplings;
  std::vector<bool> adrift = blindPieces(proxy, sources);
  std::vector<Tie> holding;
  for (Tie tie : ties_) {
    const std::uint32_t piece = proxy.pieceOf[tie.node];
    const int steps = stepsBetween(skeleton, sources[tie.node].joint, sources[tie.host.nodes[0]].joint);
    if (parts.kindOf(piece) == LooseParts::Kind::Segment || steps > kMostStepsTied) continue;
    if (!apart.empty() && apart[proxy.pieceOf[tie.host.nodes[0]]]) continue;
    tie.conductance *= parts.kindOf(piece) == LooseParts::Kind::Trinket ? kTrinketGrip : kClothGrip;
    holding.push_back(tie);
    diagonal[tie.node] += tie.conductance;
    adrift[piece] = false;
  }
  factor_.factorise(diagonal);
  context.report(0.6);

  // At first the ties pull to a node's own bone.
  std::vector<TopWeights> heats = diffuse(factor_, sourceTermsOf(sources, diagonal), context.threads);
  parts.stiffen(proxy, heats);
  for (int layer = 0; layer < kLayers && !holding.empty(); ++layer) {
    heats = diffuse(factor_, withTies(sourceTermsOf(sources, couplings), holding, heats), context.threads);
    parts.stiffen(proxy, heats);
  }
  stiffenSkull(skin, rig, heats);
  parts.stiffen(proxy, heats);
  context.report(0.8);

  Binding binding{weightsFrom(skin, heats, {maxInfluences, kTailCut, kSoftness}, context.threads), {}};
  describe(skin, bones, adrift, binding.report);
  binding.report.rigidParts = parts.rigidCount();
  return binding;
}

}  // namespace sinew
