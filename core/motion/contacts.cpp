#include "motion/contacts.h"

#include "motion/ground.h"

namespace sinew {

std::vector<FootContacts> footContacts(const Rig& rig, const Clip& clip) {
  validate(rig.anatomy, rig.skeleton);
  validate(clip, rig.skeleton);
  const Anatomy& anatomy = rig.anatomy;
  if (anatomy.chains.empty()) return {};
  const Performer performer = anatomy.body == BodyType::Creature
                                  ? performerOf(toUpright(rig.skeleton, anatomy.upright), anatomy.chains)
                                  : performerOf(UprightRig(rig.skeleton, *tetrapodOf(rig.skeleton, anatomy)));
  const Ground ground = findGround(performer, Playback(clip, rig.skeleton, anatomy.upright));
  std::vector<FootContacts> feet;
  for (std::size_t i = 0; i < performer.feet.size(); ++i) {
    FootContacts& foot = feet.emplace_back(performer.feet[i].sole);
    for (const Hold& hold : ground.feet[i].holds) {
      if (hold.bears) foot.seconds.insert(foot.seconds.end(), {clip.times[hold.first], clip.times[hold.last]});
    }
  }
  return feet;
}

}  // namespace sinew
