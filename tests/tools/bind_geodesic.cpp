// bind_geodesic THREADS < IN.nxa > OUT.nxa
// Binds natively, so that a test can compare the bytes with those from WebAssembly.
#include <iostream>
#include <iterator>
#include <string>

#include "bind/bind.h"
#include "nxa/reader.h"
#include "nxa/writer.h"

int main(int argc, char** argv) try {
  using namespace sinew;
  if (argc != 2) return 2;
  const std::vector<std::uint8_t> input(std::istreambuf_iterator<char>(std::cin), {});
  Character character = nxa::read(input).character;
  character.body.weights = bind(character.body, {.method = BindMethod::Geodesic}, {std::stoi(argv[1]), {}}).weights;
  std::ranges::copy(nxa::write(character), std::ostreambuf_iterator<char>(std::cout));
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
