#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <string>

namespace sinew {
namespace {

/// docs/architecture.md draws the same layers.
TEST(Layering, AFolderIncludesOnlyItselfAndLowerLayers) {
  const std::map<std::string, int> layers{
      {"base", 0},   {"mesh", 1},   {"rig", 1},   {"voxel", 2},  {"anatomy", 2}, {"recognise", 2}, {"character", 3},
      {"nxa", 4},    {"fit", 4},    {"bind", 4},  {"dyna", 4},   {"motion", 4},  {"sculpt", 4},    {"edit", 4},
      {"import", 4}, {"export", 6}, {"clips", 5}, {"attach", 5}, {"check", 5}};
  const std::string directive = "#include \"";
  int includes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(SINEW_SOURCE_DIR "/core")) {
    if (!entry.is_regular_file()) continue;
    const std::string folder = entry.path().parent_path().filename();
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line);) {
      if (!line.starts_with(directive)) continue;
      const std::string included = line.substr(directive.size(), line.find('/') - directive.size());
      EXPECT_TRUE(included == folder || layers.at(included) < layers.at(folder)) << entry.path() << ": " << line;
      ++includes;
    }
  }
  EXPECT_GT(includes, 0);
}

}  // namespace
}  // namespace sinew
