#include "edit/joint_budget.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <tuple>

#include "anatomy/tetrapod.h"
#include "base/error.h"
#include "base/scalar.h"
#include "edit/skeleton_changes.h"
#include "edit/symmetry.h"
#include "rig/mixture.h"

namespace sinew {
namespace {

constexpr std::size_t kSampledKeys = 60;

std::vector<int> unmerged(const Skeleton& skeleton) {
  return std::ranges::to<std::vector>(std::views::iota(0, skeleton.size()));
}

int lastHeirOf(std::span<const int> heirs, int joint) {
  while (heirs[joint] != joint) joint = heirs[joint];
  return joint;
}

template <class Item>
std::vector<Item> picked(const std::vector<Item>& rows, std::size_t width, std::span<const int> columns) {
  std::vector<Item> kept;
  for (std::size_t at = 0; at < rows.size(); at += width) {
    for (const int column : columns) kept.push_back(rows[at + column]);
  }
  return kept;
}

/// A joint that is its own heir stays.
Character merged(Character character, std::span<const int> heirs) {
  Body& body = character.body;
  std::vector<JointChange> changes;
  for (int j = 0; j < body.skeleton.size(); ++j) {
    if (heirs[j] != j) changes.push_back({.joint = j, .removed = true});
  }
  if (changes.empty()) return character;
  ChangedRig changed = changedRig({body.skeleton, body.anatomy}, character.labels.axes, body.anatomy.body, changes);
  const std::vector<int> places = successorsOf(body.skeleton, changed.skeleton, changed.sources);
  for (Influences& influences : body.weights) {
    Mixture mixture;
    for (int slot = 0; slot < kMaxInfluences; ++slot)
      mixture.add(places[lastHeirOf(heirs, influences.joints[slot])], influences.weights[slot]);
    influences = mixture.normalised();
  }
  for (Clip& clip : character.clips) clip.poses = picked(clip.poses, heirs.size(), changed.sources);
  character.loosePoses = picked(character.loosePoses, heirs.size(), changed.sources);
  character.labels = {picked(character.labels.names, heirs.size(), changed.sources), std::move(changed.axes)};
  character.springs = carrySprings(character.springs, body.skeleton, changed.skeleton, changed.sources);
  body.skeleton = std::move(changed.skeleton);
  body.anatomy = std::move(changed.anatomy);
  return character;
}

/// The skin that a joint moves, by area.
struct Moments {
  double area = 0;
  Vec3 first;
  double second = 0;

  void add(const Moments& other) { *this = {area + other.area, first + other.first, second + other.second}; }
  /// Its area times its root mean square distance from a point.
  double leverageAbout(Vec3 pivot) const {
    return std::sqrt(std::max(0.0, area * (second - 2 * dot(first, pivot) + area * dot(pivot, pivot))));
  }
};

std::vector<Moments> momentsOf(const Body& body) {
  std::vector<Moments> moments(body.skeleton.size());
  const std::vector<double> areas = vertexAreas(body.mesh);
  for (std::size_t v = 0; v < body.weights.size(); ++v) {
    const Vec3 point = body.mesh.positions[v];
    for (int slot = 0; slot < kMaxInfluences; ++slot) {
      const double area = areas[v] * body.weights[v].weights[slot] / kWeightSum;
      moments[body.weights[v].joints[slot]].add({area, point * area, dot(point, point) * area});
    }
  }
  return moments;
}

/// Radians that a game would turn such a joint, besides what the clips do.
double usualTurnOf(BodyPart part) {
  using enum BodyPart;
  if (part == Socket) return degrees(0.5);
  return part == None || part >= Hair ? degrees(5) : degrees(25);
}

/// For each joint, that and the most that it turns against its parent.
std::vector<double> turnsOf(const Character& character) {
  const auto& [anatomy, mesh, skeleton, weights] = character.body;
  std::vector<double> turns(skeleton.size());
  std::vector<Articulation> joints(skeleton.size());
  for (const Clip& clip : character.clips) {
    for (std::size_t k = 0; k < clip.times.size(); k += 1 + clip.times.size() / kSampledKeys) {
      articulate(skeleton, clip.key(k), joints);
      for (int j = 0; j < skeleton.size(); ++j) turns[j] = std::max(turns[j], angleOf(joints[j].rotation));
    }
  }
  for (int j = 0; j < skeleton.size(); ++j)
    turns[j] += usualTurnOf(anatomy.roles.empty() ? BodyPart::None : anatomy.roles[j].part);
  return turns;
}

/// For each joint: 0 if it can be spared, 1 if an engine's humanoid needs it, and 2 for the first, which all else
/// needs.
std::vector<int> needsOf(const Body& body) {
  std::vector<int> needs(body.skeleton.size());
  if (const auto roles = tetrapodOf(body.skeleton, body.anatomy)) {
    for (const Limb& limb : {roles->arms[Left], roles->arms[Right], roles->legs[Left], roles->legs[Right]})
      needs[limb.upper] = needs[limb.lower] = needs[limb.end] = 1;
    needs[roles->hips()] = needs[roles->spine[std::min<std::size_t>(1, roles->spine.size() - 1)]] = 1;
    if (!roles->neck.empty()) needs[roles->neck.back()] = 1;
  }
  needs.front() = 2;
  return needs;
}

/// Each joint of the other fingers goes to the one as far along `kept`.
void foldInto(const std::vector<int>& kept, std::span<const std::vector<int>> fingers, std::vector<int>& heirs) {
  for (const std::vector<int>& finger : fingers) {
    for (std::size_t i = 0; i < finger.size(); ++i) heirs[finger[i]] = kept[std::min(i, kept.size() - 1)];
  }
}

}  // namespace

Character withFingers(Character character, Fingers fingers) {
  validate(character);
  const Skeleton& skeleton = character.body.skeleton;
  const auto roles = tetrapodOf(skeleton, character.body.anatomy);
  if (!roles || fingers == Fingers::Full) return character;
  std::vector<int> heirs = unmerged(skeleton);
  for (const Side side : kSides) {
    const std::span all = roles->hands[side].fingers;
    const std::size_t free = std::min<std::size_t>(all.size(), fingers == Fingers::Three ? 2 : 1);
    if (fingers == Fingers::None) {
      foldInto({roles->arms[side].end}, all, heirs);
    } else if (all.size() > free) {
      foldInto(all[std::clamp<std::size_t>(2, free, all.size() - 1)], all.subspan(free), heirs);
    }
  }
  // End markers go with their fingers, but a socket stays.
  for (int j = 0; j < skeleton.size(); ++j) {
    const int parent = skeleton.parents[j];
    if (parent != kNoJoint && heirs[parent] != parent && character.body.anatomy.roles[j].part == BodyPart::None)
      heirs[j] = parent;
  }
  return merged(std::move(character), heirs);
}

Character withinJointBudget(Character character, int maxJoints) {
  validate(character);
  const Skeleton& skeleton = character.body.skeleton;
  if (maxJoints < 1) throw Error(ErrorCode::BadInput, "A skeleton needs at least one joint.");
  if (skeleton.size() <= maxJoints) return character;
  std::vector<Moments> moments = momentsOf(character.body);
  const std::vector<double> turns = turnsOf(character);
  const std::vector<int> needs = needsOf(character.body);
  const std::vector<int> twins = findSymmetry(skeleton, character.body.anatomy.upright).partners;
  std::vector<int> heirs = unmerged(skeleton);
  std::vector<int> left = heirs;
  while (std::ssize(left) > maxJoints) {
    const int least = std::ranges::min(left, {}, [&](int j) {
      return std::tuple{needs[j], turns[j] * moments[j].leverageAbout(skeleton.positions[j]), -j};
    });
    for (const int joint : {least, twins[least]}) {
      if (joint == kNoJoint || heirs[joint] != joint || needs[joint] > needs[least]) continue;
      heirs[joint] = lastHeirOf(heirs, std::max(skeleton.parents[joint], 0));
      moments[heirs[joint]].add(moments[joint]);
      std::erase(left, joint);
    }
  }
  return merged(std::move(character), heirs);
}

}  // namespace sinew
