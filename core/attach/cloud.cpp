#include "attach/cloud.h"

#include <algorithm>
#include <cmath>
#include <queue>

#include "base/bounds.h"
#include "base/disjoint_sets.h"

namespace sinew {

Cloud::Cloud(const Mesh& mesh, std::span<const std::uint32_t> vertices, Vec3 origin, double spacing)
    : origin_(origin), spacing_(spacing) {
  std::vector<bool> own(mesh.positions.size());
  for (const std::uint32_t v : vertices) own[v] = true;
  std::vector<Triangle> triangles = mesh.triangles;
  std::erase_if(triangles, [&](const Triangle& t) { return !own[t[0]] || !own[t[1]] || !own[t[2]]; });
  samples_ = sampleSurface(mesh, triangles, origin, spacing);
  for (const Sample& sample : samples_) neighbours_.push_back(near(sample.cube, 1));
}

std::vector<std::uint32_t> Cloud::near(std::array<int, 3> cube, int reach) const {
  std::vector<std::uint32_t> found;
  for (int x = cube[0] - reach; x <= cube[0] + reach; ++x) {
    for (int y = cube[1] - reach; y <= cube[1] + reach; ++y) {
      auto sample = std::ranges::lower_bound(samples_, std::array{x, y, cube[2] - reach}, {}, &Sample::cube);
      for (; sample != samples_.end() && sample->cube <= std::array{x, y, cube[2] + reach}; ++sample)
        found.push_back(static_cast<std::uint32_t>(sample - samples_.begin()));
    }
  }
  return found;
}

std::size_t Cloud::sampleAt(Vec3 point) const {
  if (samples_.empty()) return 0;
  const std::vector<std::uint32_t> found = near(cubeOf(point, origin_, spacing_), 2);
  return found.empty() ? size()
                       : std::ranges::min(found, {}, [&](auto one) { return squaredDistance(place(one), point); });
}

void Cloud::spread(std::vector<double>& distances) const {
  using Entry = std::pair<double, std::uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  for (std::uint32_t sample = 0; sample < size(); ++sample) {
    if (std::isfinite(distances[sample])) open.emplace(distances[sample], sample);
  }
  while (!open.empty()) {
    const auto [reached, sample] = open.top();
    open.pop();
    if (reached > distances[sample]) continue;
    for (const std::uint32_t next : around(sample)) {
      const double farther = reached + distance(place(sample), place(next));
      if (farther < distances[next]) open.emplace(distances[next] = farther, next);
    }
  }
}

std::vector<std::vector<std::uint32_t>> Cloud::clustersOf(const std::vector<bool>& among) const {
  DisjointSets sets(size());
  for (std::uint32_t sample = 0; sample < size(); ++sample) {
    for (const std::uint32_t next : around(sample)) {
      if (among[sample] && among[next]) sets.join(sample, next);
    }
  }
  const auto [numberOf, count] = sets.numbered();
  std::vector<std::vector<std::uint32_t>> clusters(count);
  for (std::uint32_t sample = 0; sample < size(); ++sample) {
    if (among[sample]) clusters[numberOf[sample]].push_back(sample);
  }
  std::erase_if(clusters, [](const auto& cluster) { return cluster.empty(); });
  return clusters;
}

Polyline threadThrough(std::span<const Bead> beads, double boneLength, int fewestBones, int mostBones) {
  if (beads.empty()) return {};
  const double reach = std::ranges::max(beads, {}, &Bead::along).along;
  if (!(reach > 0)) return {};
  const int bones =
      std::clamp(static_cast<int>(std::min(std::round(reach / boneLength), 100.0)), fewestBones, mostBones);
  Polyline line;
  for (int joint = 0; joint <= bones; ++joint) {
    Vec3 sum;
    double total = 0;
    for (const auto& [place, area, along] : beads) {
      const double weight = area * std::max(0.0, 1 - std::abs(along * bones / reach - joint) / 0.4);
      sum += place * weight;
      total += weight;
    }
    if (total > 0) line.push_back(sum / total);
  }
  return line.size() > 1 ? line : Polyline{};
}

}  // namespace sinew
