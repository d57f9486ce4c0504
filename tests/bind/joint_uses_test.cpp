#include "bind/joint_uses.h"

#include <gtest/gtest.h>

#include <utility>

#include "support/binding.h"
#include "support/figures.h"

namespace sinew::testing {
namespace {

struct Rig {
  Character figure = clayFigure();
  Skeleton& skeleton = figure.body.skeleton;

  int named(std::string_view name) const { return jointNamed(figure, name); }
  Vec3 at(std::string_view name) const { return skeleton.positions[named(name)]; }
  int add(int parent, Vec3 position) {
    skeleton.parents.push_back(parent);
    skeleton.positions.push_back(position);
    return skeleton.size() - 1;
  }
  std::vector<JointUse> uses() const {
    PreparedMesh prepared(figure.body.mesh);
    return findJointUses(skeleton, {}, Skin(prepared, 64));
  }
};

TEST(JointUses, InAPlainRigOnlyTheRootIsIdle) {
  const std::vector<JointUse> uses = Rig().uses();
  EXPECT_EQ(uses[0], JointUse::FloorRoot);
  EXPECT_EQ(std::ranges::count(uses, JointUse::Deforming), uses.size() - 1);
}

TEST(JointUses, ControlsAndEndMarkersTakeNoWeightUnderAnyMethod) {
  Rig rig;
  const int group = rig.add(0, {});
  const std::vector<int> controls{group,
                                  rig.add(group, rig.at("LeftFoot")),
                                  rig.add(group, rig.at("RightHand")),
                                  rig.add(0, rig.at("LeftLowerLeg") + Vec3{0, 0, 0.4}),
                                  rig.add(rig.named("Hips"), rig.at("LeftLowerArm") + Vec3{0, 0, -0.4}),
                                  rig.add(kNoJoint, rig.at("LeftHand"))};
  const int crown = rig.add(rig.named("Head"), {0, boundsOf(rig.figure.body.mesh.positions).high.y, 0});
  const std::vector<JointUse> uses = rig.uses();
  for (const int control : controls) EXPECT_EQ(uses[control], JointUse::Control) << control;
  EXPECT_EQ(uses[crown], JointUse::EndMarker);

  for (const BindMethod method : kMethods) {
    const auto [weights, report] = bindBy(method, rig.figure.body.mesh, rig.skeleton, 64);
    EXPECT_EQ(report.controls, 6);
    EXPECT_EQ(report.endMarkers, 1);
    EXPECT_TRUE(std::ranges::all_of(
        weights, [&](const Influences& i) { return std::cmp_less(std::ranges::max(i.joints), group); }));
  }
}

TEST(JointUses, AFootDeformsWhetherItIsALeafOrHangsFromTheRoot) {
  Rig rig;
  const int toes = rig.named("LeftToes");
  rig.skeleton.parents[toes] = rig.named("Head");
  rig.skeleton.positions[toes] = rig.at("Head");
  EXPECT_EQ(rig.uses()[rig.named("LeftFoot")], JointUse::Deforming);

  const int foot = rig.add(0, rig.at("LeftFoot"));
  rig.add(foot, mirrorX(rig.at("RightToes")));
  const std::vector<JointUse> uses = rig.uses();
  EXPECT_EQ(uses[foot], JointUse::Deforming);
  EXPECT_EQ(uses[rig.named("LeftFoot")], JointUse::EndMarker);
}

}  // namespace
}  // namespace sinew::testing
