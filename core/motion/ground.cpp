#include "motion/ground.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/bounds.h"
#include "base/scalar.h"

namespace sinew {
namespace {

// In leg lengths, and leg lengths a second.
constexpr double kPlantedSpeed = 0.35;
/// In a clip that is played in place, a planted foot slides along at about its lowest height.
constexpr double kSkimming = 0.025;
/// A part that comes this near to the floor has touched it, since its thickness is only a guess.
constexpr double kTouching = 0.1;
/// Toes bend under a standing leg, and animators let them sink a little.
constexpr double kToeSlack = 0.06;
/// A hand above the floor is taken to hold something if its shoulder moves this far while it stays put.
constexpr double kHauling = 0.25;

// In seconds.
/// Either side of a key, over which speed is measured, since capture is noisy.
constexpr double kSpeedWindow = 0.02;
constexpr double kLongestGlitch = 0.05;
constexpr double kShortestGrip = 0.2;

/// Whether it is slow just before the key or just after.
bool restsAt(const Track& track, const std::vector<double>& times, std::size_t key, double speed) {
  std::size_t before = key;
  std::size_t after = key;
  while (before > 0 && times[key] - times[before] < kSpeedWindow) --before;
  while (after + 1 < times.size() && times[after] - times[key] < kSpeedWindow) ++after;
  const auto slow = [&](std::size_t a, std::size_t b) {
    return a != b && distance(track[a], track[b]) < speed * (times[b] - times[a]);
  };
  return slow(before, key) || slow(key, after);
}

/// The runs of two keys or more.
template <class Predicate>
std::vector<Hold> holdsWhere(std::size_t keys, const Predicate& held) {
  std::vector<Hold> holds;
  for (std::size_t k = 0; k < keys; ++k) {
    if (!held(k)) continue;
    if (holds.empty() || holds.back().last + 1 != k) holds.push_back({k, k});
    holds.back().last = k;
  }
  std::erase_if(holds, [](const Hold& hold) { return hold.first == hold.last; });
  return holds;
}

class Survey {
 public:
  Survey(const Performer& performer, const Playback& played)
      : performer_(performer), played_(played), size_(performer.size), lows_(played.keys(), Bounds::kFar) {
    for (const Extremity& foot : performer.feet)
      ground_.feet.push_back(measure([&](std::size_t k) { return undersideOfFoot(foot, k); }));
    for (const Extremity& hand : performer.hands)
      ground_.hands.push_back(measure([&](std::size_t k) { return performer.underside(hand.pad, played, k); }));
    for (const Bearing& part : performer.bearings)
      ground_.bearings.push_back(measure([&](std::size_t k) { return undersideOf(performer, part, played, k); }));
    for (std::size_t k = 0; k < played.keys(); ++k) ground_.sound.push_back(!isGlitch(k));
  }

  /// Feet that stand tell it best, since their thickness is known. But they may stand only on top of something.
  double floor() const {
    double standing = Bounds::kFar;
    for (std::size_t i = 0; i < performer_.feet.size(); ++i) {
      for (std::size_t k = 0; k < lows_.size(); ++k) {
        if (ground_.sound[k] && isUnderBody(performer_.feet[i], k))
          standing = std::min(standing, ground_.feet[i].heights[k]);
      }
    }
    const double lowest = lowestOf(lows_);
    return standing < lowest + 2 * kTouching * size_ ? standing : lowest;
  }

  Ground over(double floor) && {
    ground_.floor = floor;
    for (double& low : lows_) low -= floor;
    for (Touch& foot : ground_.feet) {
      for (double& height : foot.heights) height -= floor;
    }
    for (std::vector<Touch>* touches : {&ground_.hands, &ground_.bearings}) {
      for (Touch& touch : *touches) {
        const double gap = lowestOf(touch.heights) - floor;
        const double level = floor + (gap > 0 && gap < kTouching * size_ ? gap : 0);
        for (double& height : touch.heights) height = std::max(0.0, height - level);
      }
    }
    for (std::size_t i = 0; i < ground_.feet.size(); ++i) findSteps(performer_.feet[i], ground_.feet[i]);
    for (std::size_t i = 0; i < ground_.hands.size(); ++i) findGrips(performer_.hands[i], ground_.hands[i]);
    return std::move(ground_);
  }

 private:
  template <class Height>
  Touch measure(const Height& heightAt) {
    Touch touch{std::vector<double>(lows_.size())};
    for (std::size_t k = 0; k < lows_.size(); ++k) {
      touch.heights[k] = heightAt(k);
      lows_[k] = std::min(lows_[k], touch.heights[k]);
    }
    return touch;
  }

  double undersideOfFoot(const Extremity& foot, std::size_t key) const {
    const double heel = played_.at(foot.sole, key).y - foot.pad.radius;
    if (foot.limb.tip == kNoJoint) return heel;
    const double knee = played_.at(foot.limb.lower, key).y - played_.at(foot.sole, key).y;
    const double slack = kToeSlack * size_ * smoothstep(0, 0.25 * size_, knee);
    return std::min(heel, played_.at(foot.limb.tip, key).y - foot.toeHeight + slack);
  }

  /// Whether the body is well above this both just before and just after.
  bool isGlitch(std::size_t key) const {
    const std::vector<double>& times = played_.times();
    const auto recovers = [&](std::size_t other) { return lows_[other] > lows_[key] + 2 * kSkimming * size_; };
    bool before = key == 0;
    bool after = key + 1 == times.size();
    for (std::size_t i = key; !before && i > 0 && times[key] - times[i - 1] < kLongestGlitch; --i)
      before = recovers(i - 1);
    for (std::size_t i = key + 1; before && !after && i < times.size() && times[i] - times[key] < kLongestGlitch; ++i)
      after = recovers(i);
    return before && after && times.size() > 1;
  }

  bool isUnderBody(const Extremity& foot, std::size_t key) const {
    const double sole = played_.at(foot.sole, key).y;
    return std::min(played_.at(foot.limb.upper, key).y, played_.at(foot.limb.lower, key).y) > sole + 0.25 * size_;
  }

  double lowestOf(const std::vector<double>& heights) const {
    double lowest = Bounds::kFar;
    for (std::size_t k = 0; k < heights.size(); ++k) lowest = ground_.sound[k] ? std::min(lowest, heights[k]) : lowest;
    return lowest;
  }

  /// On the floor; or for long enough the lowest of the body, and so on something else.
  bool isUnderneath(const Touch& touch, const Hold& hold) const {
    const bool lasts = played_.times()[hold.last] - played_.times()[hold.first] >= kShortestGrip;
    for (std::size_t k = hold.first; k <= hold.last; ++k) {
      if (touch.heights[k] < kTouching * size_ + (lasts ? std::max(0.0, lows_[k]) : 0)) return true;
    }
    return false;
  }

  void findSteps(const Extremity& foot, Touch& touch) const {
    const Track sole = played_.trackOf(foot.sole);
    const Track toes = foot.limb.tip == kNoJoint ? sole : played_.trackOf(foot.limb.tip);
    const double skimming = std::min(lowestOf(touch.heights), kTouching * size_) + kSkimming * size_;
    touch.holds = holdsWhere(sole.size(), [&](std::size_t k) {
      return touch.heights[k] < skimming || restsAt(sole, played_.times(), k, kPlantedSpeed * size_) ||
             restsAt(toes, played_.times(), k, kPlantedSpeed * size_);
    });
    const double least = lowestOf(touch.heights);
    for (Hold& hold : touch.holds) {
      hold.bears = isUnderneath(touch, hold);
      const double flat = flatHeightOf(foot, touch, hold);
      hold.hover = std::max(0.0, flat < kTouching * size_ ? flat : (least < kTouching * size_ ? least : 0));
    }
  }

  /// Its least height in a hold, if it then lies flat beneath the body.
  double flatHeightOf(const Extremity& foot, const Touch& touch, const Hold& hold) const {
    const std::size_t key = std::ranges::min(std::views::iota(hold.first, hold.last + 1), {},
                                             [&](std::size_t k) { return touch.heights[k]; });
    const double tilt = angleBetween(played_.turn(foot.sole, key) * kUnitZ, kUnitY) - kPi / 2;
    const bool stands = isUnderBody(foot, key) && touch.heights[key] < lows_[key] + kSkimming * size_;
    return stands && std::abs(tilt) < degrees(15) ? touch.heights[key] : Bounds::kFar;
  }

  /// A hand that is merely still, as most are, is left to follow its arm.
  void findGrips(const Extremity& hand, Touch& touch) const {
    const Track wrist = played_.trackOf(hand.sole);
    touch.holds = holdsWhere(wrist.size(), [&](std::size_t k) {
      return touch.heights[k] < kSkimming * size_ || restsAt(wrist, played_.times(), k, kPlantedSpeed * size_);
    });
    for (Hold& hold : touch.holds) {
      double hauled = 0;
      double strayed = 0;
      for (std::size_t k = hold.first; k <= hold.last; ++k) {
        const int shoulder = hand.limb.upper;
        hauled = std::max(hauled, distance(played_.at(shoulder, k), played_.at(shoulder, hold.first)));
        strayed = std::max(strayed, distance(wrist[k], wrist[hold.first]));
      }
      hold.bears = isUnderneath(touch, hold) || (hauled > kHauling * size_ && hauled > 4 * strayed);
    }
    std::erase_if(touch.holds, [](const Hold& hold) { return !hold.bears; });
  }

  const Performer& performer_;
  const Playback& played_;
  double size_;
  std::vector<double> lows_;  ///< The height of the lowest part at each key.
  Ground ground_;
};

}  // namespace

double undersideOf(const Performer& performer, const Bearing& bearing, const Playback& played, std::size_t key) {
  double lowest = Bounds::kFar;
  for (const Collider& pad : bearing.pads) lowest = std::min(lowest, performer.underside(pad, played, key));
  return lowest;
}

Ground findGround(const Performer& performer, const Playback& played) {
  Survey survey(performer, played);
  const double floor = survey.floor();
  return std::move(survey).over(floor);
}

Ground findGround(const Performer& performer, const Playback& played, double floor) {
  return Survey(performer, played).over(floor);
}

}  // namespace sinew
