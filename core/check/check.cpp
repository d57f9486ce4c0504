#include "check/check.h"

#include <algorithm>
#include <functional>

#include "check/faults.h"

namespace sinew {
namespace {

constexpr int kMostOfAKind = 6;
/// Of the figure's size: about the width of a brush.
constexpr double kOnePlace = 0.05;

bool areOneFault(const Finding& a, const Finding& b, double size) {
  if (a.kind != b.kind) return false;
  // The floor is a fault of a clip, and not of one foot.
  if (a.kind == Fault::FootUnderFloor) return true;
  const bool ofSkin = a.kind == Fault::TornSkin || a.kind == Fault::CollapsedSkin || a.kind == Fault::StrayWeights;
  return a.joint == b.joint || (ofSkin && distance(a.place, b.place) < kOnePlace * size);
}

std::vector<Finding> gathered(Suspects suspects, double size) {
  std::ranges::stable_sort(suspects, std::greater{}, &Suspect::gravity);
  std::vector<Finding> findings;
  for (const Suspect& suspect : suspects) {
    const Finding& lesser = suspect.finding;
    const auto worse = std::ranges::find_if(findings, [&](const Finding& f) { return areOneFault(f, lesser, size); });
    if (worse != findings.end()) {
      const std::optional<int> clip = lesser.pose.clip;
      if (clip && clip != worse->pose.clip && !std::ranges::contains(worse->otherClips, *clip))
        worse->otherClips.push_back(*clip);
    } else if (std::ranges::count(findings, lesser.kind, &Finding::kind) < kMostOfAKind) {
      findings.push_back(lesser);
      findings.back().severity = suspect.gravity >= 1 ? Severity::Error : Severity::Warning;
    }
  }
  return findings;
}

}  // namespace

std::vector<Finding> checkRig(const Body& body, const PreparedMesh& prepared, std::span<const Clip> clips,
                              const Context& context) {
  requireSkin(body);
  const Specimen specimen(body, prepared, clips);
  context.report(0.3);
  auto [suspects, strayNodes] = findStrayWeights(specimen);
  suspects.append_range(findTornSkin(specimen, strayNodes));
  const std::array searches{findCollapsedSkin, findJointsOutside, findFeetUnderFloor, findLimbsThroughTrunk};
  for (std::size_t i = 0; i < searches.size(); ++i) {
    context.report(0.6 + 0.1 * static_cast<double>(i));
    suspects.append_range(searches[i](specimen));
  }
  return gathered(std::move(suspects), specimen.size);
}

}  // namespace sinew
