#include "dyna/probes.h"

#include <algorithm>
#include <cmath>

#include "mesh/sampling.h"

namespace sinew {
namespace {

constexpr double kSamples = 500;
/// Skin that the chains move by less than this cannot be got out of the way.
constexpr double kLeastSwung = 0.75;

class Prober {
 public:
  Prober(const Body& body, const Springs& springs) : body_(body), springs_(springs), bones_(body.skeleton.size()) {
    for (const SpringChain& chain : springs.chains) {
      for (const SpringJoint& spring : chain.joints) bones_[spring.joint] = {&chain, spring.radius};
    }
  }

  void addSkin(const Sample& sample, std::vector<Probe>& probes) const {
    Probe probe;
    Vec3 place;
    for (int corner = 0; corner < 3; ++corner) {
      const Vec3 point = body_.mesh.positions[sample.triangle[corner]];
      const auto& [joints, weights] = body_.weights[sample.triangle[corner]];
      place += point * sample.shares[corner];
      for (int slot = 0; slot < kMaxInfluences && weights[slot] > 0; ++slot)
        addTerm(probe, joints[slot], sample.shares[corner] * weights[slot] / kWeightSum, point);
    }
    add(std::move(probe), place, probes);
  }

  void addBoneEnd(int joint, Vec3 end, std::vector<Probe>& probes) const {
    Probe probe;
    addTerm(probe, joint, 1, end);
    add(std::move(probe), end, probes);
  }

 private:
  struct Bone {
    const SpringChain* chain = nullptr;
    double radius = 0;
  };

  void addTerm(Probe& probe, int joint, double weight, Vec3 point) const {
    auto term = std::ranges::find(probe.terms, joint, &Probe::Term::joint);
    if (term == probe.terms.end()) term = probe.terms.insert(term, {joint, 0, {}});
    term->weight += weight;
    term->reach += (point - body_.skeleton.positions[joint]) * weight;
  }

  void add(Probe probe, Vec3 place, std::vector<Probe>& probes) const {
    std::ranges::stable_sort(probe.terms, std::greater{}, &Probe::Term::weight);
    double swung = 0;
    for (const Probe::Term& term : probe.terms) {
      const auto [chain, radius] = bones_[term.joint];
      if (chain == nullptr) continue;
      swung += term.weight;
      for (const int index : chain->colliders) {
        if (std::ranges::contains(probe.guards, index, &Probe::Guard::collider)) continue;
        const Collider& collider = springs_.colliders[index];
        const double modelled = distance(Segment{collider.from, collider.to}, place);
        probe.guards.push_back({index, std::min(collider.radius + radius, modelled * (1 - 1e-6))});
      }
    }
    if (swung >= kLeastSwung) probes.push_back(std::move(probe));
  }

  const Body& body_;
  const Springs& springs_;
  std::vector<Bone> bones_;
};

}  // namespace

std::vector<Probe> probesOf(const Body& body, const Springs& springs) {
  const std::vector<bool> swinging = swingingJoints(springs, body.skeleton.size());
  std::vector<Triangle> swung;
  double area = 0;
  for (const Triangle& triangle : body.mesh.triangles) {
    if (std::ranges::none_of(triangle, [&](auto v) { return shareOf(body.weights[v], swinging) > kLeastSwung; }))
      continue;
    swung.push_back(triangle);
    area += length(body.mesh.areaVector(triangle)) / 2;
  }

  const Prober prober(body, springs);
  std::vector<Probe> probes;
  for (const Sample& sample : sampleSurface(body.mesh, swung, body.skeleton.positions[0], std::sqrt(area / kSamples)))
    prober.addSkin(sample, probes);
  for (const SpringChain& chain : springs.chains) {
    for (std::size_t bone = 0; bone < chain.joints.size(); ++bone)
      prober.addBoneEnd(chain.joints[bone].joint, chain.tailOf(body.skeleton, bone), probes);
  }
  return probes;
}

}  // namespace sinew
