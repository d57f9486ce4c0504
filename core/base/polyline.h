#pragma once

#include <algorithm>
#include <vector>

#include "base/segment.h"

namespace sinew {

/// Points joined in order; at least one.
using Polyline = std::vector<Vec3>;

inline double lengthOf(const Polyline& line) {
  double sum = 0;
  for (std::size_t i = 1; i < line.size(); ++i) sum += distance(line[i - 1], line[i]);
  return sum;
}

/// The point `fraction` of the way along it.
inline Vec3 pointAlong(const Polyline& line, double fraction) {
  double left = std::max(fraction, 0.0) * lengthOf(line);
  for (std::size_t i = 1; i < line.size(); ++i) {
    const double step = distance(line[i - 1], line[i]);
    if (left < step) return lerp(line[i - 1], line[i], left / step);
    left -= step;
  }
  return line.back();
}

/// Its ends, and the points that cut it into `parts` of equal length.
inline Polyline evenly(const Polyline& line, int parts) {
  Polyline points;
  for (int i = 0; i <= parts; ++i) points.push_back(pointAlong(line, static_cast<double>(i) / parts));
  return points;
}

/// The place of the point nearest to `point`.
inline std::size_t nearestOn(const Polyline& line, Vec3 point) {
  return std::ranges::min_element(line, {}, [&](Vec3 on) { return squaredDistance(on, point); }) - line.begin();
}

/// From one place to another inclusive, in either direction.
inline Polyline stretchOf(const Polyline& line, std::size_t from, std::size_t to) {
  Polyline part{line[from]};
  while (from != to) part.push_back(line[from < to ? ++from : --from]);
  return part;
}

}  // namespace sinew
