#include "motion/contacts.h"

#include <gtest/gtest.h>

#include "motion/built_in.h"
#include "support/figures.h"

namespace sinew::testing {
namespace {

double shareDown(const FootContacts& foot, const Clip& clip) {
  double down = 0;
  for (std::size_t i = 0; i < foot.seconds.size(); i += 2) down += foot.seconds[i + 1] - foot.seconds[i];
  return down / clip.duration();
}

TEST(Contacts, AWalkersFeetAreDownForOverHalfOfTheTimeAndARunnersForUnder) {
  const Character figure = boundFigure();
  const Rig rig{figure.body.skeleton, figure.body.anatomy};
  for (const bool inPlace : {false, true}) {
    const Clip walk = generateMotion(figure.body, "walk", {.inPlace = inPlace});
    const Clip run = generateMotion(figure.body, "run", {.inPlace = inPlace});
    const std::vector<FootContacts> feet = footContacts(rig, walk);
    ASSERT_EQ(feet.size(), 2);
    EXPECT_EQ(feet[Left].joint, jointNamed(figure, "LeftFoot"));
    for (const Side side : kSides) {
      EXPECT_NEAR(shareDown(feet[side], walk), 0.62, 0.11) << inPlace;
      EXPECT_NEAR(shareDown(footContacts(rig, run)[side], run), 0.3, 0.15) << inPlace;
    }
  }
}

}  // namespace
}  // namespace sinew::testing
