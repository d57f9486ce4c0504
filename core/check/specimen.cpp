#include "check/specimen.h"

#include <algorithm>
#include <utility>

#include "base/bounds.h"
#include "base/parallel.h"
#include "motion/built_in.h"
#include "motion/test_motions.h"
#include "rig/joint_motion.h"
#include "rig/skinning.h"

namespace sinew {
namespace {

/// Over all clips, besides the first key of each.
constexpr std::size_t kMostKeys = 3000;

/// A mean would hide the one vertex that makes a spike.
std::vector<std::uint32_t> roughestVertices(const Specimen& specimen) {
  const Body& body = specimen.whole;
  std::vector<float> roughness(body.weights.size(), -1);
  serialFor(body.mesh.triangles.size(), [&](std::size_t t) {
    const Triangle& corners = body.mesh.triangles[t];
    for (int k = 0; k < 3; ++k) {
      const std::uint32_t next = corners[(k + 1) % 3];
      const auto step = static_cast<float>(differenceOf(body.weights[corners[k]], body.weights[next]));
      for (const std::uint32_t v : {corners[k], next}) roughness[v] = std::max(roughness[v], 0.0F) + step;
    }
  });
  std::vector<std::uint32_t> roughest(specimen.prepared.proxy().areas.size(), UINT32_MAX);
  for (std::uint32_t v = 0; v < roughness.size(); ++v) {
    std::uint32_t& chosen = roughest[specimen.nodeOf(v)];
    if (chosen == UINT32_MAX || roughness[v] > roughness[chosen]) chosen = v;
  }
  return roughest;
}

std::vector<Moment> sampledKeys(std::span<const Clip> clips, const Skeleton& skeleton) {
  std::size_t total = 0;
  for (const Clip& clip : clips) total += clip.times.size();
  std::vector<Moment> moments;
  for (int c = 0; c < std::ssize(clips); ++c) {
    validate(clips[c], skeleton);
    for (std::size_t k = 0; k < clips[c].times.size(); k += (total + kMostKeys - 1) / kMostKeys)
      moments.push_back({{PoseSource::Clip, c, clips[c].times[k]}, clips[c].key(k)});
  }
  return moments;
}

}  // namespace

Specimen::Specimen(const Body& body, const PreparedMesh& mesh, std::span<const Clip> clips)
    : whole(body),
      prepared(mesh),
      vertexOf(roughestVertices(*this)),
      coarse{body.anatomy, {{}, mesh.proxy().mesh.triangles}, body.skeleton, {}},
      isScenery(mesh.figures().sceneryAmong(mesh.proxy().pieceOf)),
      linkage(linkageOf(body.skeleton, body.anatomy)),
      leadsSkin(body.skeleton.size()),
      played(sampledKeys(clips, body.skeleton)),
      rest_(body.skeleton.size()),
      range_(generateMotion(body, "range-of-motion", {})) {
  Bounds figure;
  for (std::uint32_t node = 0; node < vertexOf.size(); ++node) {
    coarse.mesh.positions.push_back(body.mesh.positions[vertexOf[node]]);
    if (mesh.proxy().areas[node] == 0) isScenery[node] = true;
    coarse.weights.push_back(isScenery[node] ? rigidlyOn(0) : body.weights[vertexOf[node]]);
    if (isScenery[node]) continue;
    figure.include(body.anatomy.upright.toUpright(coarse.mesh.positions[node]));
    leadsSkin[leaderOf(node)] = true;
  }
  size = figure.longestSide();
  std::erase_if(coarse.mesh.triangles, [&](const Triangle& triangle) -> bool { return isScenery[triangle[0]]; });
  for (const std::size_t key : extremesOfRange(body.skeleton, body.anatomy))
    extremes.push_back({{PoseSource::RangeOfMotion, {}, range_.times[key]}, range_.key(key)});
}

Vec3 Specimen::posedNode(std::uint32_t node, const Moment& moment) const {
  const auto& [joints, weights] = coarse.weights[node];
  Vec3 sum;
  for (int slot = 0; slot < kMaxInfluences && weights[slot] > 0; ++slot)
    sum += posedPoint(coarse.skeleton, moment.pose, joints[slot], coarse.mesh.positions[node]) * weights[slot];
  return sum / kWeightSum;
}

std::vector<bool> Specimen::beneath(int joint) const {
  std::vector<bool> within(linkage.parents.size());
  for (const int j : linkage.order)
    within[j] = j == joint || (linkage.parents[j] != kNoJoint && within[linkage.parents[j]]);
  return within;
}

std::vector<std::span<const Moment>> Specimen::clipByClip() const {
  std::vector<std::span<const Moment>> clips;
  for (std::size_t from = 0, to = 1; to <= played.size(); ++to) {
    if (to < played.size() && played[to].showing.clip == played[from].showing.clip) continue;
    clips.push_back(std::span(played).subspan(from, to - from));
    from = to;
  }
  return clips;
}

Finding Specimen::onSkin(Fault kind, int joint, std::uint32_t vertex, const Moment& moment, double measure) const {
  const Affine skinning = skinTransform(whole.skeleton, moment.pose, whole.weights[vertex], Blending::Linear);
  Finding finding = underSkin(kind, joint, whole.mesh.positions[vertex], moment, measure);
  finding.vertex = static_cast<int>(vertex);

  const Vec3 normal = skinning.linear(prepared.proxy().normals[nodeOf(vertex)]);
  if (length(normal) > 0) finding.outward = whole.anatomy.upright.toUpright(normalized(normal));
  return finding;
}

Finding Specimen::underSkin(Fault kind, int joint, Vec3 place, const Moment& moment, double measure) const {
  return {.kind = kind, .joint = joint, .place = place, .pose = moment.showing, .measure = measure, .outward = kUnitZ};
}

double weightOn(const Influences& influences, int joint) {
  int weight = 0;
  for (int slot = 0; slot < kMaxInfluences; ++slot) {
    if (std::cmp_equal(influences.joints[slot], joint)) weight += influences.weights[slot];
  }
  return static_cast<double>(weight) / kWeightSum;
}

double differenceOf(const Influences& a, const Influences& b) {
  if (a == b) return 0;
  double shared = 0;
  for (int slot = 0; slot < kMaxInfluences && a.weights[slot] > 0; ++slot)
    shared += std::min(static_cast<double>(a.weights[slot]) / kWeightSum, weightOn(b, a.joints[slot]));
  return 1 - shared;
}

}  // namespace sinew
