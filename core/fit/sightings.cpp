#include "fit/sightings.h"

#include <cmath>

#include "base/scalar.h"

namespace sinew {
namespace {

/// A grid that changes less than this in a mirror needs no second look.
constexpr double kSymmetric = 0.03;

/// Each landmark's sightings, one for each look.
using Looks = std::vector<std::vector<Sighting>>;

void lookBothWays(Looks& looks, const LandmarkSet& set, const Occupancy& grid, Recogniser& recogniser, int threads) {
  Recognition direct(recogniser, grid, threads);
  Recognition image(recogniser, grid.asymmetry() < kSymmetric ? grid : grid.mirrored(), threads);
  for (int landmark = 0; landmark < set.count(); ++landmark) {
    Sighting twin = image.sight(set.first + set.twinOf(landmark));
    twin.place.x = 2 * grid.middle() - twin.place.x;
    looks[landmark].push_back(direct.sight(set.first + landmark));
    looks[landmark].push_back(twin);
  }
}

/// The surer count for more. The looks share their mistakes, so more of them make the spread no smaller.
Sighting meanOf(const std::vector<Sighting>& looks) {
  const auto weightOf = [&](const Sighting& look) { return square(looks.front().spread / look.spread); };
  double total = 0;
  Vec3 place;
  for (const Sighting& look : looks) {
    total += weightOf(look);
    place += look.place * weightOf(look);
  }
  place = place / total;
  double variance = 0;
  for (const Sighting& look : looks)
    variance += (square(look.spread) + squaredDistance(look.place, place)) * weightOf(look);
  return {place, std::sqrt(variance / total)};
}

}  // namespace

Sightings sight(const LandmarkSet& set, const Occupancy& whole, const Occupancy& bare, Recogniser& recogniser,
                int threads) {
  Looks looks(set.count());
  lookBothWays(looks, set, whole, recogniser, threads);
  if (bare.solid != whole.solid) lookBothWays(looks, set, bare, recogniser, threads);
  Sightings sightings{{}, std::vector<double>(set.count()), {}};
  for (const std::vector<Sighting>& ofOne : looks) sightings.landmarks.push_back(meanOf(ofOne));
  if (bare.asymmetry() < kSymmetric) sightings.mirror = bare.middle();
  return sightings;
}

}  // namespace sinew
