#include "dyna/chain_solver.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/bounds.h"
#include "base/scalar.h"
#include "rig/joint_motion.h"

namespace sinew {
namespace {

constexpr int kIterations = 4;
/// Of what the constraints move a particle by, this much gives it no speed. A knee is to lift a skirt and not to kick
/// it.
constexpr double kInelastic = 0.85;
/// Cloth between two chains gives this much before it pulls, and then takes up this share of the rest at each go.
constexpr double kSlack = 1.1;
constexpr double kLinkStiffness = 0.25;
constexpr double kLeastLinkedWeight = 0.15;
/// Of its clearance. A probe that is within this may be pushed into the collider before the step is over.
constexpr double kNear = 1.6;
/// The least sum of a probe's squared levers. Skin near a chain's first joint would otherwise fling the chain.
constexpr double kLeastLeverage = 0.35;

}  // namespace

ChainSolver::ChainSolver(const Body& body, const Springs& springs)
    : skeleton_(body.skeleton),
      springs_(springs),
      down_(-direction(body.anatomy.upright.up)),
      probes_(probesOf(body, springs)),
      particleOf_(skeleton_.size(), kNone),
      pose_(skeleton_.size()) {
  for (const SpringChain& chain : springs.chains) {
    int above = kNone;
    for (std::size_t i = 0; i < chain.joints.size(); ++i) {
      const int joint = chain.joints[i].joint;
      const Vec3 tail = chain.tailOf(skeleton_, i);
      const Vec3 bone = tail - skeleton_.positions[joint];
      if (length(bone) == 0) continue;
      particles_.push_back({chain.joints[i], above, chain.joints[0].joint, bone, chain.sag, tail, tail, {}});
      particleOf_[joint] = above = static_cast<int>(particles_.size()) - 1;
    }
  }
  for (const Probe& probe : probes_) {
    leverAndLink(probe);
    probePlaces_.push_back(probe.placeIn(skeleton_, pose_));
  }
  for (const Collider& collider : springs.colliders) axes_.push_back({collider.from, collider.to});
  floorAtBind_ = -Bounds::kFar;
  for (const Vec3 point : body.mesh.positions) floorAtBind_ = std::max(floorAtBind_, dot(point, down_));
  for (const Vec3 point : probePlaces_) floorAtBind_ = std::max(floorAtBind_, dot(point, down_));
}

/// Bones of two chains that move the same skin have cloth between them.
void ChainSolver::leverAndLink(const Probe& probe) {
  std::vector<Lever>& levers = levers_.emplace_back();
  const auto add = [&](int particle, double share) {
    if (const auto same = std::ranges::find(levers, particle, &Lever::particle); same != levers.end()) {
      same->share += share;
    } else if (particle != kNone) {
      levers.push_back({particle, share});
    }
  };
  int heaviest = kNone;
  bool linked = false;
  for (const auto& [joint, weight, reach] : probe.terms) {
    const int index = particleOf_[joint];
    if (index == kNone) continue;
    const Particle& particle = particles_[index];
    const double along = std::clamp(dot(reach, particle.bone) / dot(particle.bone, particle.bone), 0.0, 1.5 * weight);
    add(index, along);
    add(particle.above, std::max(0.0, weight - along));
    if (heaviest == kNone) heaviest = index;
    if (linked || weight < kLeastLinkedWeight || particle.first == particles_[heaviest].first) continue;
    linked = true;
    const auto [a, b] = std::minmax({heaviest, index});
    const Link link{a, b, kSlack * distance(particles_[a].place, particles_[b].place)};
    if (!std::ranges::contains(links_, link)) links_.push_back(link);
  }
}

void ChainSolver::advance(std::span<const Articulation> animated, double seconds) {
  poseBefore_ = pose_;
  turnBones(animated, seconds);
  findContacts();
  for (Particle& particle : particles_) particle.before += particle.place * -kInelastic;
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    const bool pulled = pullLinks();
    const bool lifted = liftOffTheFloor();
    if (!pushContacts() && !pulled && !lifted) break;
    turnBones(animated, 0);
  }
  for (Particle& particle : particles_) particle.before += particle.place * kInelastic;
  for (const Contact& contact : contacts_)
    probePlaces_[contact.probe] = probes_[contact.probe].placeIn(skeleton_, pose_);
}

/// Parents first, each bone is aimed at its particle, which then goes to the bone's end. Time passes only if `seconds`.
void ChainSolver::turnBones(std::span<const Articulation> animated, double seconds) {
  for (int j = 0; j < skeleton_.size(); ++j) {
    pose_[j] = composed(skeleton_, j, animated[j], pose_);
    if (particleOf_[j] == kNone) continue;
    Particle& particle = particles_[particleOf_[j]];
    const Vec3 head = skeleton_.positions[j] + pose_[j].offset;
    Quat& rotation = pose_[j].rotation;
    if (seconds > 0) integrate(particle, head, rotation, seconds);
    const Vec3 aim = particle.place + std::exchange(particle.push, {}) - head;
    if (length(aim) > 0) rotation = normalized(rotationBetween(rotation * particle.bone, aim) * rotation);
    particle.place = head + rotation * particle.bone;
  }
}

/// Only motion against the chain's first joint is damped, so a clip swings alike whether it travels or is in place.
void ChainSolver::integrate(Particle& particle, Vec3 head, Quat rotation, double seconds) {
  const auto& [joint, frequency, damping, gravity, radius] = particle.spring;
  const Vec3 stiff = rotation * normalized(particle.bone);
  const Vec3 hanging = length(particle.sag) > 0 ? particle.sag : stiff + down_ - rotation * down_;
  const Vec3 goal = head + normalized(lerp(stiff, hanging, gravity)) * length(particle.bone);
  const Vec3 carried = pose_[particle.first].offset - poseBefore_[particle.first].offset;
  const double pull = square(2 * kPi * frequency * seconds);
  const double drag = damping * seconds;
  const Vec3 step =
      (particle.place - particle.before + carried * drag + (goal - particle.place) * pull) / (1 + drag + pull);
  particle.before = particle.place;
  particle.place += step;
}

void ChainSolver::findContacts() {
  const std::vector<Segment> axesBefore = axes_;
  for (std::size_t c = 0; c < axes_.size(); ++c) {
    const auto& [joint, from, to, radius] = springs_.colliders[c];
    axes_[c] = {posedPoint(skeleton_, pose_, joint, from), posedPoint(skeleton_, pose_, joint, to)};
  }
  floor_ = floorAtBind_;
  for (int j = 0; j < skeleton_.size(); ++j) {
    const bool ofTheBody =
        skeleton_.parents[j] != kNoJoint && particleOf_[j] == kNone && particleOf_[skeleton_.parents[j]] == kNone;
    if (ofTheBody) floor_ = std::max(floor_, dot(skeleton_.positions[j] + pose_[j].offset, down_));
  }
  contacts_.clear();
  sunk_.clear();
  for (std::size_t p = 0; p < probes_.size(); ++p) {
    const Vec3 place = probes_[p].placeIn(skeleton_, pose_);
    const Vec3 before = std::exchange(probePlaces_[p], place);
    if (dot(place, down_) > floor_) sunk_.push_back(p);
    for (const Probe::Guard guard : probes_[p].guards) {
      if (squaredDistance(closestPoint(axes_[guard.collider], place), place) < square(kNear * guard.clearance))
        contacts_.push_back({p, guard, normalized(before - closestPoint(axesBefore[guard.collider], before))});
    }
  }
}

bool ChainSolver::pullLinks() {
  bool pulled = false;
  for (const auto [a, b, longest] : links_) {
    const Vec3 apart = particles_[b].place + particles_[b].push - particles_[a].place - particles_[a].push;
    if (dot(apart, apart) <= square(longest)) continue;
    const Vec3 pull = apart * (kLinkStiffness * (1 - longest / length(apart)) / 2);
    particles_[a].push += pull;
    particles_[b].push += -pull;
    pulled = true;
  }
  return pulled;
}

Vec3 ChainSolver::pushedPlaceOf(std::size_t probe) const {
  Vec3 place = probes_[probe].placeIn(skeleton_, pose_);
  for (const auto [particle, share] : levers_[probe]) place += particles_[particle].push * share;
  return place;
}

void ChainSolver::push(std::size_t probe, Vec3 by) {
  double leverage = 0;
  for (const Lever& lever : levers_[probe]) leverage += square(lever.share);
  for (const auto [particle, share] : levers_[probe])
    particles_[particle].push += by * (share / std::max(leverage, kLeastLeverage));
}

bool ChainSolver::liftOffTheFloor() {
  for (const std::size_t probe : sunk_) push(probe, down_ * std::min(0.0, floor_ - dot(pushedPlaceOf(probe), down_)));
  return !sunk_.empty();
}

bool ChainSolver::pushContacts() {
  bool pushed = false;
  for (const auto& [probe, guard, side] : contacts_) {
    const Vec3 place = pushedPlaceOf(probe);
    const Vec3 out = place - closestPoint(axes_[guard.collider], place);
    // A quick limb may have got half through in one step. The probe then goes back the way that it came.
    const Vec3 normal = dot(normalized(out), side) > 0.7 ? normalized(out) : side;
    const double depth = guard.clearance - dot(out, normal);
    if (depth <= 0) continue;
    push(probe, normal * depth);
    pushed = true;
  }
  return pushed;
}

}  // namespace sinew
