#pragma once

#include "fit/subject.h"

namespace sinew {

/// `frame` turned about its up axis to the way that the subject faces. Where the evidence is slight, it is left as it
/// is, and a figure that is all but square to an axis is taken to be so.
Frame findHeading(const Subject& subject, Recogniser& recogniser, Frame frame, int threads);

}  // namespace sinew
