#include "edit/painter.h"

#include <algorithm>
#include <cmath>

#include "base/bounds.h"
#include "base/error.h"
#include "edit/require_joint.h"
#include "edit/symmetry.h"
#include "rig/mixture.h"

namespace sinew {
namespace {

/// Smoothing spreads by the square root of its passes, so a brush over more vertices needs more of them.
constexpr std::size_t kVerticesPerSmoothingPass = 20;
constexpr std::size_t kMostSmoothingPasses = 16;

void validate(const Stroke& stroke, const Skeleton& skeleton) {
  if (stroke.twin) requireJoint(skeleton, *stroke.twin);
  if (!stroke.twin || stroke.joint != kNoJoint) requireJoint(skeleton, stroke.joint);
  for (const int joint : stroke.locked) requireJoint(skeleton, joint);
  const bool sized = stroke.radius > 0 && std::isfinite(stroke.radius) && stroke.strength >= 0 && stroke.strength <= 1;
  if (!sized || stroke.dabs.empty() || !std::ranges::all_of(stroke.dabs, isFinite))
    throw Error(ErrorCode::BadInput, "A stroke needs a place, a radius above 0, and a strength from 0 to 1.");
}

int twinOf(const Stroke& stroke, const Symmetry& symmetry) {
  if (stroke.twin) return *stroke.twin;
  return stroke.tool == BrushTool::Smooth ? stroke.joint : symmetry.partners[stroke.joint];
}

/// One stroke's work on a body's weights.
class Easel {
 public:
  Easel(const BrushSurface& surface, const Skeleton& skeleton, const Stroke& stroke, int maxInfluences,
        std::vector<Influences>& weights)
      : surface_(surface),
        skeleton_(skeleton),
        stroke_(stroke),
        maxInfluences_(maxInfluences),
        weights_(weights),
        locked_(skeleton.size()) {
    for (const int joint : stroke.locked) locked_[joint] = true;
  }

  void apply(int joint, std::span<const Vec3> dabs) {
    if (joint == kNoJoint || (stroke_.tool != BrushTool::Smooth && locked_[joint])) return;
    if (stroke_.tool == BrushTool::Rigid) {
      add(joint, surface_.pieceAt(dabs.front()), 1);
      return;
    }
    const Coverage coverage = surface_.covered(dabs, stroke_.radius);
    if (stroke_.tool == BrushTool::Add) add(joint, coverage, stroke_.strength);
    if (stroke_.tool == BrushTool::Subtract) subtract(joint, coverage);
    if (stroke_.tool == BrushTool::Smooth) smooth(coverage);
  }

 private:
  void move(std::uint32_t vertex, const Mixture& target, double amount) {
    if (amount == 0 || target.total() == 0) return;
    Influences& own = weights_[vertex];
    own = Mixture(own, locked_).towards(target, amount).pouredInto(own, locked_, maxInfluences_);
  }

  void add(int joint, const Coverage& coverage, double strength) {
    Mixture whole;
    whole.add(joint, 1);
    for (const auto [welded, cover] : coverage) {
      for (const std::uint32_t vertex : surface_.copiesOf(welded)) move(vertex, whole, strength * cover);
    }
  }

  /// The joint's parent and children that move any skin and are not locked.
  std::vector<int> heirsOf(int joint) const {
    std::vector<bool> moves(skeleton_.size());
    for (const Influences& influences : weights_) moves[influences.joints[0]] = true;
    std::vector<int> heirs;
    for (int other = 0; other < skeleton_.size(); ++other) {
      const bool related = skeleton_.parents[other] == joint || skeleton_.parents[joint] == other;
      if (related && moves[other] && !locked_[other]) heirs.push_back(other);
    }
    return heirs;
  }

  /// What is taken goes to the vertex's other joints, or if it has none to the nearest related bone.
  void subtract(int joint, const Coverage& coverage) {
    const std::vector<int> heirs = heirsOf(joint);
    const std::vector<Segment> bones = bonesOf(skeleton_);
    for (const auto& [welded, cover] : coverage) {
      const Vec3 place = surface_.position(welded);
      const auto gapTo = [&](int heir) { return distance(bones[heir], place); };
      for (const std::uint32_t vertex : surface_.copiesOf(welded)) {
        Mixture others(weights_[vertex], locked_);
        const double before = others.total();
        others.remove(joint);
        if (others.total() == before) continue;
        if (others.total() == 0 && !heirs.empty()) others.add(std::ranges::min(heirs, {}, gapTo), 1);
        move(vertex, others, stroke_.strength * cover);
      }
    }
  }

  void smooth(const Coverage& coverage) {
    const std::size_t passes = std::min(2 + coverage.size() / kVerticesPerSmoothingPass, kMostSmoothingPasses);
    for (std::size_t pass = 0; pass < passes; ++pass) {
      std::vector<Mixture> means;
      means.reserve(coverage.size());
      for (const auto [welded, cover] : coverage) {
        Mixture& mean = means.emplace_back();
        for (const std::uint32_t other : surface_.neighboursOf(welded))
          mean.add(Mixture(weights_[surface_.copiesOf(other).front()], locked_), 1);
      }
      auto mean = means.begin();
      for (const auto [welded, cover] : coverage) {
        // Going the whole way to the neighbours' mean would only swap the rows of a sharp edge.
        for (const std::uint32_t vertex : surface_.copiesOf(welded))
          move(vertex, *mean, 0.7 * stroke_.strength * cover);
        ++mean;
      }
    }
  }

  const BrushSurface& surface_;
  const Skeleton& skeleton_;
  const Stroke& stroke_;
  int maxInfluences_;
  std::vector<Influences>& weights_;
  std::vector<bool> locked_;
};

}  // namespace

std::vector<Influences> paint(const Body& body, const BrushSurface& surface, std::span<const Stroke> strokes,
                              int maxInfluences) {
  requireSkin(body);
  const Symmetry symmetry = findSymmetry(body.skeleton, body.anatomy.upright);
  std::vector<Influences> weights = body.weights;
  for (const Stroke& stroke : strokes) {
    validate(stroke, body.skeleton);
    Easel easel(surface, body.skeleton, stroke, std::clamp(maxInfluences, 1, kMaxInfluences), weights);
    const int partner = twinOf(stroke, symmetry);
    if (!stroke.mirrored || stroke.tool == BrushTool::Rigid || partner == kNoJoint) {
      easel.apply(stroke.joint, stroke.dabs);
      continue;
    }
    std::vector<Vec3> images(stroke.dabs.size());
    std::ranges::transform(stroke.dabs, images.begin(), [&](Vec3 dab) { return symmetry.reflected(dab); });
    // For one joint the two sides are one stroke, so that the middle is not painted twice.
    if (partner == stroke.joint) {
      images.insert(images.end(), stroke.dabs.begin(), stroke.dabs.end());
    } else {
      easel.apply(stroke.joint, stroke.dabs);
    }
    easel.apply(partner, images);
  }
  return weights;
}

}  // namespace sinew
