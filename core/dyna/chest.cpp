#include "dyna/chest.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "anatomy/tetrapod.h"
#include "base/bounds.h"
#include "base/scalar.h"
#include "base/units.h"
#include "dyna/anchors.h"

namespace sinew {
namespace {

// Shares of the trunk, from the hip joints (0) to the shoulder joints (1).
constexpr double kLowestRibs = 0.4;
constexpr double kArmpits = 0.85;
constexpr double kBandHeight = 0.35;  ///< A tenth of an adult's height.

// The reference figure, whose chest has all the travel that any has. In shares of the figure's height.
constexpr double kFullTravel = 0.032 / 1.715;
constexpr double kFullBulge = 0.018;

/// The anchor's reach, as a multiple of the root mean square distance of its vertices.
constexpr double kRadiusPerSpread = 1.7;

/// The trunk in upright space, without arms, legs or head.
struct Trunk {
  Frame frame;
  std::vector<Vec3> positions;
  std::vector<bool> included;
  Vec3 hips;
  double length = 0;

  double heightAt(double share) const { return hips.y + share * length; }
};

/// Positions are first rounded as NXA stores them, so that a saved character measures the same again.
Trunk trunkOf(const Body& body, const Tetrapod& humanoid) {
  Skeleton skeleton = body.skeleton;
  for (Vec3& position : skeleton.positions) position = humanoid.frame.toUpright(roundedToFileUnits(position));
  const std::vector<bool> trunkJoints = jointsOf(Region::Trunk, skeleton, humanoid);

  Trunk trunk;
  trunk.frame = humanoid.frame;
  trunk.hips = between(skeleton, humanoid.legs);
  trunk.length = between(skeleton, humanoid.arms).y - trunk.hips.y;
  for (std::size_t v = 0; v < body.weights.size(); ++v) {
    trunk.positions.push_back(humanoid.frame.toUpright(roundedToFileUnits(body.mesh.positions[v])));
    trunk.included.push_back(shareOf(body.weights[v], trunkJoints) > 0.5);
  }
  return trunk;
}

struct ProfilePoint {
  double share = 0;
  double front = -Bounds::kFar;
};

/// The trunk's foremost point at even heights from the lowest ribs to the shoulders. Edges are cut rather than
/// vertices gathered, so a coarse mesh has a profile too.
std::vector<ProfilePoint> frontProfile(const Trunk& trunk, const std::vector<Triangle>& triangles) {
  constexpr int kRows = 41;
  std::vector<ProfilePoint> profile(kRows);
  for (int row = 0; row < kRows; ++row) profile[row].share = std::lerp(kLowestRibs, 1.0, row / (kRows - 1.0));
  for (const Triangle& triangle : triangles) {
    for (int k = 0; k < 3; ++k) {
      if (!trunk.included[triangle[k]] || !trunk.included[triangle[(k + 1) % 3]]) continue;
      const Vec3 a = trunk.positions[triangle[k]];
      const Vec3 b = trunk.positions[triangle[(k + 1) % 3]];
      for (auto& [share, front] : profile) {
        const double y = trunk.heightAt(share);
        if ((a.y <= y) != (b.y <= y)) front = std::max(front, std::lerp(a.z, b.z, (y - a.y) / (b.y - a.y)));
      }
    }
  }
  std::erase_if(profile, [](const ProfilePoint& point) { return std::isinf(point.front); });
  return profile;
}

struct Bust {
  double share = (kLowestRibs + kArmpits) / 2;
  double bulge = 0;
};

/// Where the profile stands farthest out from the line between its ends. The bulge is its overhang above the ribs,
/// so a chest that merely slopes back from a belly has none.
Bust findBust(const std::vector<ProfilePoint>& profile) {
  Bust bust;
  if (profile.size() < 3) return bust;
  const ProfilePoint low = profile.front();
  const ProfilePoint high = profile.back();
  double greatest = 0;
  double ribs = low.front;
  for (const auto [share, front] : profile) {
    ribs = std::min(ribs, front);
    const double proud = front - std::lerp(low.front, high.front, (share - low.share) / (high.share - low.share));
    if (share > kArmpits || proud <= greatest) continue;
    greatest = proud;
    bust = {share, std::min(proud, front - ribs)};
  }
  return bust;
}

/// The front-facing half of the band, with each split vertex once.
std::vector<Vec3> frontOfBand(const Trunk& trunk, double centreShare) {
  std::vector<Vec3> band;
  for (std::size_t v = 0; v < trunk.positions.size(); ++v) {
    const double offCentre = std::abs(trunk.positions[v].y - trunk.heightAt(centreShare));
    if (trunk.included[v] && offCentre <= kBandHeight / 2 * trunk.length) band.push_back(trunk.positions[v]);
  }
  const double middle = boundsOf(band).centre().z;
  std::erase_if(band, [&](Vec3 p) { return p.z <= middle; });
  std::ranges::sort(band, {}, [](Vec3 p) { return std::tuple{p.x, p.y, p.z}; });
  band.erase(std::ranges::unique(band).begin(), band.end());
  return band;
}

/// Of the vertices at an anchor's front, those that are not on a rigid plate: a piece with the same weights
/// all over.
double softShare(const Trunk& trunk, const Anchor& anchor, const std::vector<bool>& onPlate) {
  const Vec3 centre = trunk.frame.toUpright(anchor.position);
  double all = 0;
  double soft = 0;
  for (std::size_t v = 0; v < onPlate.size(); ++v) {
    const double ahead = trunk.positions[v].z - centre.z;
    if (ahead <= 0 || distance(trunk.positions[v], centre) > anchor.radius) continue;
    all += ahead;
    soft += onPlate[v] ? 0 : ahead;
  }
  return all > 0 ? smoothstep(0.5, 0.9, soft / all) : 1;
}

std::vector<bool> rigidVertices(const Body& body, const PreparedMesh& mesh) {
  const std::vector<std::uint32_t>& weldedIndex = mesh.welded().weldedIndex;
  const auto& [pieceOf, count] = mesh.pieces();
  std::vector<std::optional<Influences>> first(count);
  std::vector<bool> bends(count);
  for (std::size_t v = 0; v < weldedIndex.size(); ++v) {
    std::optional<Influences>& known = first[pieceOf[weldedIndex[v]]];
    if (known.value_or(body.weights[v]) != body.weights[v]) bends[pieceOf[weldedIndex[v]]] = true;
    known = body.weights[v];
  }
  std::vector<bool> rigid(weldedIndex.size());
  for (std::size_t v = 0; v < rigid.size(); ++v) rigid[v] = !bends[pieceOf[weldedIndex[v]]];
  return rigid;
}

Anchor anchorAmong(const std::vector<Vec3>& points) {
  const auto count = static_cast<double>(points.size());
  Anchor anchor = kSoftTissue;
  for (const Vec3 point : points) anchor.position += point / count;
  double variance = 0;
  for (const Vec3 point : points) variance += dot(point - anchor.position, point - anchor.position) / count;
  anchor.radius = kRadiusPerSpread * std::sqrt(variance);
  return anchor;
}

}  // namespace

Chest measureChest(const Body& body, const PreparedMesh& mesh) {
  requireSkin(body);
  const Tetrapod humanoid = requireHumanoid(body.skeleton, body.anatomy, "The skeleton");
  const Trunk trunk = trunkOf(body, humanoid);
  const Bust bust = findBust(frontProfile(trunk, body.mesh.triangles));
  const std::vector<Vec3> front = frontOfBand(trunk, bust.share);
  const double height = boundsOf(trunk.positions).size().y;

  const std::vector<bool> rigid = rigidVertices(body, mesh);
  Chest chest;
  chest.bulge = bust.bulge;
  for (const Side side : kSides) {
    std::vector<Vec3> half = front;
    std::erase_if(half, [&](Vec3 p) { return (p.x - trunk.hips.x) * outwardSign(side) <= 1e-3 * trunk.length; });
    if (half.empty()) {
      return {{},
              0,
              {{"no-chest", 1, "The mesh has no vertices across the front of the chest, so it has no soft tissue."}}};
    }
    Anchor anchor = anchorAmong(half);
    anchor.side = side == Left ? -1 : 1;
    anchor.position = humanoid.frame.fromUpright(anchor.position);
    anchor.maxDisplacement = kFullTravel * std::min(height, bust.bulge / kFullBulge) * softShare(trunk, anchor, rigid);
    chest.anchors.push_back(anchor);
  }
  return chest;
}

}  // namespace sinew
