#include "attach/strands.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "attach/drapes.h"
#include "base/scalar.h"

namespace sinew {
namespace {

using enum AttachmentKind;
using Cluster = std::vector<std::uint32_t>;

// Of the figure's size.
constexpr double kSpacing = 0.014;
constexpr double kSeamWidth = 0.08;
constexpr double kShortestLock = 0.06;
constexpr double kShortestWing = 0.15;
constexpr double kLockBone = 0.07;
constexpr double kWingBone = 0.15;
/// Of a strand's length, the mean distance of its surface from it. A hat's brim is stouter.
constexpr double kStoutestLock = 0.35;
/// A vertex that is held less than this is beside the flesh.
constexpr double kSeamHold = 0.72;
constexpr double kCurtainLane = degrees(50);

/// One attachment while its strands are found.
class Hanger {
 public:
  Hanger(const Wearer& wearer, const Attachment& whole, Outfit& outfit)
      : wearer_(wearer),
        whole_(whole),
        outfit_(outfit),
        cloud_(wearer.mesh, whole.vertices, wearer.at[0], kSpacing * wearer.size),
        fromSeam_(cloud_.size(), Bounds::kFar) {
    for (const std::uint32_t v : whole.vertices) {
      const std::size_t sample = samples_.emplace_back(cloud_.sampleAt(wearer.mesh.positions[v]));
      if (outfit.hold[v] < kSeamHold && sample < cloud_.size()) fromSeam_[sample] = 0;
    }
    cloud_.spread(fromSeam_);
  }

  /// Each part that has strands, and then what is left.
  std::vector<Attachment> parts() {
    const bool drapes = wearer_.standsOnTwo() && (whole_.kind == Cape || whole_.kind == Skirt);
    if (drapes) {
      drape();
    } else {
      sprout();
    }
    parts_.push_back(bare());
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      const bool swings = samples_[i] < cloud_.size() && partOf_[samples_[i]] != kLeftOver;
      parts_[swings ? partOf_[samples_[i]] : parts_.size() - 1].vertices.push_back(whole_.vertices[i]);
      if (swings) outfit_.freedom[whole_.vertices[i]] = freedomAt(samples_[i]);
    }
    std::erase_if(parts_, [](const Attachment& part) { return part.vertices.empty(); });
    return std::move(parts_);
  }

 private:
  static constexpr std::size_t kLeftOver = SIZE_MAX;

  Attachment bare() const { return {whole_.kind, whole_.barred, whole_.carrier, {}, whole_.declared}; }

  double freedomAt(std::size_t sample) const {
    const double loose =
        std::isinf(fromSeam_[sample]) ? 1 : smoothstep(0, kSeamWidth * wearer_.size, fromSeam_[sample]);
    return fromRoot_.empty() ? loose : std::min(loose, smoothstep(0, 2 * kSpacing * wearer_.size, fromRoot_[sample]));
  }

  std::vector<Bead> beadsOf(const Cluster& cluster) const {
    std::vector<Bead> beads;
    for (const std::uint32_t sample : cluster)
      beads.push_back({cloud_.place(sample), cloud_.area(sample), fromRoot_.empty() ? 0 : fromRoot_[sample]});
    return beads;
  }

  /// A dress that is closed round the legs, or hair that is one surface with the back, has no end that is free.
  void keep(Attachment part, const Cluster& cluster) {
    const auto isFree = [&](const Strand& strand) {
      return freedomAt(std::ranges::min(
                 cluster, {}, [&](auto one) { return distance(cloud_.place(one), strand.line.back()); })) > 0.8;
    };
    if (4 * std::ranges::count_if(part.strands, isFree) <= 3 * std::ssize(part.strands)) return;
    for (const std::uint32_t sample : cluster) partOf_[sample] = parts_.size();
    parts_.push_back(std::move(part));
  }

  void drape() {
    std::vector<Cluster> clusters = cloud_.clustersOf(std::vector<bool>(cloud_.size(), true));
    // A skirt's panels need not touch.
    for (; whole_.kind == Skirt && clusters.size() > 1; clusters.pop_back())
      clusters.front().append_range(clusters.back());
    for (const Cluster& cluster : clusters) {
      Attachment part = bare();
      (whole_.kind == Skirt ? hangSkirt : hangCape)(wearer_, beadsOf(cluster), part);
      keep(std::move(part), cluster);
    }
  }

  int parent() const { return whole_.carrier == kNoJoint ? wearer_.roles.chest() : whole_.carrier; }

  /// Sets how far each sample is from where it grows: from the scalp, a seam, or the place nearest to the body.
  void measureFromRoots(bool fromScalp) {
    fromRoot_.assign(cloud_.size(), Bounds::kFar);
    const Skull skull(wearer_);
    for (std::size_t sample = 0; sample < cloud_.size(); ++sample) {
      if (fromSeam_[sample] == 0 || (fromScalp && skull.holds(cloud_.place(sample)))) fromRoot_[sample] = 0;
    }
    cloud_.spread(fromRoot_);
    std::vector<bool> adrift(fromRoot_.size());
    std::ranges::transform(fromRoot_, adrift.begin(), [](double along) { return std::isinf(along); });
    const Segment body = whole_.carrier == kNoJoint
                             ? Segment{wearer_.at[wearer_.roles.hips()], between(wearer_.skeleton, wearer_.roles.arms)}
                             : bonesOf(wearer_.skeleton)[whole_.carrier];
    for (const Cluster& cluster : cloud_.clustersOf(adrift)) {
      const auto gapOf = [&](std::uint32_t sample) { return distance(body, cloud_.place(sample)); };
      const double least = gapOf(std::ranges::min(cluster, {}, gapOf));
      for (const std::uint32_t sample : cluster) {
        if (gapOf(sample) < least + 1.5 * kSpacing * wearer_.size) fromRoot_[sample] = 0;
      }
    }
    cloud_.spread(fromRoot_);
  }

  void sprout() {
    const bool onHead = wearer_.hasLimbs() && parent() == wearer_.head() && (whole_.kind == Hair || whole_.kind == Ear);
    measureFromRoots(onHead);
    for (const double side : whole_.kind == Wing ? std::vector{1.0, -1.0} : std::vector{0.0}) {
      std::vector<bool> free(cloud_.size());
      for (std::size_t sample = 0; sample < cloud_.size(); ++sample)
        free[sample] = fromRoot_[sample] > 0 && side * (cloud_.place(sample).x - wearer_.at[0].x) >= 0;
      for (const Cluster& cluster : cloud_.clustersOf(free))
        keep(whole_.kind == Wing ? wingOf(beadsOf(cluster)) : lockOf(beadsOf(cluster)), cluster);
    }
  }

  Attachment wingOf(std::span<const Bead> beads) const {
    Attachment wing = bare();
    const Polyline line = threadThrough(beads, kWingBone * wearer_.size, 3, 4);
    if (lengthOf(line) > (wing.declared ? kShortestLock : kShortestWing) * wearer_.size)
      wing.strands.push_back({line, parent()});
    return wing;
  }

  /// Hair that hangs wide is a curtain, with a row of strands.
  Attachment lockOf(std::span<const Bead> beads) const {
    Attachment lock = bare();
    const Polyline whole = threadThrough(beads, kLockBone * wearer_.size, 2, 6);
    if (whole.empty()) return lock;
    const double reach = std::ranges::max(beads, {}, &Bead::along).along;
    const double drop = whole.front().y - whole.back().y;
    if (!lock.declared && drop < -0.4 * reach) lock.kind = Ear;
    for (const std::vector<Bead>& lane :
         lanesAround(beads, wearer_.at[parent()], drop > 0.6 * reach ? kCurtainLane : Bounds::kFar)) {
      const Polyline line = threadThrough(lane, kLockBone * wearer_.size, 2, 6);
      if (lengthOf(line) < kShortestLock * wearer_.size * (lock.declared ? 0.5 : 1)) continue;
      if (lock.declared || stoutnessOf(lane, line) < kStoutestLock) lock.strands.push_back({line, parent()});
    }
    return lock;
  }

  static double stoutnessOf(std::span<const Bead> beads, const Polyline& line) {
    const Polyline close = evenly(line, 12);
    double sum = 0;
    double total = 0;
    for (const auto& [place, area, along] : beads) {
      sum += area * distance(close[nearestOn(close, place)], place);
      total += area;
    }
    return sum / total / lengthOf(line);
  }

  const Wearer& wearer_;
  const Attachment& whole_;
  Outfit& outfit_;
  Cloud cloud_;
  std::vector<std::size_t> samples_;  ///< For each of its vertices.
  // For each sample.
  std::vector<double> fromSeam_;
  std::vector<double> fromRoot_;
  std::vector<std::size_t> partOf_ = std::vector(cloud_.size(), kLeftOver);
  std::vector<Attachment> parts_;
};

}  // namespace

void hangStrands(const Wearer& wearer, Outfit& outfit) {
  for (const Attachment& whole : std::exchange(outfit.attachments, {})) {
    if (whole.kind < Hair || (!whole.declared && !wearer.standsOnTwo())) {
      outfit.attachments.push_back(whole);
      continue;
    }
    for (Attachment& part : Hanger(wearer, whole, outfit).parts()) {
      // Hair is rigid with the skull wherever no chain moves it.
      if (part.carrier != kNoJoint && wearer.surface.loose[part.vertices.front()]) part.barred = Barred::All;
      outfit.attachments.push_back(std::move(part));
    }
  }
}

}  // namespace sinew
