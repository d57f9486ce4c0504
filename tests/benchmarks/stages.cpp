#include "stages.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <thread>
#include <utility>

#include "anatomy/read_anatomy.h"
#include "bind/bind.h"
#include "mesh/weld.h"
#include "motion/built_in.h"
#include "motion/retarget.h"
#include "sculpt/person.h"
#include "support/fitting.h"
#include "voxel/fill.h"

namespace sinew::benchmarks {
namespace {

/// Asks for no more triangles than the 66,000 that the person has.
constexpr std::size_t kAsSculpted = 0;

/// The sample person, with triangles split at their centres until there are this many.
Body personOf(std::size_t triangles) {
  Body body = sculptPerson({}).body;
  Mesh& mesh = body.mesh;
  for (std::size_t t = 0, round = mesh.triangles.size(); mesh.triangles.size() < triangles; ++t) {
    if (t == round) round = mesh.triangles.size(), t = 0;
    const auto [a, b, c] = mesh.triangles[t];
    const auto centre = static_cast<std::uint32_t>(mesh.positions.size());
    mesh.positions.push_back((mesh.positions[a] + mesh.positions[b] + mesh.positions[c]) / 3);
    mesh.triangles[t] = {a, b, centre};
    mesh.triangles.insert(mesh.triangles.end(), {{b, c, centre}, {c, a, centre}});
  }
  return body;
}

/// The same bones, each cut into `parts`.
Body withBonesCut(Body body, int parts) {
  const Skeleton whole = std::exchange(body.skeleton, {});
  std::vector<int> placeOf;
  for (int j = 0; j < whole.size(); ++j) {
    const int parent = whole.parents[j];
    int above = parent == kNoJoint ? kNoJoint : placeOf[parent];
    for (int part = parent <= 0 ? parts : 1; part <= parts; ++part) {
      body.skeleton.parents.push_back(std::exchange(above, body.skeleton.size()));
      body.skeleton.positions.push_back(
          lerp(whole.positions[std::max(parent, 0)], whole.positions[j], 1.0 * part / parts));
    }
    placeOf.push_back(above);
  }
  return body;
}

/// `work(body, threads)` on the person.
template <class Timed>
Stage onPerson(std::string name, std::size_t triangles, Timed work) {
  return {std::move(name), [=](int threads) { return [=, body = personOf(triangles)] { work(body, threads); }; }};
}

Stage binding(std::string name, std::size_t triangles, BindMethod method = BindMethod::Heat, int boneParts = 1) {
  return {std::move(name), [=](int threads) {
            return [=, body = withBonesCut(personOf(triangles), boneParts)] {
              bind(body, {.method = method}, {threads, {}});
            };
          }};
}

Work bindingAgain(int threads) {
  const auto body = std::make_shared<Body>(personOf(kAsSculpted));
  const auto prepared = std::make_shared<PreparedMesh>(body->mesh, threads);
  const auto binder = std::make_shared<Binder>(*prepared);
  binder->bind({body->skeleton, body->anatomy}, {}, {});
  return [=, kept = prepared, step = 0.01]() mutable {
    constexpr int kChest = 3;
    body->skeleton.positions[kChest].y += std::exchange(step, -step);
    binder->bind({body->skeleton, body->anatomy}, {}, {threads, {}});
  };
}

Work ordering(int threads) {
  const auto prepared = std::make_shared<PreparedMesh>(personOf(kAsSculpted).mesh);
  return [=] { const Heat heat(Skin(*prepared, BindOptions{}.resolution), threads); };
}

/// Forward and back substitution for all of the person's joints, with the Cholesky factor that is `heat`'s.
Work solving(int threads) {
  const Body body = personOf(1'000'000);
  const PreparedMesh prepared(body.mesh);
  const Skin skin(prepared, BindOptions{}.resolution);
  const std::vector<DrawnBone> bones = drawBones(body.skeleton, findJointUses(body.skeleton, {}, skin), skin);
  const std::vector<HeatSource> sources = HeatSources().update(skin, bones, 1);
  const std::vector<double> couplings = couplingsOf(skin, sources, Heat::kGain);
  CholeskyFactor factor(couplings.size(), skin.proxy.laplacian);
  factor.factorise(couplings);
  return [=, terms = sourceTermsOf(sources, couplings)] { diffuse(factor, terms, threads); };
}

/// A minute of walking at 120 keys a second, onto 100 joints.
Work retargeting(int /*threads*/) {
  Body source = personOf(kAsSculpted);
  source.weights = bind(source, {}, {}).weights;
  const Clip walk = generateMotion(source, "walk", {});
  Clip capture{"capture", false, {}, std::vector<JointPose>(source.skeleton.parents.size() * 7200)};
  for (int key = 0; key < 7200; ++key) capture.times.push_back(key / 120.0);
  for (std::size_t key = 0; key < capture.times.size(); ++key) {
    const double laps = std::floor(capture.times[key] / walk.duration());
    samplePose(source.skeleton, walk, capture.times[key] - laps * walk.duration(), capture.key(key));
    for (JointPose& pose : capture.key(key)) pose.offset += travelOf(walk) * laps;
  }
  Skeleton target = withBonesCut(source, 2).skeleton;
  for (Vec3& position : target.positions) position.y *= 0.8;
  // Hair, in strands of eight.
  for (int strand = 0; target.size() < 100; ++strand) {
    target.parents.push_back(strand % 8 == 0 ? 9 : target.size() - 1);
    target.positions.push_back(target.positions[target.parents.back()] - kUnitZ * 0.005);
  }
  const Body played{readAnatomy(target, {}), {}, target, {}};
  return [=] { retarget({source.skeleton, source.anatomy}, {&capture, 1}, played, {}); };
}

}  // namespace

std::vector<Stage> stages() {
  return {
      onPerson("weld/300k", 300'000, [](const Body& body, int threads) { weld(body.mesh, threads); }),
      onPerson("weld+proxy/300k", 300'000,
               [](const Body& body, int threads) { PreparedMesh(body.mesh, threads).proxy(); }),
      onPerson("voxelise+fill/66k", kAsSculpted,
               [](const Body& body, int threads) {
                 Volume volume = voxelise(body.mesh, BindOptions{}.resolution, threads);
                 fillThroughHoles(body.mesh, volume, threads);
               }),
      {"order/66k", ordering},
      binding("heat/66k", kAsSculpted),
      {"heat again/66k", bindingAgain},
      binding("heat/100k", 100'000),
      binding("heat/300k", 300'000),
      binding("heat/1M", 1'000'000),
      {"solve/1M", solving},
      binding("heat, bones cut in 20/66k", kAsSculpted, BindMethod::Heat, 20),
      binding("surface/66k", kAsSculpted, BindMethod::Surface),
      binding("geodesic/66k", kAsSculpted, BindMethod::Geodesic),
      binding("envelope/66k", kAsSculpted, BindMethod::Envelope),
      onPerson("stance/66k", kAsSculpted,
               [](const Body& body, int threads) { testing::stanceOf({{}, body.mesh, {}, {}}, {}, threads); }),
      onPerson("fit/66k", kAsSculpted,
               [](const Body& body, int threads) { testing::fitOf(body.mesh, {}, {}, threads); }),
      {"retarget a minute/100 joints", retargeting},
  };
}

std::vector<int> threadCounts() {
  const int cores = std::min(static_cast<int>(std::thread::hardware_concurrency()), 8);
  return cores > 1 ? std::vector{1, cores} : std::vector{1};
}

}  // namespace sinew::benchmarks
