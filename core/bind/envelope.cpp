#include "bind/envelope.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <tuple>
#include <utility>

#include "base/error.h"
#include "base/parallel.h"
#include "base/scalar.h"
#include "bind/girth.h"

namespace sinew {
namespace {

/// An envelope of no given strength ends this many times as far out as nine tenths of its bone's skin lies.
constexpr double kReachInGirths = 1.3;
constexpr double kShareInsideGirth = 0.9;

struct Shape {
  Falloff falloff = Falloff::Parabolic;
  double strength = 0;

  double pullAt(double distance) const {
    if (falloff == Falloff::Fixed) return 1;
    if (strength == 0) return 0;
    if (falloff == Falloff::Flexible) return std::exp(-square(distance) / strength);
    return std::max(0.0, 1 - (falloff == Falloff::Linear ? distance / strength : square(distance / strength)));
  }
};

void validate(const Envelope& envelope, int jointCount) {
  if (envelope.joint && (*envelope.joint < 0 || *envelope.joint >= jointCount)) {
    throw Error(ErrorCode::BadInput, "An envelope is for joint {}, but there are only {}.", *envelope.joint,
                jointCount);
  }
  if (envelope.strength && (!std::isfinite(*envelope.strength) || *envelope.strength < 0)) {
    throw Error(ErrorCode::BadInput, "An envelope's strength must be 0 or more, not {}.", *envelope.strength);
  }
}

Shape shapeOf(int joint, double girth, std::span<const Envelope> envelopes) {
  Shape shape;
  std::optional<double> strength;
  for (const Envelope& envelope : envelopes) {
    if (envelope.joint.value_or(joint) != joint) continue;
    shape.falloff = envelope.falloff.value_or(shape.falloff);
    if (envelope.strength) strength = envelope.strength;
  }
  const double reach = kReachInGirths * girth;
  shape.strength = strength.value_or(shape.falloff == Falloff::Flexible ? square(reach / 2) : reach);
  return shape;
}

struct Pull {
  double amount = 0;
  double distance = 0;
  int joint = 0;
};

}  // namespace

Binding bindEnvelopes(const Mesh& mesh, int jointCount, const Proxy& proxy, std::span<const Bone> bones,
                      const BindOptions& options, const Context& context) {
  for (const Envelope& envelope : options.envelopes) validate(envelope, jointCount);
  const std::vector<double> girths = girthsOf(proxy, bones, kShareInsideGirth);
  std::vector<Shape> shapes(bones.size());
  for (std::size_t b = 0; b < bones.size(); ++b) shapes[b] = shapeOf(bones[b].joint, girths[b], options.envelopes);

  Binding binding;
  binding.weights.resize(mesh.positions.size());
  std::atomic<int> fallbacks = 0;
  parallelRanges(binding.weights.size(), context.threads, [&](std::size_t begin, std::size_t end) {
    std::vector<Pull> pulls;
    std::vector<Claim> claims;
    for (std::size_t v = begin; v < end; ++v) {
      const Vec3 point = mesh.positions[v];
      pulls.clear();
      for (std::size_t b = 0; b < bones.size(); ++b) {
        const double away = distance(bones[b].segment, point);
        if (const double amount = shapes[b].pullAt(away); amount > 0) pulls.push_back({amount, away, bones[b].joint});
      }
      if (pulls.empty()) {
        pulls.push_back({1, 0, nearestBone(bones, point).joint});
        ++fallbacks;
      }
      const auto kept = std::min<std::ptrdiff_t>(std::ssize(pulls), options.maxInfluences);
      std::ranges::partial_sort(pulls, pulls.begin() + kept, {},
                                [](const Pull& pull) { return std::tuple{-pull.amount, pull.distance, pull.joint}; });
      claims.clear();
      for (const Pull& pull : std::span(pulls).first(kept))
        claims.push_back(fractionalClaim(pull.joint, pull.amount / pulls[0].amount));
      binding.weights[v] = normalise(claims);
    }
  });
  binding.report.fallbackVertices = fallbacks;
  return binding;
}

}  // namespace sinew
