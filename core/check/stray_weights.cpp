#include <algorithm>
#include <utility>

#include "base/bounds.h"
#include "base/disjoint_sets.h"
#include "check/faults.h"
#include "rig/joint_motion.h"

namespace sinew {
namespace {

constexpr int kLeastWeight = kWeightSum / 50;
/// A joint may move the skin of its neighbours, and of theirs.
constexpr int kLeastSteps = 3;
/// Skin is a bone's own up to so many times as far from it as from the nearest, and kMargin more.
constexpr double kFarther = 1.5;
// Of the figure's size.
constexpr double kMargin = 0.015;
constexpr double kTouching = 0.01;
constexpr double kSlightDrag = 0.01;
constexpr double kGraveDrag = 0.04;

/// Nodes that one joint moves, and that are joined to one another.
struct Island {
  int joint = 0;
  std::vector<std::uint32_t> nodes{};
  Bounds bounds{};
  bool isPiece = true;  ///< It has no shore.
  bool isHome = false;
};

class StrayFinder {
 public:
  explicit StrayFinder(const Specimen& specimen) : specimen_(specimen), bones_(specimen.leadsSkin.size()) {
    const std::vector<Vec3>& at = specimen.whole.skeleton.positions;
    for (const int joint : specimen.linkage.order) {
      bones_[joint].push_back({at[joint], at[joint]});
      const int parent = specimen.linkage.parents[joint];
      if (parent != kNoJoint) bones_[parent].push_back({at[parent], at[joint]});
    }
  }

  Strays find() const {
    std::vector<Island> islands = islandsOf();
    for (Island& island : islands)
      island.isHome = std::ranges::any_of(island.nodes, [&](auto node) { return mayMove(island.joint, node); });
    adoptPieces(islands);
    Strays strays{{}, std::vector<bool>(specimen_.vertexOf.size())};
    for (const Island& island : islands) {
      if (!island.isHome) add(island, strays);
    }
    return strays;
  }

 private:
  double distanceTo(int joint, std::uint32_t node) const {
    double least = Bounds::kFar;
    for (const Segment& bone : bones_[joint])
      least = std::min(least, distance(bone, specimen_.coarse.mesh.positions[node]));
    return least;
  }

  /// Of the joints that lead any skin, the nearest.
  int hostOf(std::uint32_t node) const {
    return std::ranges::min(specimen_.linkage.order, {}, [&](int joint) {
      return specimen_.leadsSkin[joint] ? distanceTo(joint, node) : Bounds::kFar;
    });
  }

  /// Helpers and twist joints on the way are not counted.
  int stepsApart(int a, int b) const {
    std::vector<int> passes(bones_.size());
    for (int joint : {a, b}) {
      for (; joint != kNoJoint; joint = specimen_.linkage.parents[joint]) ++passes[joint];
    }
    int steps = 0;
    for (int j = 0; j < std::ssize(passes); ++j)
      steps += passes[j] == 1 && specimen_.leadsSkin[j] && specimen_.partOf(j) != BodyPart::Twist ? 1 : 0;
    return steps;
  }

  bool mayMove(int joint, std::uint32_t node) const {
    const int host = hostOf(node);
    return distanceTo(joint, node) < kFarther * distanceTo(host, node) + kMargin * specimen_.size ||
           stepsApart(joint, host) < kLeastSteps;
  }

  /// A node's place in a list of every slot of every node, if that joint moves it.
  std::optional<std::uint32_t> slotOf(std::uint32_t node, int joint) const {
    const auto& [joints, weights] = specimen_.coarse.weights[node];
    for (std::uint32_t slot = 0; slot < kMaxInfluences && weights[slot] >= kLeastWeight; ++slot) {
      if (std::cmp_equal(joints[slot], joint)) return node * kMaxInfluences + slot;
    }
    return {};
  }

  std::vector<Island> islandsOf() const {
    const std::vector<Influences>& weights = specimen_.coarse.weights;
    DisjointSets slots(weights.size() * kMaxInfluences);
    std::vector<bool> isShore(weights.size() * kMaxInfluences);
    const auto link = [&](std::uint32_t from, std::uint32_t to) {
      for (const int joint : weights[from].joints) {
        const auto here = slotOf(from, joint);
        const auto there = slotOf(to, joint);
        if (here && there)
          slots.join(*here, *there);
        else if (here)
          isShore[*here] = true;
      }
    };
    for (const auto& [a, b, conductance] : specimen_.prepared.proxy().laplacian) {
      link(a, b);
      link(b, a);
    }
    std::vector<Island> islands(isShore.size());
    for (std::uint32_t slot = 0; slot < isShore.size(); ++slot) {
      const std::uint32_t node = slot / kMaxInfluences;
      if (specimen_.isScenery[node] || weights[node].weights[slot % kMaxInfluences] < kLeastWeight) continue;
      Island& island = islands[slots.find(slot)];
      island.joint = weights[node].joints[slot % kMaxInfluences];
      island.nodes.push_back(node);
      island.bounds.include(specimen_.coarse.mesh.positions[node]);
      island.isPiece = island.isPiece && !isShore[slot];
    }
    std::erase_if(islands, [](const Island& island) { return island.nodes.empty(); });
    return islands;
  }

  /// The blade of a sword belongs to the hand because its hilt does, wherever it points.
  void adoptPieces(std::vector<Island>& islands) const {
    std::vector<std::vector<Island*>> waiting(bones_.size());
    std::vector<const Island*> homes;
    for (Island& island : islands) {
      if (island.isHome)
        homes.push_back(&island);
      else if (island.isPiece)
        waiting[island.joint].push_back(&island);
    }
    for (std::size_t i = 0; i < homes.size(); ++i) {
      std::erase_if(waiting[homes[i]->joint], [&](Island* piece) {
        piece->isHome = gapBetween(piece->bounds, homes[i]->bounds) < kTouching * specimen_.size;
        if (piece->isHome) homes.push_back(piece);
        return piece->isHome;
      });
    }
  }

  void add(const Island& island, Strays& strays) const {
    const auto weightAt = [&](std::uint32_t node) { return weightOn(specimen_.coarse.weights[node], island.joint); };
    const std::uint32_t node = std::ranges::max(island.nodes, {}, weightAt);
    const int host = hostOf(node);
    const auto dragAt = [&](const Moment& moment) {
      const auto takenBy = [&](int joint) {
        return posedPoint(specimen_.whole.skeleton, moment.pose, joint, specimen_.coarse.mesh.positions[node]);
      };
      return weightAt(node) * distance(takenBy(island.joint), takenBy(host));
    };
    const Moment worst = std::ranges::max(specimen_.extremes, {}, dragAt);
    const double drag = dragAt(worst);
    if (drag < kSlightDrag * specimen_.size) return;
    for (const std::uint32_t each : island.nodes) strays.nodes[each] = true;
    strays.suspects.push_back(
        {specimen_.onSkin(Fault::StrayWeights, island.joint, specimen_.vertexOf[node], worst, drag),
         drag / specimen_.size / kGraveDrag});
  }

  const Specimen& specimen_;
  std::vector<std::vector<Segment>> bones_;  ///< For each joint, itself and the way to each child.
};

}  // namespace

Strays findStrayWeights(const Specimen& specimen) { return StrayFinder(specimen).find(); }

}  // namespace sinew
