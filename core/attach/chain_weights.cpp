#include "attach/chain_weights.h"

#include <algorithm>

#include "base/scalar.h"

namespace sinew {
namespace {

/// How far along its first bone a strand takes over from the body.
constexpr double kJoin = 0.7;

/// Where a strand passes a point.
struct Passing {
  Vec3 place;
  double along = 0;  ///< In bones.
};

/// Every bone has a say by how near it is, so that nothing jumps on the inside of a bend.
Passing passingOf(const Polyline& line, Vec3 point) {
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t bone = 0; bone + 1 < line.size(); ++bone)
    least = std::min(least, distance(Segment{line[bone], line[bone + 1]}, point));
  Passing sum;
  double total = 0;
  for (std::size_t bone = 0; bone + 1 < line.size(); ++bone) {
    const Segment segment{line[bone], line[bone + 1]};
    const double gap = distance(segment, point);
    const double weight = gap > least ? square(square(square(square(least / gap)))) : 1;
    sum.place += closestPoint(segment, point) * weight;
    sum.along += (static_cast<double>(bone) + closestFraction(segment, point)) * weight;
    total += weight;
  }
  return {sum.place / total, sum.along / total};
}

void addAlong(const JointedStrand& strand, double along, double share, Mixture& mixture) {
  const double past = std::clamp(along - 0.5, 0.0, static_cast<double>(strand.joints.size() - 1));
  const auto bone = static_cast<std::size_t>(past);
  const double next = past - static_cast<double>(bone);
  share *= smoothstep(0, kJoin, along);
  mixture.add(strand.joints[bone], share * (1 - next));
  mixture.add(strand.joints[std::min(bone + 1, strand.joints.size() - 1)], share * next);
}

}  // namespace

Mixture weightsAmong(std::span<const JointedStrand> strands, bool ring, Vec3 point) {
  std::vector<Passing> passings;
  for (const JointedStrand& strand : strands) passings.push_back(passingOf(strand.line, point));
  const auto count = std::ssize(passings);
  const auto nearest =
      std::ranges::min_element(passings, {}, [&](const Passing& one) { return distance(one.place, point); }) -
      passings.begin();
  Mixture mixture;
  double left = 1;
  for (const auto beside : {nearest - 1, nearest + 1}) {
    if (!ring && (beside < 0 || beside == count)) continue;
    const auto other = (beside + count) % count;
    const double share = closestFraction({passings[nearest].place, passings[other].place}, point);
    addAlong(strands[other], passings[other].along, share, mixture);
    left -= share;
  }
  addAlong(strands[nearest], passings[nearest].along, std::max(left, 0.0), mixture);
  return mixture;
}

}  // namespace sinew
