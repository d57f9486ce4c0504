#include <gtest/gtest.h>

#include <algorithm>

#include "anatomy/read_anatomy.h"
#include "sculpt/dog.h"
#include "sculpt/shark.h"
#include "support/creatures.h"
#include "support/figures.h"
#include "support/fitting.h"

namespace sinew::testing {
namespace {

long countOf(const Fit& fit, ChainKind kind) { return std::ranges::count(fit.anatomy.chains, kind, &Chain::kind); }

void expectInsideAndMirrored(const Fit& fit, const Mesh& mesh) {
  const Volume volume = voxelise(mesh, 48, 1);
  const std::vector<Vec3>& joints = fit.skeleton.positions;
  for (std::size_t j = 1; j < joints.size(); ++j) {
    const Vec3 near = std::ranges::min(mesh.positions, {}, [&](Vec3 p) { return distance(p, joints[j]); });
    EXPECT_TRUE(volume.solidAt(joints[j]) || distance(near, joints[j]) < 0.02) << fit.labels.names[j];
    EXPECT_TRUE(std::ranges::any_of(joints, [&](Vec3 other) { return distance(other, mirrorX(joints[j])) < 0.02; }))
        << fit.labels.names[j];
  }
}

TEST(QuadrupedFit, FindsTheDogsOwn27Bones) {
  const Character dog = sculptDog({});
  const Fit fit = fitOf(dog.body.mesh);
  EXPECT_EQ(fit.anatomy.body, BodyType::Quadruped);
  ASSERT_EQ(fit.labels.names, dog.labels.names);
  ASSERT_EQ(fit.skeleton.size(), 28);
  for (int j = 1; j < fit.skeleton.size(); ++j)
    EXPECT_LT(distance(fit.skeleton.positions[j], dog.body.skeleton.positions[j]), 0.11) << fit.labels.names[j];
  expectInsideAndMirrored(fit, dog.body.mesh);
  EXPECT_EQ(readAnatomy(fit.skeleton, {}).body, BodyType::Quadruped);
}

TEST(QuadrupedFit, EarsAndTailAreAsTheMeshHasThem) {
  const Mesh dog = sculptDog({}).body.mesh;
  const auto countNamed = [](const Mesh& mesh, std::string_view part) {
    return std::ranges::count_if(fitOf(mesh).labels.names,
                                 [&](const std::string& name) { return name.contains(part); });
  };
  Mesh docked = dog;
  for (Vec3& p : docked.positions)
    p = p.z < -0.48 && p.y > 0.5 ? Vec3{0, 0.68, -0.45} : Vec3{p.x, std::min(p.y, 1.02), p.z};
  EXPECT_EQ(countNamed(docked, "Ear") + countNamed(docked, "Tail"), 0);
  Mesh longTailed = dog;
  for (Vec3& p : longTailed.positions) p.z -= p.y > 0.5 ? 4 * std::max(0.0, -0.5 - p.z) : 0;
  EXPECT_GT(countNamed(longTailed, "Tail"), 4);
}

TEST(CreatureFit, ChainsAreMarkedForWhatTheyAre) {
  struct Case {
    Mesh mesh;
    long legs;
    long wings;
    bool fins;
  };
  for (const auto& [mesh, legs, wings, fins] :
       {Case{clayCreature(Creature::Spider), 8, 0, false}, Case{clayCreature(Creature::Bird), 2, 2, false},
        Case{clayCreature(Creature::Snake), 0, 0, false}, Case{sculptShark({}).body.mesh, 0, 0, true}}) {
    const Fit fit = fitOf(mesh);
    EXPECT_EQ(fit.anatomy.body, BodyType::Creature);
    EXPECT_TRUE(fit.warnings.empty());
    EXPECT_EQ(countOf(fit, ChainKind::Leg), legs);
    EXPECT_EQ(countOf(fit, ChainKind::Wing), wings);
    EXPECT_EQ(countOf(fit, ChainKind::Fin) > 0, fins);
    EXPECT_EQ(countOf(fit, ChainKind::Head) + countOf(fit, ChainKind::Tail), 2);
    expectInsideAndMirrored(fit, mesh);
  }
}

TEST(CreatureFit, ABoxGetsAPlainChainAndANote) {
  for (const Vec3 size : {Vec3{1, 1, 1}, Vec3{0.3, 1, 0.2}, Vec3{1, 0.4, 2}}) {
    const Fit fit = fitOf(box({}, size));
    EXPECT_EQ(fit.skeleton.parents, (std::vector{kNoJoint, 0, 1, 2}));
    ASSERT_EQ(fit.warnings.size(), 1);
    EXPECT_EQ(fit.warnings[0].code, "not-a-character");
  }
}

TEST(AnyFit, TurningMovingAndScalingAnAnimalDoesTheSameToItsSkeleton) {
  for (const Mesh& mesh : {sculptDog({}).body.mesh, clayCreature(Creature::Spider)}) {
    const Body turned = refiled({{}, mesh, fitOf(mesh).skeleton, {}}, {Axis::PlusZ, Axis::PlusX}, 100, {30, -50, 20});
    const Skeleton fitted = fitOf(turned.mesh, {}, turned.anatomy.upright, 2).skeleton;
    ASSERT_EQ(fitted.parents, turned.skeleton.parents);
    for (int j = 0; j < fitted.size(); ++j)
      EXPECT_LT(distance(fitted.positions[j], turned.skeleton.positions[j]), 0.5) << j;
  }
}

}  // namespace
}  // namespace sinew::testing
