#include "base/error.h"

namespace sinew {

std::string Error::filledIn(std::string_view sentence, std::format_args args) { return std::vformat(sentence, args); }

}  // namespace sinew
