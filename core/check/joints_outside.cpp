#include <algorithm>
#include <cmath>

#include "base/triangle.h"
#include "check/faults.h"
#include "mesh/winding_number.h"

namespace sinew {
namespace {

// Of the figure's size.
constexpr double kSlightGap = 0.004;
constexpr double kGraveGap = 0.025;
/// Low, since the cuff of a sleeve and the hem of a skirt are holes.
constexpr double kLeastWinding = 0.3;
/// The cosine of the least angle at a joint between two bits of skin that it lies between.
constexpr double kOpposite = -0.5;

/// A pivot of the flesh: not a root, a control, a socket, a joint of hair or cloth, or the tip of a chain.
bool isPivot(const Specimen& specimen, int joint) {
  const BodyPart part = specimen.partOf(joint);
  const bool isTip =
      isSerial(part) && part != BodyPart::Head && !std::ranges::contains(specimen.linkage.parents, joint);
  return specimen.leadsSkin[joint] && part > BodyPart::Hips && part < BodyPart::Hair && !isTip;
}

/// What the thresholds are shares of. A wing, a fin or an ear is a sheet, which has hardly any inside to be in.
double scaleFor(const Specimen& specimen, int joint) {
  const BodyPart part = specimen.partOf(joint);
  return specimen.size * (part == BodyPart::Wing || part == BodyPart::Fin || part == BodyPart::Ear ? 4 : 1);
}

/// Square to the gap and to the limb, and from the front, from above or from its own side.
Vec3 viewOf(const Specimen& specimen, int joint, Vec3 gap) {
  const int parent = specimen.linkage.parents[joint];
  const std::vector<Vec3>& at = specimen.whole.skeleton.positions;
  const Vec3 view =
      specimen.whole.anatomy.upright.toUpright(cross(gap, parent == kNoJoint ? gap : at[joint] - at[parent]));
  if (view == Vec3{}) return kUnitZ;
  return normalized(dot(view, specimen.flankOf(joint) + kUnitY + kUnitZ) < 0 ? -view : view);
}

/// From a joint to the nearest point of each triangle that it, or the joint with skin above it, leads.
std::vector<Vec3> waysToOwnSkin(const Specimen& specimen, int joint) {
  int above = specimen.linkage.parents[joint];
  while (above != kNoJoint && !specimen.leadsSkin[above]) above = specimen.linkage.parents[above];
  const auto isOwn = [&](std::uint32_t node) {
    return specimen.leaderOf(node) == joint || specimen.leaderOf(node) == above;
  };
  const Mesh& mesh = specimen.coarse.mesh;
  const Vec3 pivot = specimen.whole.skeleton.positions[joint];
  std::vector<Vec3> ways;
  for (const Triangle& triangle : mesh.triangles) {
    if (std::ranges::any_of(triangle, isOwn))
      ways.push_back(closestPoint(mesh.cornersOf(triangle), pivot).position - pivot);
  }
  return ways;
}

}  // namespace

Suspects findJointsOutside(const Specimen& specimen) {
  Suspects suspects;
  for (const int joint : specimen.linkage.order) {
    if (!isPivot(specimen, joint)) continue;
    const std::vector<Vec3> ways = waysToOwnSkin(specimen, joint);
    if (ways.empty()) continue;
    const Vec3 nearest = std::ranges::min(ways, {}, [](Vec3 way) { return dot(way, way); });
    const double gap = length(nearest);
    // Within a limb, in hollow armour, or in the gap between two parts of a robot.
    const auto liesOpposite = [&](Vec3 way) {
      return length(way) < 4 * gap && dot(normalized(way), nearest) < kOpposite * gap;
    };
    if (gap < kSlightGap * scaleFor(specimen, joint) || std::ranges::any_of(ways, liesOpposite)) continue;
    const Vec3 pivot = specimen.whole.skeleton.positions[joint];
    if (std::abs(windingNumber(specimen.coarse.mesh, pivot)) > kLeastWinding) continue;
    Finding finding = specimen.underSkin(Fault::JointOutside, joint, pivot, specimen.atRest(), gap);
    finding.outward = viewOf(specimen, joint, nearest);
    suspects.push_back({finding, gap / scaleFor(specimen, joint) / kGraveGap});
  }
  return suspects;
}

}  // namespace sinew
