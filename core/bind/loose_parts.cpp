#include "bind/loose_parts.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace sinew {
namespace {

/// Of a piece's area, how much one joint must warm for the piece to be that bone's own.
constexpr double kSegmentShare = 0.8;
/// The same for one around the last bone of a chain, as a head or a helmet is. Anywhere else it might be a sleeve.
constexpr double kCapShare = 0.6;
/// And for a small solid with no bone in it, as a plate of armour is.
constexpr double kPlateShare = 0.45;
constexpr double kLargestPlate = 0.05;  ///< Of the whole surface.
/// The diagonal of its box, over the body's size.
constexpr double kLargestTrinket = 0.08;

bool passesThrough(const Segment& bone, const Bounds& box) {
  constexpr int kSamples = 16;
  for (int i = 0; i <= kSamples; ++i) {
    if (box.squaredGapTo(lerp(bone.from, bone.to, static_cast<double>(i) / kSamples)) == 0) return true;
  }
  return false;
}

bool endsAChain(std::span<const DrawnBone> bones, int joint) {
  return std::ranges::none_of(bones, [&](const DrawnBone& own) {
    return own.joint == joint && std::ranges::any_of(bones, [&](const DrawnBone& next) {
             return next.joint > joint && next.segment.from == own.segment.to;
           });
  });
}

}  // namespace

LooseParts::LooseParts(const Skin& skin, std::span<const DrawnBone> bones, std::span<const HeatSource> sources)
    : nodesOf_(skin.proxy.pieceCount,
               [&](const auto& add) {
                 for (std::uint32_t node = 0; node < sources.size(); ++node) add(skin.proxy.pieceOf[node], node);
               }),
      parts_(skin.proxy.pieceCount) {
  if (parts_.size() == 1) return;
  const double whole = std::accumulate(skin.proxy.areas.begin(), skin.proxy.areas.end(), 0.0);
  for (std::size_t piece = 0; piece < parts_.size(); ++piece) {
    Bounds box;
    Vec3 facing;
    double area = 0;
    std::map<int, double> warmed;
    for (const std::uint32_t node : nodesOf_[piece]) {
      box.include(skin.proxy.mesh.positions[node]);
      area += skin.proxy.areas[node];
      facing += skin.proxy.normals[node] * skin.proxy.areas[node];
      warmed[sources[node].joint] += skin.proxy.areas[node] * (1 - sources[node].rivalShare);
      warmed[sources[node].rival] += skin.proxy.areas[node] * sources[node].rivalShare;
    }
    const auto top = std::ranges::max_element(warmed, {}, &std::pair<const int, double>::second);
    const int joint = top->first;
    const double share = top->second;
    const bool holdsBone = std::ranges::any_of(
        bones, [&](const DrawnBone& bone) { return bone.joint == joint && passesThrough(bone.segment, box); });
    const bool small = length(box.size()) < kLargestTrinket * skin.size();
    const bool plate = !holdsBone && area < kLargestPlate * whole && length(facing) < 0.1 * area;
    const bool cap = holdsBone && endsAChain(bones, joint);
    if (share > (plate ? kPlateShare : (cap ? kCapShare : kSegmentShare)) * area)
      parts_[piece] = {Kind::Segment, joint};
    if (!holdsBone && small) parts_[piece].kind = Kind::Trinket;
  }
}

int LooseParts::rigidCount() const {
  return static_cast<int>(std::ssize(parts_) - std::ranges::count(parts_, Kind::Supple, &Part::kind));
}

void LooseParts::stiffen(const Proxy& proxy, std::span<TopWeights> heats) const {
  for (std::size_t piece = 0; piece < parts_.size(); ++piece) {
    if (parts_[piece].kind == Kind::Supple) continue;
    std::map<int, double> sums;
    double area = 0;
    if (parts_[piece].kind == Kind::Segment) {
      sums[parts_[piece].joint] = area = 1;
    } else {
      for (const std::uint32_t node : nodesOf_[piece]) {
        area += proxy.areas[node];
        for (const auto [joint, heat] : heats[node].joints) sums[joint] += heat * proxy.areas[node];
      }
    }
    if (area == 0) continue;
    TopWeights mean;
    for (const auto [joint, sum] : sums) mean.offer({joint, static_cast<float>(sum / area)});
    for (const std::uint32_t node : nodesOf_[piece]) heats[node] = mean;
  }
}

}  // namespace sinew
