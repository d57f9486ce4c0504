#include "motion/built_in.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/error.h"
#include "motion/beast_acts.h"
#include "motion/biped_acts.h"
#include "motion/creature_acts.h"
#include "motion/test_acts.h"
#include "rig/anatomy.h"

namespace sinew {
namespace {

struct Performance {
  Frame frame;
  std::array<int, 2> hips{};
  Repertoire acts;
};

Performance performanceOf(const Body& body, Side leading) {
  requireSkin(body);
  const std::optional<Tetrapod> roles = findFourLimbedBody(body.skeleton, body.frame);
  Performance performance{roles ? roles->frame : body.frame, {}, {}};
  const Skeleton upright = toUpright(body.skeleton, performance.frame);
  std::vector<int> twisted;
  if (roles) {
    const UprightRig rig(body.skeleton, *roles);
    performance.hips = {roles->legs[Left].upper, roles->legs[Right].upper};
    performance.acts = roles->onAllFours ? beastRepertoire(std::make_shared<Beast>(rig), leading)
                                         : bipedRepertoire(std::make_shared<Biped>(body, rig), leading);
    twisted = {roles->arms[Left].lower, roles->arms[Right].lower};
    if (roles->onAllFours && !roles->neck.empty()) twisted = {roles->neck[(roles->neck.size() - 1) / 2]};
  } else {
    performance.acts = creatureRepertoire(upright, outwardSign(leading));
    const std::vector<int> spine = findChains(upright).front().joints;
    performance.hips = {spine.front(), spine.front()};
    twisted = {spine.back()};
  }
  performance.acts.emplace_back("range-of-motion", [=] { return rangeOfMotion(upright); });
  performance.acts.emplace_back("twist", [=] { return twistTest(upright, twisted); });
  return performance;
}

}  // namespace

std::vector<std::string> builtInMotions(const Body& body) {
  std::vector<std::string> names;
  for (const auto& [name, act] : performanceOf(body, Left).acts) names.push_back(name);
  return names;
}

Clip generateMotion(const Body& body, std::string_view name, const MotionOptions& options) {
  const auto [frame, hips, acts] = performanceOf(body, options.mirror ? Right : Left);
  const auto found = std::ranges::find(acts, name, &Repertoire::value_type::first);
  if (found == acts.end()) {
    std::string names;
    for (const auto& [other, act] : acts) names += (names.empty() ? "" : ", ") + other;
    throw Error(ErrorCode::Unsupported, "This skeleton cannot be given the motion {}; it can be given {}.", name,
                names);
  }
  const Act act = found->second();
  // Even, so that both halves of a gait have their keys at the same moments.
  const int steps = 2 * static_cast<int>(std::lround(act.seconds * act.keysPerSecond / 2));
  Clip clip{std::string(name), act.loops, std::vector<double>(steps + 1), {}};
  clip.poses.resize(clip.times.size() * body.skeleton.size());
  for (int key = 0; key <= steps; ++key) {
    const double phase = static_cast<double>(key) / steps;
    clip.times[key] = phase * act.seconds;
    act.pose(phase, clip.key(key));
  }
  // What does not loop has no steady travel to take out.
  return finishClip(std::move(clip), frame, hips, options.inPlace && act.loops);
}

}  // namespace sinew
