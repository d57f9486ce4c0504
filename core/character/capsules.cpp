#include "character/capsules.h"

#include <algorithm>
#include <cmath>

#include "base/bounds.h"

namespace sinew {
namespace {

/// Of the skin's area, how much a capsule takes in.
constexpr double kEnclosed = 0.8;
/// Of its length. A limb that is not modelled under a skirt is still there.
constexpr double kThinnestLimb = 0.1;
constexpr std::size_t kMostTriangles = 20'000;

/// A bit of skin, in upright space.
struct Speck {
  Vec3 place;
  double area = 0;
};

bool isFlesh(BodyPart part) {
  using enum BodyPart;
  return part != None && part != Tail && (part <= Toes || part == Leg);
}

bool isLongBone(BodyPart part) {
  using enum BodyPart;
  return part == UpperArm || part == LowerArm || part == UpperLeg || part == LowerLeg;
}

/// For each joint, the one whose capsule holds its skin, or kNoJoint.
std::vector<int> ownersOf(const Body& body) {
  using enum BodyPart;
  std::vector<int> owners;
  for (int j = 0; j < body.skeleton.size(); ++j) {
    const BodyPart part = body.anatomy.roles[j].part;
    const int parent = body.skeleton.parents[j];
    const bool minor = part == None || part == Twist || part == Shoulder || part == PelvicBone || part == Toes ||
                       part == FrontToes || (part >= Thumb && part <= Little);
    owners.push_back(minor && parent != kNoJoint ? owners[parent] : (isFlesh(part) ? j : kNoJoint));
  }
  return owners;
}

/// Each goes to the joint that moves it most.
std::vector<std::vector<Speck>> specksOf(const Body& body) {
  const std::vector<int> owners = ownersOf(body);
  std::vector<std::vector<Speck>> specks(owners.size());
  const Mesh& mesh = body.mesh;
  for (std::size_t t = 0; t < mesh.triangles.size(); t += 1 + mesh.triangles.size() / kMostTriangles) {
    const auto [a, b, c] = mesh.cornersOf(mesh.triangles[t]);
    const double area = length(mesh.areaVector(mesh.triangles[t]));
    for (const std::uint32_t v : mesh.triangles[t]) {
      const int owner = owners[body.weights[v].joints[0]];
      if (owner == kNoJoint || area == 0) continue;
      specks[owner].push_back({body.anatomy.upright.toUpright(lerp(mesh.positions[v], (a + b + c) / 3, 0.25)), area});
    }
  }
  return specks;
}

/// The value of `measure` that `share` of the area is below. Only the bin of a histogram that holds it is sorted.
template <class Measure>
double quantileOf(std::span<const Speck> specks, double share, const Measure& measure) {
  constexpr std::size_t kBins = 64;
  std::vector<std::pair<double, double>> valueAndArea;
  valueAndArea.reserve(specks.size());
  double low = Bounds::kFar;
  double high = -Bounds::kFar;
  double wanted = 0;
  for (const auto& [place, area] : specks) {
    const double value = valueAndArea.emplace_back(measure(place), area).first;
    low = std::min(low, value);
    high = std::max(high, value);
    wanted += share * area;
  }
  const auto binOf = [&](double value) {
    const double along = (value - low) / (high - low);
    return along > 0 ? static_cast<std::size_t>(along * (kBins - 1)) : 0;
  };
  std::array<double, kBins> areas{};
  for (const auto& [value, area] : valueAndArea) areas[binOf(value)] += area;
  std::size_t bin = 0;
  while (bin + 1 < kBins && areas[bin] < wanted) wanted -= areas[bin++];
  std::erase_if(valueAndArea, [&](const auto& entry) { return binOf(entry.first) != bin; });
  std::ranges::sort(valueAndArea);
  for (const auto& [value, area] : valueAndArea) {
    wanted -= area;
    if (wanted <= 0) return value;
  }
  return valueAndArea.empty() ? 0 : valueAndArea.back().first;
}

Collider around(int joint, const Segment& axis, std::span<const Speck> specks) {
  return {joint, axis.from, axis.to, quantileOf(specks, kEnclosed, [&](Vec3 place) { return distance(axis, place); })};
}

/// Without the few that stray.
Bounds boxOf(std::span<const Speck> specks) {
  Bounds box;
  for (int axis = 0; axis < 3; ++axis) {
    box.low[axis] = quantileOf(specks, 0.02, [&](Vec3 place) { return place[axis]; });
    box.high[axis] = quantileOf(specks, 0.98, [&](Vec3 place) { return place[axis]; });
  }
  return box;
}

/// Along the longest side of the skin's box: up a head, and from heel to toe.
Collider alongBulk(int joint, std::span<const Speck> specks) {
  const Bounds box = boxOf(specks);
  std::array sides{box.size().x, box.size().y, box.size().z};
  std::ranges::sort(sides);
  const Vec3 half = direction(nearestAxis(box.size())) * ((sides[2] - sides[1]) / 2);
  return around(joint, {box.centre() - half, box.centre() + half}, specks);
}

/// An upright trunk's skin is a band, whose height says nothing of its girth. Each slice of it has a level capsule.
void addSlices(int joint, std::span<const Speck> specks, std::vector<Collider>& capsules) {
  constexpr double kMostSlices = 3;
  const Bounds band = boxOf(specks);
  const double thinnest = std::min(band.size().x, band.size().z);
  const double count = thinnest > 0 ? std::clamp(std::round(2 * band.size().y / thinnest), 1.0, kMostSlices) : 1;
  for (int i = 0; i < count; ++i) {
    const double middle = band.low.y + band.size().y * (i + 0.5) / count;
    std::vector<Speck> slice(specks.begin(), specks.end());
    std::erase_if(slice,
                  [&](const Speck& speck) { return std::abs(speck.place.y - middle) > band.size().y / count / 2; });
    if (slice.empty()) continue;
    const Bounds box = boxOf(slice);
    const double radius = std::min(box.size().x, box.size().z) / 2;
    const Vec3 half{box.size().x / 2 - radius, 0, box.size().z / 2 - radius};
    capsules.push_back({joint, box.centre() - half, box.centre() + half, radius});
  }
}

Collider alongHalfOf(int joint, const Segment& bone, bool far, std::vector<Speck> specks) {
  std::erase_if(specks, [&](const Speck& speck) { return (closestFraction(bone, speck.place) > 0.5) != far; });
  const double from = far ? 0.5 : 0.15;
  Collider half = around(joint, {lerp(bone.from, bone.to, from), lerp(bone.from, bone.to, far ? 1 : 0.5)}, specks);
  half.radius = std::max(half.radius, kThinnestLimb * distance(bone.from, bone.to));
  return half;
}

}  // namespace

std::vector<Collider> fitCapsules(const Body& body) {
  requireSkin(body);
  if (body.anatomy.roles.empty()) return {};
  const Frame frame = body.anatomy.upright;
  const std::vector<Vec3> at = toUpright(body.skeleton.positions, frame);
  const std::vector<std::vector<Speck>> specks = specksOf(body);
  std::vector<Collider> capsules;
  for (const Chain& chain : body.anatomy.chains) {
    for (std::size_t i = 0; i < chain.joints.size(); ++i) {
      const int joint = chain.joints[i];
      if (isLongBone(body.anatomy.roles[joint].part) && i + 1 < chain.joints.size()) {
        for (const bool far : {false, true})
          capsules.push_back(alongHalfOf(joint, {at[joint], at[chain.joints[i + 1]]}, far, specks[joint]));
      } else if (!specks[joint].empty() && chain.kind == ChainKind::Spine && body.anatomy.body == BodyType::Humanoid) {
        addSlices(joint, specks[joint], capsules);
      } else if (!specks[joint].empty()) {
        capsules.push_back(alongBulk(joint, specks[joint]));
      }
    }
  }
  for (Collider& capsule : capsules)
    capsule = {capsule.joint, frame.fromUpright(capsule.from), frame.fromUpright(capsule.to), capsule.radius};
  return capsules;
}

}  // namespace sinew
