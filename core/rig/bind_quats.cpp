#include "rig/bind_quats.h"

#include <algorithm>

#include "base/scalar.h"

namespace sinew {

BindQuatsReport measureBindQuats(std::span<const Quat> orientations) {
  constexpr double kToleranceDegrees = 0.01;
  BindQuatsReport report;
  report.joints = static_cast<int>(orientations.size());
  for (int j = 0; j < report.joints; ++j) {
    const double angle = angleOf(orientations[j]) / degrees(1);
    report.largestDegrees = std::max(report.largestDegrees, angle);
    if (angle > kToleranceDegrees) report.turnedJoints.push_back(j);
  }
  report.identity = report.turnedJoints.empty();
  return report;
}

}  // namespace sinew
