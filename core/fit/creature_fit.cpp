#include "fit/creature_fit.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>

namespace sinew {
namespace {

// Of the figure's size.
constexpr double kSpineBone = 0.07;
constexpr double kShortestFin = 0.065;
constexpr double kPosedApart = 0.04;
/// What has no limbs is a snake or a worm if it is this many times as long as it is thick.
constexpr double kSlenderBody = 6;

/// `bones` bones along a line. Each inner joint slides, within a third of a bone, to where the line bends the most.
Polyline jointsAtBends(const Polyline& line, int bones) {
  constexpr int kTries = 6;
  Polyline joints = evenly(line, bones);
  for (int i = 1; i < bones; ++i) {
    const Segment chord{joints[i - 1], joints[i + 1]};
    double most = distance(chord, joints[i]) + 0.03 * distance(chord.from, chord.to);
    for (int step = -kTries; step <= kTries; ++step) {
      const Vec3 point = pointAlong(line, (i + step / (2.5 * kTries)) / bones);
      if (distance(chord, point) <= most) continue;
      most = distance(chord, point);
      joints[i] = point;
    }
  }
  return joints;
}

/// A limb turns a little way inside the trunk.
Polyline limbLine(const Branch& branch) { return stretchOf(branch.line, branch.exit * 3 / 5, branch.line.size() - 1); }

class Builder {
 public:
  Builder(const VoxelBody& voxels, const BodyPlan& plan, LabelledSkeleton& rig)
      : voxels_(voxels), plan_(plan), rig_(rig) {}

  void addAll() {
    addBackbone();
    const int axisEnd = rig_.skeleton.size();
    for (const Appendage& appendage : plan_.appendages) {
      if (appendage.kind != ChainKind::Fin || appendage.sides.back().prominence > kShortestFin * voxels_.size())
        addAppendage(appendage, nearestJoint(1, axisEnd, plan_.backbone[appendage.station]));
    }
  }

  void addWings(int fork) {
    for (const Appendage* wing : plan_.ofKind(ChainKind::Wing)) addAppendage(*wing, fork);
  }

 private:
  int bonesFor(const Polyline& line) const {
    return std::clamp(static_cast<int>(std::lround(lengthOf(line) / (kSpineBone * voxels_.size()))), 1, 24);
  }

  /// Adds the joints after the first place, up to the second.
  int addStretch(const std::string& name, BodyPart part, int parent, std::size_t from, std::size_t to) {
    if (from == to) return parent;
    const Polyline line = stretchOf(plan_.backbone, from, to);
    const Polyline joints = evenly(line, bonesFor(line));
    return rig_.addChain(name, parent, std::span(joints).subspan(1), {part});
  }

  void addBackbone() {
    const Polyline& backbone = plan_.backbone;
    const std::vector<const Appendage*> legs = plan_.ofKind(ChainKind::Leg);
    const std::size_t hips = legs.empty() ? plan_.heart : legs.front()->station;
    std::size_t chest = hips;
    for (const Appendage& appendage : plan_.appendages) {
      if (appendage.kind != ChainKind::Fin) chest = std::max(chest, appendage.station);
    }
    const std::size_t skull = findSkullBase(voxels_, backbone, chest);

    const int root = rig_.add("Root", kNoJoint, {backbone[hips].x, voxels_.floor(), backbone[hips].z});
    const int first = rig_.add("Hips", root, backbone[hips], {BodyPart::Hips});
    const int neck = addStretch("Spine", BodyPart::Spine, first, hips, skull);
    // The neck begins after the last joint that carries a leg or a wing, or failing those a little short of the nose.
    const int last = chest == hips ? std::max(first, neck - 1) : nearestJoint(first, neck + 1, backbone[chest]);
    for (int j = last + 1; j <= neck; ++j) rig_.roles[j] = {j == neck ? BodyPart::Head : BodyPart::Neck};
    if (neck != first) rig_.labels.names[neck] = "Head";
    if (skull + 1 < backbone.size()) rig_.add("HeadEnd", neck, backbone.back(), {BodyPart::Head});
    const int tail = addStretch("Tail", BodyPart::Tail, first, hips, 0);
    if (tail != first) rig_.labels.names[tail] = "TailEnd";
  }

  /// The joint from `first` up to `end` that is nearest to a point and has a bone of its own.
  int nearestJoint(int first, int end, Vec3 point) const {
    int nearest = first;
    for (int j = first; j < end; ++j) {
      const std::vector<Vec3>& at = rig_.skeleton.positions;
      if (std::ranges::contains(rig_.skeleton.parents, j) && distance(at[j], point) < distance(at[nearest], point))
        nearest = j;
    }
    return nearest;
  }

  std::vector<Polyline> jointsOf(std::span<const Branch> sides, int bones, bool digit) const {
    std::vector<Polyline> chains;
    const auto lineOf = [&](const Branch& side) { return digit ? side.free() : limbLine(side); };
    for (const Branch& side : sides) chains.push_back(jointsAtBends(lineOf(side), bones));
    for (Vec3& joint : chains[0]) {
      if (chains.size() == 1 && std::abs(joint.x - plan_.mirror) < 2 * voxels_.cellSize()) joint.x = plan_.mirror;
    }
    if (chains.size() == 2) {
      const Vec3 tip = chains[0].back();
      const bool mirrored =
          distance(Vec3{2 * plan_.mirror - tip.x, tip.y, tip.z}, chains[1].back()) < kPosedApart * voxels_.size();
      for (std::size_t i = 0; mirrored && i < chains[0].size(); ++i)
        chains[1][i] = {2 * plan_.mirror - chains[0][i].x, chains[0][i].y, chains[0][i].z};
    }
    return chains;
  }

  void addAppendage(const Appendage& appendage, int fork) {
    const char* kind = appendage.kind == ChainKind::Leg ? "Leg" : (appendage.kind == ChainKind::Wing ? "Wing" : "Fin");
    const BodyPart part = appendage.kind == ChainKind::Leg
                              ? BodyPart::Leg
                              : (appendage.kind == ChainKind::Wing ? BodyPart::Wing : BodyPart::Fin);
    const std::string name = std::format("{}{:c}", kind, 'A' + counts_[appendage.kind]++);
    const bool large = appendage.sides[0].prominence > 0.3 * voxels_.size();
    const int bones = appendage.kind == ChainKind::Fin ? 2 : (large ? 4 : 3);
    const std::vector<Polyline> chains = jointsOf(appendage.sides, bones, false);
    for (std::size_t side = 0; side < chains.size(); ++side) {
      const std::string limb = chains.size() == 1 ? name : (side == 0 ? "Left" : "Right") + name;
      const int first = rig_.skeleton.size();
      const int end = rig_.addChain(limb, fork, chains[side],
                                    {part, chains.size() == 1 ? std::nullopt : std::optional(kSides[side])});
      rig_.labels.names[end] = limb + "End";
      for (std::size_t i = 0; i < appendage.digits.size(); ++i) {
        const Polyline digit = jointsOf(appendage.digits[i], 1, true)[side];
        const std::string rib = std::format("{}Digit{:c}", limb, static_cast<char>('A' + i));
        rig_.add(rib + "End", rig_.add(rib, nearestJoint(first, end, digit[0]), digit[0]), digit[1]);
      }
    }
  }

  const VoxelBody& voxels_;
  const BodyPlan& plan_;
  LabelledSkeleton& rig_;
  std::map<ChainKind, int> counts_;
};

}  // namespace

UprightFit fitPlainChain(const VoxelBody& voxels) {
  const Vec3 size = voxels.bounds.size();
  // Upward, unless it is clearly longer another way.
  const Vec3 axis = direction(nearestAxis({size.x, 1.1 * size.y + voxels.cellSize(), size.z}));
  Polyline joints;
  for (const double along : {-0.4, -0.13, 0.13}) {
    joints.push_back(
        centredAcross(voxels, voxels.bounds.centre() + axis * (along * voxels.size()), axis, voxels.size() / 2));
  }
  UprightFit chain{BodyType::Creature, {}, {1, 0.3, 0.3, 0.3}, {}};
  chain.rig.addChain("Spine", chain.rig.add("Root", kNoJoint, {joints[0].x, voxels.floor(), joints[0].z}), joints,
                     {BodyPart::Spine});
  chain.warnings.push_back(
      {"not-a-character", 1,
       "No limbs or long body were found in this model, so it was given a simple chain of bones."});
  return chain;
}

UprightFit fitCreature(const VoxelBody& voxels, const BodyPlan& plan) {
  const bool limbs = std::ranges::any_of(plan.appendages, [](const Appendage& one) { return one.sides.size() == 2; });
  const double thickness = 2 * std::ranges::max(voxels.cells, {}, &SolidCell::depth).depth;
  if (!limbs && lengthOf(plan.backbone) <= kSlenderBody * thickness) return fitPlainChain(voxels);
  UprightFit creature;
  Builder(voxels, plan, creature.rig).addAll();
  creature.confidence = confidenceIn(voxels, creature.rig.skeleton);
  return creature;
}

void addWings(LabelledSkeleton& rig, int fork, const VoxelBody& voxels, const BodyPlan& plan) {
  Builder(voxels, plan, rig).addWings(fork);
}

}  // namespace sinew
