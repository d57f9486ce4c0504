// run_stage THREADS STAGE [CHOICE] < IN.nxa > OUT.nxa
// Runs one stage natively, so that a test can compare the bytes with those from WebAssembly.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <iterator>
#include <map>
#include <ranges>
#include <stdexcept>
#include <string>
#include <vector>

#include "bind/rebind.h"
#include "dyna/bake.h"
#include "dyna/chest.h"
#include "motion/built_in.h"
#include "motion/retarget.h"
#include "nxa/reader.h"
#include "nxa/writer.h"
#include "support/fitting.h"

namespace sinew {
namespace {

BindMethod methodNamed(const std::string& name) {
  using enum BindMethod;
  const std::map<std::string, BindMethod> methods{
      {"heat", Heat}, {"geodesic", Geodesic}, {"nearest", Nearest}, {"surface", Surface}, {"envelope", Envelope}};
  return methods.at(name);
}

Character characterIn(std::istream& stream) {
  return nxa::read(std::vector<std::uint8_t>(std::istreambuf_iterator<char>(stream), {})).character;
}

/// The mesh stands upright.
Character fitted(const Mesh& mesh, const Context& context) {
  const Fit fit = testing::fitOf(mesh, {}, {}, context.threads);
  Character character;
  character.body.mesh = mesh;
  character.body.skeleton = fit.skeleton;
  character.body.anatomy = fit.anatomy;
  character.labels = fit.labels;
  return character;
}

Character afterStage(Character character, const std::string& stage, const std::string& choice, const Context& context) {
  Body& body = character.body;
  if (stage == "fit") return fitted(body.mesh, context);
  if (stage == "bake") return bakeTissue(character);
  if (stage == "bind") {
    const PreparedMesh prepared(body.mesh, context.threads);
    Binder binder(prepared);
    body.weights = rebind(binder, prepared, body, character.springs, {.method = methodNamed(choice)}, context).weights;
  } else if (stage == "chest") {
    character.anchors = measureChest(body).anchors;
  } else if (stage == "motion") {
    for (const auto name : std::views::split(choice, ','))
      character.clips.push_back(generateMotion(body, std::string_view(name), {}));
  } else if (stage == "retarget") {
    std::ifstream file(choice, std::ios::binary);
    const Character source = characterIn(file);
    character.clips = retarget({source.body.skeleton, source.body.anatomy}, source.clips, body, {});
  } else {
    throw std::invalid_argument("No stage is named " + stage);
  }
  return character;
}

}  // namespace
}  // namespace sinew

int main(int argc, char** argv) try {
  using namespace sinew;
  if (argc < 3) return 2;
  const Character result =
      afterStage(characterIn(std::cin), argv[2], argc > 3 ? argv[3] : "", {std::stoi(argv[1]), {}});
  std::ranges::copy(nxa::write(result), std::ostreambuf_iterator<char>(std::cout));
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
