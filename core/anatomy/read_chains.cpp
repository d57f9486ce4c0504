#include <algorithm>
#include <cmath>

#include "anatomy/shape_readers.h"
#include "base/bounds.h"

namespace sinew {
namespace {

// Of the skeleton's longest side.
constexpr double kOffTheMidline = 0.01;
constexpr double kShortestWing = 0.22;
constexpr double kLengthMismatch = 0.25;

class Reader {
 public:
  explicit Reader(const Skeleton& skeleton)
      : at_(skeleton.positions),
        children_(childrenOf(skeleton)),
        runs_(at_.size()),
        counts_(at_.size(), 1),
        heirs_(at_.size(), kNoJoint),
        twins_(heirs_) {
    for (int j = skeleton.size() - 1; j >= 0; --j) {
      for (const int child : children_[j]) counts_[j] += counts_[child];
      if (children_[j].empty()) continue;
      heirs_[j] = std::ranges::max(children_[j], {}, [&](int child) { return runThrough(j, child); });
      runs_[j] = runThrough(j, heirs_[j]);
    }
    hub_ = findHub(skeleton);
    for (int j = hub_; j < skeleton.size(); ++j) {
      if (isWithin(skeleton, j, hub_)) box_.include(at_[j]);
    }
    for (int j = 0; j < skeleton.size(); ++j) pairChildren(j);
  }

  std::vector<Chain> read() const {
    const std::vector<int> ahead = axisFrom(hub_, 1);
    const std::vector<int> behind = axisFrom(hub_, -1);
    std::vector<Chain> limbs;
    // The spine ends at the last joint that carries a leg or a wing, or failing those a little short of the nose.
    std::size_t chest = 0;
    for (const std::vector<int>* axis : {&behind, &ahead}) {
      for (std::size_t i = axis == &behind ? 1 : 0; i < axis->size(); ++i) {
        const std::size_t before = limbs.size();
        readLimbs((*axis)[i], limbs);
        const auto bears = [](const Chain& limb) { return limb.kind != ChainKind::Fin; };
        if (axis == &ahead && std::ranges::any_of(std::span(limbs).subspan(before), bears)) chest = i;
      }
    }
    if (chest == 0 && ahead.size() > 3) chest = ahead.size() - 3;

    const auto neck = ahead.begin() + static_cast<std::ptrdiff_t>(chest) + 1;
    std::vector<Chain> chains{{ChainKind::Spine, 0, {ahead.begin(), neck}}};
    if (neck != ahead.end()) chains.push_back({ChainKind::Head, 0, {neck, ahead.end()}});
    if (behind.size() > 1) chains.push_back({ChainKind::Tail, 0, {behind.begin() + 1, behind.end()}});
    if (std::ranges::count(limbs, ChainKind::Leg, &Chain::kind) == 2) {
      for (Chain& limb : limbs) limb.kind = limb.kind == ChainKind::Leg && isFlipper(limb) ? ChainKind::Fin : limb.kind;
    }
    chains.insert(chains.end(), limbs.begin(), limbs.end());
    return chains;
  }

 private:
  double runThrough(int parent, int child) const { return runs_[child] + distance(at_[parent], at_[child]); }

  /// The first joint of the largest tree, or its child if that only holds it up off the floor.
  int findHub(const Skeleton& skeleton) const {
    const auto count = [&](int joint) { return counts_[joint]; };
    const int root = static_cast<int>(std::ranges::max_element(counts_) - counts_.begin());
    if (children_[root].empty()) return root;
    const int child = std::ranges::max(children_[root], {}, count);
    const Vec3 rise = at_[child] - at_[root];
    const bool onTheFloor =
        at_[root].y <= boundsOf(skeleton.positions).low.y + 0.2 * rise.y && rise.y > std::abs(rise.z);
    // A swimmer has no floor, and a crawler is hardly above it, but their roots still lie at the origin.
    const bool atOrigin = at_[root] == Vec3{} && children_[root].size() == 1 && children_[child].size() > 1;
    return onTheFloor || atOrigin || rise == Vec3{} ? child : root;
  }

  std::vector<int> chainFrom(int first) const {
    std::vector<int> chain;
    for (int j = first; j != kNoJoint; j = heirs_[j]) chain.push_back(j);
    return chain;
  }

  void pairChildren(int fork) {
    const auto tip = [&](int first) { return at_[chainFrom(first).back()] - at_[fork]; };
    const double margin = kOffTheMidline * box_.longestSide();
    for (const int left : children_[fork]) {
      if (children_[fork].size() < 2 || tip(left).x < margin) continue;
      const auto mismatch = [&](int right) {
        const bool free = twins_[right] == kNoJoint && tip(right).x < -margin;
        const bool alike =
            std::abs(runThrough(fork, left) - runThrough(fork, right)) < kLengthMismatch * runThrough(fork, left) &&
            4 * std::abs(counts_[left] - counts_[right]) <= counts_[left];
        return free && alike ? distance(mirrorX(at_[left] - at_[fork]), at_[right] - at_[fork]) +
                                   distance(mirrorX(tip(left)), tip(right))
                             : Bounds::kFar;
      };
      const int right = std::ranges::min(children_[fork], {}, mismatch);
      if (mismatch(right) == Bounds::kFar) continue;
      twins_[left] = right;
      twins_[right] = left;
    }
  }

  /// The unpaired joints from `hub` towards the front (1) or the back (-1).
  std::vector<int> axisFrom(int hub, double way) const {
    std::vector<int> axis{hub};
    for (;;) {
      std::vector<int> next = children_[axis.back()];
      std::erase_if(next, [&](int child) {
        const Vec3 towards = at_[chainFrom(child).back()] - at_[hub] + (at_[child] - at_[hub]) * 100;
        const bool forward = towards.z + 0.01 * towards.y >= 0;
        return twins_[child] != kNoJoint || (axis.size() == 1 && forward != (way > 0));
      });
      if (next.empty()) return axis;
      axis.push_back(std::ranges::max(next, {}, [&](int child) { return std::pair{counts_[child], runs_[child]}; }));
    }
  }

  /// A fish's may reach as low as anything, but no biped stands on straight legs that are spread so wide.
  bool isFlipper(const Chain& limb) const {
    const Vec3 chord = at_[limb.joints.back()] - at_[limb.joints.front()];
    return length(chord) > 0.95 * runs_[limb.joints.front()] && std::abs(chord.x) > std::abs(chord.y);
  }

  /// The first joints of the limbs that hang from it, front first: a spider's may all share one on each side.
  std::vector<int> limbsFrom(int first) const {
    std::vector<int> starts = children_[first];
    std::erase_if(starts, [&](int child) { return runs_[child] < 0.7 * runs_[first] || chainFrom(child).size() < 4; });
    if (starts.size() < 2) return {first};
    std::ranges::stable_sort(starts, std::greater{}, [&](int start) { return at_[chainFrom(start).back()].z; });
    return starts;
  }

  ChainKind kindOfPair(int fork, int left, int right) const {
    const std::vector<int> chain = chainFrom(left);
    if (chain.size() < 4) return ChainKind::Fin;
    double top = at_[fork].y;
    for (const int joint : chain) top = std::max(top, at_[joint].y);
    const double lowest = std::min(at_[chain.back()].y, at_[chainFrom(right).back()].y);
    // A foot in mid-stride may be well off the floor, but a wing that droops as low reaches far out to the side.
    const bool sprawls = std::abs(at_[chain.back()].x - at_[left].x) > 2 * (top - lowest);
    if (lowest - box_.low.y < (sprawls ? 0.15 : 0.45) * (top - box_.low.y)) return ChainKind::Leg;
    // A tyrannosaur's arm is a fair share of its length, but would not reach the floor.
    const double shortestWing = std::max(kShortestWing * box_.longestSide(), 0.9 * (at_[fork].y - box_.low.y));
    return runs_[left] > shortestWing ? ChainKind::Wing : ChainKind::Fin;
  }

  void readLimbs(int fork, std::vector<Chain>& limbs) const {
    for (const int left : children_[fork]) {
      const int right = twins_[left];
      if (right == kNoJoint || at_[chainFrom(left).back()].x < at_[chainFrom(right).back()].x) continue;
      std::vector<int> lefts = limbsFrom(left);
      std::vector<int> rights = limbsFrom(right);
      if (lefts.size() != rights.size() || kindOfPair(fork, left, right) != ChainKind::Leg) {
        lefts = {left};
        rights = {right};
      }
      for (std::size_t i = 0; i < lefts.size(); ++i) {
        const ChainKind kind = kindOfPair(fork, lefts[i], rights[i]);
        limbs.push_back({kind, -1, chainFrom(lefts[i])});
        limbs.push_back({kind, 1, chainFrom(rights[i])});
      }
    }
  }

  const std::vector<Vec3>& at_;
  std::vector<std::vector<int>> children_;
  std::vector<double> runs_;  ///< The length of the longest path down from each joint.
  std::vector<int> counts_;   ///< The joints in each one's tree.
  std::vector<int> heirs_;    ///< The child on that longest path.
  std::vector<int> twins_;
  int hub_ = 0;
  Bounds box_;
};

}  // namespace

std::vector<Chain> findChains(const Skeleton& upright) {
  requireJoints(upright);
  return Reader(upright).read();
}

}  // namespace sinew
