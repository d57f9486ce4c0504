#include "attach/dressing.h"

#include <algorithm>
#include <format>
#include <map>
#include <utility>

#include "anatomy/labelled_skeleton.h"
#include "anatomy/tetrapod.h"
#include "base/bounds.h"

namespace sinew {
namespace {

using enum AttachmentKind;

/// Of the forearm, beyond the wrist: the middle of the palm.
constexpr double kGrip = 0.3;

struct ChainStyle {
  AttachmentKind kind;
  const char* joint;
  const char* spring;
  BodyPart part;
  SpringPreset preset;
};

constexpr std::array<ChainStyle, 6> kStyles{{
    {Hair, "Hair", "Hair", BodyPart::Hair, SpringPreset::Hair},
    {Ear, "Ear", "Ears", BodyPart::Hair, SpringPreset::Stiff},
    {Tail, "Tail", "Tail", BodyPart::Hair, SpringPreset::Hair},
    {Wing, "Wing", "Wings", BodyPart::Wing, SpringPreset::Stiff},
    {Cape, "Cape", "Cape", BodyPart::Cloth, SpringPreset::Cloth},
    {Skirt, "Skirt", "Skirt", BodyPart::Cloth, SpringPreset::Cloth},
}};

class Dresser {
 public:
  explicit Dresser(const Fit& fit) : fit_(fit), rig_{fit.skeleton, {fit.labels.names, {}}, fit.anatomy.roles} {
    rig_.roles.resize(fit.skeleton.size());
    rig_.labels.names.resize(fit.skeleton.size());
  }

  void add(const Attachment& attachment, const Mesh& upright) {
    const int first = rig_.skeleton.size();
    std::vector<JointedStrand>& strands = dressing_.strands.emplace_back();
    for (const Strand& strand : attachment.strands) strands.push_back(addChain(strand, attachment.kind));
    dressing_.carriers.push_back(attachment.kind == Prop ? addSocket(attachment, upright) : attachment.carrier);
    if (attachment.kind == Body || (attachment.kind >= Hair && strands.empty())) return;
    AttachmentReport report{attachment.kind, attachment.carrier, {}, static_cast<int>(strands.size())};
    if (!strands.empty())
      report.carrier =
          commonAncestor(rig_.skeleton, attachment.strands.front().parent, attachment.strands.back().parent);
    for (int j = first; j < rig_.skeleton.size(); ++j) report.joints.push_back(j);
    dressing_.rig.attachments.push_back(std::move(report));
  }

  /// A creature's tail is how it swims or keeps its balance, and is left to its clips.
  void swingTailAndEars() {
    if (fit_.anatomy.body == BodyType::Creature) return;
    for (const Chain& chain : fit_.anatomy.chains) {
      const int first = chain.joints.front();
      const BodyPart part = rig_.roles[first].part;
      if (part == BodyPart::Tail) dressing_.rig.swings.push_back({"Tail", first, false, SpringPreset::Stiff});
      if (part == BodyPart::Ear)
        dressing_.rig.swings.push_back({rig_.labels.names[first], first, false, SpringPreset::Stiff});
    }
  }

  Dressing finish() && {
    dressing_.rig.anatomy = anatomyOf(rig_.skeleton, fit_.anatomy.body, fit_.anatomy.upright, std::move(rig_.roles));
    dressing_.rig.skeleton = std::move(rig_.skeleton);
    dressing_.rig.labels = std::move(rig_.labels);
    return std::move(dressing_);
  }

 private:
  std::string numbered(const std::string& stem) { return stem + std::to_string(++counts_[stem]); }

  JointedStrand addChain(const Strand& strand, AttachmentKind kind) {
    const ChainStyle& style = *std::ranges::find(kStyles, kind, &ChainStyle::kind);
    Role role{style.part};
    const Frame frame = fit_.anatomy.upright;
    if (kind == Wing) role.side = strand.line.back().x > frame.toUpright(fit_.skeleton.positions[0]).x ? Left : Right;
    const std::string name =
        numbered(std::string(role.side ? (role.side == Left ? "Left" : "Right") : "") + style.joint);
    JointedStrand jointed;
    for (const Vec3 point : strand.line) jointed.line.push_back(frame.fromUpright(point));
    for (std::size_t i = 0; i + 1 < jointed.line.size(); ++i) {
      const int parent = i == 0 ? strand.parent : jointed.joints.back();
      jointed.joints.push_back(rig_.add(std::format("{}_{}", name, i + 1), parent, jointed.line[i], role));
    }
    dressing_.rig.springs.chains.push_back(
        chainThrough(style.spring, jointed.joints, jointed.line.back(), style.preset, fit_.skeleton));
    return jointed;
  }

  /// In the palm, so that another prop can be put in its place; or else in the middle of the prop.
  int addSocket(const Attachment& prop, const Mesh& upright) {
    Bounds box;
    for (const std::uint32_t v : prop.vertices) box.include(upright.positions[v]);
    const std::vector<Vec3>& at = fit_.skeleton.positions;
    const int parent = fit_.skeleton.parents[prop.carrier];
    const bool held = rig_.roles[prop.carrier].part == BodyPart::Hand && parent != kNoJoint;
    const Vec3 place =
        held ? lerp(at[parent], at[prop.carrier], 1 + kGrip) : fit_.anatomy.upright.fromUpright(box.centre());
    const std::string stem = rig_.labels.names[prop.carrier] + "Socket";
    const std::string name = numbered(stem);
    return rig_.add(counts_[stem] == 1 ? stem : name, prop.carrier, place, {BodyPart::Socket});
  }

  const Fit& fit_;
  LabelledSkeleton rig_;
  Dressing dressing_;
  std::map<std::string, int> counts_;
};

}  // namespace

Dressing dressingOf(const Fit& fit, const Outfit& outfit, const Mesh& upright, bool chains) {
  Dresser dresser(fit);
  for (const Attachment& attachment : outfit.attachments) dresser.add(attachment, upright);
  if (chains) dresser.swingTailAndEars();
  return std::move(dresser).finish();
}

}  // namespace sinew
