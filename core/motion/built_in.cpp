#include "motion/built_in.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "motion/biped_motions.h"
#include "motion/creature_motions.h"
#include "motion/quadruped_motions.h"
#include "motion/test_motions.h"

namespace sinew {
namespace {

struct Offer {
  std::array<int, 2> hips{};  ///< Root motion is measured between these.
  MotionSet motions;
};

Offer offerFor(const Body& body, const MotionOptions& options) {
  requireJoints(body.skeleton);
  const Anatomy& anatomy = body.anatomy;
  validate(anatomy, body.skeleton);
  const Skeleton upright = toUpright(body.skeleton, anatomy.upright);
  Offer offer;
  std::vector<int> twisted{0};
  if (anatomy.body != BodyType::Creature) {
    const Tetrapod roles = *tetrapodOf(body.skeleton, anatomy);
    offer.hips = {roles.legs[Left].upper, roles.legs[Right].upper};
    offer.motions = roles.onAllFours ? quadrupedMotionSet(body, options) : bipedMotionSet(body, options);
    twisted = {roles.arms[Left].lower, roles.arms[Right].lower};
    if (roles.onAllFours && !roles.neck.empty()) twisted = {roles.neck[(roles.neck.size() - 1) / 2]};
  } else if (!anatomy.chains.empty()) {
    const std::vector<int>& spine = anatomy.chains.front().joints;
    offer.hips = {spine.front(), spine.front()};
    offer.motions = creatureMotionSet(body, options);
    twisted = {spine.back()};
  }
  offer.motions.emplace_back("range-of-motion", [=] { return rangeOfMotion(upright, anatomy); });
  offer.motions.emplace_back("twist", [=] { return twistTest(upright, twisted); });
  return offer;
}

}  // namespace

std::vector<std::string> builtInMotions(const Rig& rig) {
  std::vector<std::string> names;
  const Body bare{rig.anatomy, {}, rig.skeleton, {}};
  for (const auto& [name, motion] : offerFor(bare, {}).motions) names.push_back(name);
  return names;
}

Clip generateMotion(const Body& body, std::string_view name, const MotionOptions& options) {
  requireSkin(body);
  validate(options);
  const auto [hips, motions] = offerFor(body, options);
  const auto found = std::ranges::find(motions, name, &MotionSet::value_type::first);
  if (found == motions.end()) {
    std::string names;
    for (const auto& [other, motion] : motions) names += (names.empty() ? "" : ", ") + other;
    throw Error(ErrorCode::Unsupported, "This skeleton cannot be given the motion {}; it can be given {}.", name,
                names);
  }
  const ProceduralMotion motion = found->second();
  // Even, so that both halves of a gait have their keys at the same moments, and it lasts whole frames at 30 a second.
  const int steps = 2 * static_cast<int>(std::lround(motion.seconds * motion.keysPerSecond / 2));
  Clip clip{std::string(name), motion.loops, std::vector<double>(steps + 1), {}};
  clip.poses.resize(clip.times.size() * body.skeleton.size());
  for (int key = 0; key <= steps; ++key) {
    const double phase = static_cast<double>(key) / steps;
    clip.times[key] = static_cast<double>(key) / motion.keysPerSecond;
    motion.pose(phase, clip.key(key));
  }
  // What does not loop has no steady travel to take out.
  return finishClip(std::move(clip), body.anatomy.upright, hips, options.inPlace && motion.loops);
}

}  // namespace sinew
