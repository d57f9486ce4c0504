// Whatever character a step is given, it refuses or gives a valid one. The sanitizers see to the rest.
// --gtest_random_seed=N tries other cases.
#include <gtest/gtest.h>

#include <array>
#include <format>
#include <functional>
#include <iostream>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "character/deformation.h"
#include "check/check.h"
#include "dyna/anchors.h"
#include "dyna/bake.h"
#include "dyna/chest.h"
#include "dyna/measure.h"
#include "export/avatar.h"
#include "export/joint_axes.h"
#include "export/t_pose.h"
#include "motion/built_in.h"
#include "motion/retarget.h"
#include "nxa/reader.h"
#include "nxa/writer.h"
#include "support/arbitrary.h"
#include "support/binding.h"
#include "support/dressing.h"
#include "support/figures.h"
#include "support/fitting.h"
#include "support/refusals.h"

namespace sinew::testing {
namespace {

/// How many times each step has given a result in this test.
std::map<std::string, int>& results() {
  static std::map<std::string, int> byStep;
  return byStep;
}

/// Runs `check` on that many seeds. Refusing all would prove nothing, so each step must give a result for over half of
/// them, or for over the share that is stated of it.
void forSeeds(int count, const std::function<void(Random&)>& check, const std::map<std::string, double>& shares = {}) {
  results().clear();
  for (int i = 0; i < count; ++i) {
    const int seed = count * GTEST_FLAG_GET(random_seed) + i;
    // Before the case runs, since a sanitizer ends the process.
    std::cerr << "seed " << seed << '\n';
    Random random(seed);
    check(random);
  }
  EXPECT_FALSE(results().empty());
  for (const auto& [name, given] : results()) {
    EXPECT_GT(given, count * (shares.contains(name) ? shares.at(name) : 0.5)) << name << " refuses too much";
  }
}

/// Lets `change` work on a copy, and keeps that if it is valid. The input may be too large, but is never bad.
bool step(std::string_view name, Character& character, const std::function<void(Character&)>& change) {
  int& given = results()[std::string(name)];
  Character changed = character;
  try {
    validate(changed);
    change(changed);
  } catch (const Error& error) {
    EXPECT_TRUE(error.code() == ErrorCode::Unsupported || error.code() == ErrorCode::OverLimit)
        << name << ": " << error.what();
    std::cerr << name << " refused: " << error.what() << '\n';
    return false;
  }
  try {
    validate(changed);
  } catch (const Error& error) {
    ADD_FAILURE() << name << " gave an invalid character: " << error.what();
    return false;
  }
  character = std::move(changed);
  ++given;
  return true;
}

Character characterOf(Mesh mesh, Skeleton skeleton, Random& random) {
  Character character;
  character.body = arbitrarilyFiled({{}, std::move(mesh), std::move(skeleton), {}}, random);
  try {
    character.body.anatomy = readAnatomy(character.body);
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), ErrorCode::OverLimit) << error.what();
  }
  return character;
}

bool place(Character& character) {
  return step("stance", character, [](Character& c) { c = standUpright(c, stanceOf(c.body)); });
}

bool weigh(Character& character, const BindOptions& options) {
  return step(std::format("bind method {}", std::to_underlying(options.method)), character, [&](Character& c) {
    c.body.weights = bind(c.body, options, {}).weights;
    ASSERT_EQ(c.body.weights.size(), c.body.mesh.positions.size());
  });
}

MotionOptions motionOptions(Random& random) { return {random.below(2) == 0, random.below(2) == 0}; }

/// One that is offered must be given.
bool animate(Character& character, Random& random) {
  return step("motion", character, [&](Character& c) {
    const std::vector<std::string> names = builtInMotions({c.body.skeleton, c.body.anatomy});
    // A humanoid has too many to try them all each time.
    const std::size_t every = 1 + names.size() / 9;
    for (std::size_t i = random.below(static_cast<int>(every)); i < names.size(); i += every) {
      const std::string& name = names[i];
      EXPECT_NO_THROW(
          validate(c.clips.emplace_back(generateMotion(c.body, name, motionOptions(random))), c.body.skeleton))
          << name;
    }
    c.clips = {c.clips[random.below(static_cast<int>(c.clips.size()))]};
  });
}

bool save(Character& character) {
  return step("saving", character, [](Character& c) { c = nxa::read(nxa::write(c)).character; });
}

Skeleton anySkeleton(Random& random) {
  return random.below(3) == 0 ? arbitrarySkeleton(random) : arbitraryTetrapod(random, random.below(2) == 0);
}

TEST(AnyInput, ALengthWhoseSquareWouldOverflowIsRefused) {
  const Skeleton skeleton{{kNoJoint}, {{}}};
  const Mesh huge = box({}, {1e160, 1e160, 1e160});
  EXPECT_TRUE(refuses([&] { bindBy(BindMethod::Heat, huge, skeleton); }, ErrorCode::OverLimit, "length of 1e+160"));
  EXPECT_TRUE(
      refuses([] { validate(Skeleton{{kNoJoint}, {{0, -1e39, 0}}}); }, ErrorCode::OverLimit, "check its scale"));
}

TEST(AnyInput, AMeshIsRiggedOrRefused) {
  forSeeds(16, [](Random& random) {
    Character character = characterOf(arbitraryMesh(random), {}, random);
    constexpr std::array<std::optional<BodyType>, 5> kTypes{
        {{}, {}, BodyType::Humanoid, BodyType::Quadruped, BodyType::Creature}};
    const auto fit = [&](Character& c) {
      Fit fitted = fitOf(c.body.mesh, {kTypes[random.below(kTypes.size())]}, c.body.anatomy.upright);
      for (const double confidence : fitted.confidence) EXPECT_TRUE(confidence >= 0 && confidence <= 1) << confidence;
      const Pin pin{random.below(fitted.skeleton.size()), c.body.mesh.positions.back()};
      if (random.below(4) == 0) fitted.skeleton = withPins(fitted.skeleton, c.body.mesh, std::array{pin}, 1);
      c.body.skeleton = fitted.skeleton;
      c.body.anatomy = fitted.anatomy;
      c.labels = fitted.labels;
    };
    const bool keepPlacement = random.below(2) == 0;
    if (!(keepPlacement || place(character)) || !step("fit", character, fit) || !weigh(character, {.resolution = 24}))
      return;
    step("attachments", character, [&](Character& c) {
      const Declaration said{static_cast<AttachmentKind>(random.below(kAttachmentKindNames.size())),
                             {c.body.mesh.positions.front()}};
      const Character worn =
          dressed(c.body.mesh, {c.body.anatomy, c.body.skeleton, c.labels, 0, {}, {}, {}}, {.declarations = {said}});
      std::tie(c.body, c.labels, c.springs) = std::tie(worn.body, worn.labels, worn.springs);
    });
    animate(character, random);
  });
}

TEST(AnyInput, EveryMethodBindsAnyMeshToAnySkeleton) {
  forSeeds(60, [](Random& random) {
    Mesh mesh = arbitraryMesh(random);
    Character character = characterOf(std::move(mesh), anySkeleton(random), random);
    bool bound = true;
    for (const BindMethod method : kMethods) {
      const Envelope envelope{.joint = {}, .falloff = static_cast<Falloff>(random.below(4)), .strength = {}};
      bound &= weigh(character, {method, 8 + random.below(12), 1 + random.below(kMaxInfluences), {envelope}});
    }
    if (bound && place(character)) save(character);
  });
}

TEST(AnyInput, ARigTakesItsMotionsAndSoftTissue) {
  forSeeds(
      40,
      [](Random& random) {
        Mesh mesh = arbitraryMesh(random);
        Character character = characterOf(std::move(mesh), anySkeleton(random), random);
        if (!weigh(character, {.method = BindMethod::Nearest, .resolution = 8}) || !animate(character, random)) return;
        step("chest", character, [](Character& c) { c.anchors = measureChest(c.body).anchors; });
        step("anchor", character,
             [](Character& c) { c.anchors.push_back(anchorAt(c.body, c.body.mesh.positions[0])); });
        character.anchors.push_back(arbitraryAnchor(character.body.mesh.positions.back(), random));
        step("measuring", character, [](Character& c) {
          measureTissue(c.body, c.anchors, c.clips);
          measureDeformation(c.body, c.clips);
        });
        step("checking", character, [own = random](Character& c) mutable {
          const std::array clips{c.clips[0], randomClip(c.body.skeleton, own, 3)};
          for (const Finding& found : checkRig(c.body, c.body.mesh, clips, {}))
            EXPECT_TRUE(found.measure > 0 && std::isfinite(found.measure) && isFinite(found.place + found.outward));
        });
        step("baking", character, [](Character& c) { c = bakeTissue(c); });
      },
      {{"chest", 0.1}});  // Only a humanoid has one, and only if the mesh lies about it.
}

TEST(AnyInput, ARigIsMadeReadyForEngines) {
  forSeeds(80,
           [](Random& random) {
             Mesh mesh = arbitraryMesh(random);
             Skeleton skeleton = random.below(8) == 0 ? anySkeleton(random) : arbitraryTetrapod(random, false);
             Character character = characterOf(std::move(mesh), std::move(skeleton), random);
             if (!weigh(character, {.method = BindMethod::Nearest, .resolution = 8})) return;
             character.clips = {randomClip(character.body.skeleton, random, 2)};
             character.anchors = {arbitraryAnchor(character.body.mesh.positions.back(), random)};
             step("axes", character, [](Character& c) { c.labels.axes = engineAxes(c.body.skeleton, c.body.anatomy); });
             step("T-pose", character, [](Character& c) { c = inTPose(c); });
             step("avatar", character, [](Character& c) { c = asAvatar(c).character; });
           },
           {{"avatar", 0.35}});  // It needs a head too.
}

TEST(AnyInput, AnyClipIsRetargetedOrRefused) {
  forSeeds(300, [](Random& random) {
    const bool onAllFours = random.below(2) == 0;
    const auto anyRig = [&] {
      return random.below(16) == 0 ? anySkeleton(random) : arbitraryTetrapod(random, onAllFours);
    };
    const Skeleton shape = anyRig();
    const Body source = characterOf({}, shape, random).body;
    Character target = characterOf({}, random.below(2) == 0 ? shape : anyRig(), random);
    Clip clip = randomClip(source.skeleton, random, 2 + random.below(6));
    // Feet are planted only where they rest, and a clip may be one pose.
    if (random.below(3) == 0) std::ranges::fill(clip.poses, JointPose{});
    if (random.below(8) == 0) clip = {"still", false, {0}, {clip.key(0).begin(), clip.key(0).end()}};
    std::vector<JointMatch> corrections(random.below(2) == 0 ? 0 : 3);
    for (JointMatch& match : corrections)
      match = {random.below(target.body.skeleton.size()), random.below(source.skeleton.size() + 1) - 1};
    step("retarget", target, [&](Character& c) {
      c.clips =
          retarget({source.skeleton, source.anatomy}, std::array{clip}, c.body, motionOptions(random), corrections);
    });
  });
}

}  // namespace
}  // namespace sinew::testing
