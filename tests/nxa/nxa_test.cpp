#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <iterator>

#include "nxa/container.h"
#include "nxa/little_endian.h"
#include "nxa/reader.h"
#include "nxa/writer.h"
#include "support/refusals.h"
#include "support/shapes.h"

namespace sinew::testing {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// Kept for ever: every later version must read it.
Bytes version1Fixture() {
  std::ifstream file(SINEW_SOURCE_DIR "/tests/fixtures/version-1.nxa", std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

/// What that file holds: something in every section, in values that its units store exactly.
Character version1Character() {
  constexpr Quat kTurn{0.5, 0.5, 0.5, 0.5};
  Character c;
  c.body = {{.upright = {Axis::PlusZ, Axis::MinusY}},
            {{{0, 0, 0}, {0.5, 0, 0}, {0, -0.25, 1.71501}}, {{0, 1, 2}}},
            {{kNoJoint, 0}, {{0, 0, 0}, {0, 0, 1}}},
            {rigidlyOn(0), {{0, 1}, {3072, 1024}}, rigidlyOn(1)}};
  c.appearance = {{{"Skin", 0, 3, 1, {{"TEXCOORD_0", 2, {0, 0, 1, 0, 0.25, -1.5}}}}},
                  R"({"materials":[{"name":"Cloth"}]})",
                  {{"image/png", {1, 2, 3, 4, 5, 6, 7, 8, 9}}}};
  c.labels = {{"Root", "Tête"}, {{}, kTurn}};
  c.anchors = {{-1, {0.1, -0.2, 1.25}, 60, 100, 0.032, 0.11, 256, 5, 25, 16}};
  c.clips = {{"nod", true, {0, 0.5}, {{}, {}, {{}, {0, -0.75, 0}}, {kTurn, {0, -0.75, 0}}}}};
  c.loosePoses = {{{}, {2, 0, 0}}, {{}, {2, 0, 0}}};
  c.foreignSections = {{"XTRA", {9, 8, 7, 6, 5, 4, 3, 2}}};
  return c;
}

std::vector<std::int64_t> wordsOf(const Bytes& file, std::string_view tag) {
  const std::vector<nxa::Section> sections = nxa::unpackSections(file);
  std::vector<std::int64_t> words;
  const std::span<const std::uint8_t> payload = std::ranges::find(sections, tag, &nxa::Section::tag)->payload;
  for (std::size_t at = 0; at < payload.size(); at += 8) words.push_back(nxa::load<std::int64_t>(payload, at));
  return words;
}

/// The file with one word changed, and its checksums made good.
Bytes withWord(const Bytes& file, std::string_view tag, std::size_t index, std::int64_t value) {
  std::vector<nxa::Section> sections = nxa::unpackSections(file);
  nxa::Section& section = *std::ranges::find(sections, tag, &nxa::Section::tag);
  Bytes payload(section.payload.begin(), section.payload.end());
  nxa::store(payload, 8 * index, value);
  section.payload = payload;
  return nxa::packSections(sections);
}

TEST(Nxa, TheVersion1FixtureOpensWhole) {
  const nxa::File file = nxa::read(version1Fixture());
  Character expected = version1Character();
  expected.body.anatomy = readAnatomy(expected.body);
  EXPECT_EQ(file.version, 1);
  EXPECT_EQ(file.character.body.mesh.positions, expected.body.mesh.positions);
  EXPECT_EQ(file.character.body.weights, expected.body.weights);
  EXPECT_EQ(file.character.body.anatomy.roles.size(), 2);
  EXPECT_EQ(file.character.anchors, expected.anchors);
  EXPECT_EQ(file.character.labels.names, expected.labels.names);
  EXPECT_EQ(nxa::write(file.character), nxa::write(expected));
}

TEST(Nxa, TheWriterStillWritesVersion1) { EXPECT_EQ(nxa::write(version1Character()), version1Fixture()); }

TEST(Nxa, WordsAreAsTheFormatGivesThem) {
  using Words = std::vector<std::int64_t>;
  constexpr std::int64_t kOne = 1 << 30;
  const Bytes file = version1Fixture();
  EXPECT_EQ(wordsOf(file, "VERT"), (Words{3, 3, 0, 0, 0, 50'000, 0, 0, 0, -25'000, 171'501}));
  EXPECT_EQ(wordsOf(file, "SKEL"), (Words{2, 8, -1, 0, 0, 0, 0, 0, 0, kOne, 0, 0, 0, 100'000, 0, 0, 0, kOne}));
  EXPECT_EQ(wordsOf(file, "DYNA"), (Words{1, 12, -1, 10'000, -20'000, 125'000, 60, 100, 3200, 11'000, 256, 5, 25, 16}));
}

/// With roles that its shape would not be read as.
Character described() {
  Character character = version1Character();
  Body& body = character.body;
  body.anatomy = anatomyOf(body.skeleton, BodyType::Creature, body.anatomy.upright, {{}, {BodyPart::Wing, Right}});
  return character;
}

TEST(Nxa, KeepsAnAnatomyUnlessAnEarlierReleaseHasSinceChangedTheSkeleton) {
  const Bytes file = nxa::write(described());
  EXPECT_EQ(nxa::read(file).character.body.anatomy, described().body.anatomy);
  const Body reparented = nxa::read(withWord(file, "SKEL", 10, kNoJoint)).character.body;
  EXPECT_EQ(reparented.anatomy, readAnatomy(reparented));
}

Bytes withMorph() {
  Character character = described();
  character.appearance.parts[0].morphs = {{"A", 0.5, {2}, {0.25, 0, -1}, {0, 1, 0}, {}}};
  return nxa::write(character);
}

TEST(Nxa, MorphTargetsAreAsTheFormatGivesThem) {
  constexpr std::int64_t kOne = 1 << 24;
  const Bytes file = withMorph();
  EXPECT_EQ(wordsOf(file, "MRPH"),
            (std::vector<std::int64_t>{1, 0, 1, 'A', kOne / 2, 1, 2, 3, kOne / 4, 0, -kOne, 3, 0, kOne, 0, 0}));
  EXPECT_EQ(nxa::write(nxa::read(file).character), file);
}

TEST(Nxa, AMorphTargetOfAPartOrAVertexThatIsNotThereIsRefused) {
  EXPECT_TRUE(refuses([] { nxa::read(withWord(withMorph(), "MRPH", 1, 1)); }, ErrorCode::BadInput, "not there"));
  EXPECT_TRUE(refuses([] { nxa::read(withWord(withMorph(), "MRPH", 6, 3)); }, ErrorCode::BadInput, "part's vertices"));
}

TEST(Nxa, TheChecksumIsCrc32) {
  EXPECT_EQ(nxa::checksum(Bytes{'1', '2', '3', '4', '5', '6', '7', '8', '9'}), 0xCBF43926);
}

TEST(Nxa, ReadingAndWritingAgainGivesTheSameBytes) {
  Random random(13);
  Character character = described();
  for (Vec3& position : character.body.mesh.positions) position = random.point(1e4);
  for (float& value : character.appearance.parts[0].attributes[0].values)
    value = static_cast<float>(random.between(-9, 9));
  for (JointPose& pose : character.clips[0].poses) pose = {random.rotation(), random.point()};
  for (const Character& original : {character, Character{}}) {
    const Bytes once = nxa::write(original);
    EXPECT_EQ(nxa::write(nxa::read(once).character), once);
  }
}

TEST(Nxa, EveryTruncationIsCalledOne) {
  const Bytes file = version1Fixture();
  ASSERT_GT(file.size(), 1000);
  for (std::size_t length = 1; length < file.size(); ++length) {
    ASSERT_TRUE(refuses([&] { nxa::read(std::span(file).first(length)); }, ErrorCode::Truncated, "truncated"))
        << length;
  }
}

TEST(Nxa, EveryChangedByteIsNoticedAndNamed) {
  Bytes file = version1Fixture();
  const auto read = [&] { nxa::read(file); };
  for (std::size_t at = 0; at < file.size(); ++at) {
    file[at] ^= 0x10U;
    if (at < 8) {
      EXPECT_TRUE(refuses(read, ErrorCode::BadInput, "not an NXA file"));
    } else if (at < 12) {
      EXPECT_TRUE(refuses(read, ErrorCode::TooNew, "newer"));
    } else {
      EXPECT_TRUE(refuses(read, ErrorCode::Corrupted, at + 8 >= file.size() ? "XTRA section" : "corrupted")) << at;
    }
    file[at] ^= 0x10U;
  }
}

TEST(Nxa, ANewerVersionIsNamed) {
  Bytes file = version1Fixture();
  file[8] = 2;
  EXPECT_TRUE(refuses([&] { nxa::read(file); }, ErrorCode::TooNew, "NXA version 2"));
}

TEST(Nxa, WellSummedNonsenseIsRefusedWithItsCause) {
  const auto refusedFor = [](std::string_view tag, std::size_t index, std::int64_t value, std::string_view words) {
    return refuses([&] { nxa::read(withWord(version1Fixture(), tag, index, value)); }, ErrorCode::BadInput, words);
  };
  EXPECT_TRUE(refusedFor("VERT", 0, 1'000'000, "VERT section is malformed"));
  EXPECT_TRUE(refusedFor("DYNA", 1, 11, "stride"));
  EXPECT_TRUE(refusedFor("TRIS", 2, 3, "uses vertex 3"));
  EXPECT_TRUE(refusedFor("SKEL", 2, 1, "parent must come before"));
  EXPECT_TRUE(refusedFor("WGHT", 6, 4095, "sum to 4095"));
  EXPECT_TRUE(refusedFor("POSE", 5, 0, "unit length"));
  EXPECT_TRUE(refusedFor("FRAM", 1, 5, "same axis"));
}

TEST(Nxa, NoValueOfAnyWordCrashesTheReader) {
  const Bytes file = withMorph();
  int refused = 0;
  for (const auto& [tag, payload] : nxa::unpackSections(file)) {
    for (std::size_t index = 0; index < payload.size() / 8; ++index) {
      for (const std::int64_t value :
           {INT64_MIN, std::int64_t{-1}, std::int64_t{0}, std::int64_t{2}, std::int64_t{UINT32_MAX}, INT64_MAX}) {
        try {
          nxa::read(withWord(file, tag, index, value));
        } catch (const Error&) {
          ++refused;
        }
      }
    }
  }
  EXPECT_GT(refused, 300);
}

TEST(Nxa, ReportsBindQuaternionsThatAnotherWriterLeftTurned) {
  const Bytes file = withWord(withWord(version1Fixture(), "SKEL", 9, 0), "SKEL", 6, 1 << 30);
  EXPECT_EQ(nxa::read(file).bindQuats, (std::vector<Quat>{{1, 0, 0, 0}, {}}));
}

}  // namespace
}  // namespace sinew::testing
