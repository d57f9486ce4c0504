#pragma once

#include "character/character.h"
#include "support/shapes.h"

// Input that no modeller would make but that a file may hold.
namespace sinew::testing {

/// A soup, a tangle, a heap of boxes or a blocky figure; perhaps flat, a needle, or with a point far away.
Mesh arbitraryMesh(Random& random);

/// A forest, a chain or a star, whose joints may coincide.
Skeleton arbitrarySkeleton(Random& random);

/// A spine with two pairs of limbs, of any proportions, and with joints added, displaced or collapsed.
Skeleton arbitraryTetrapod(Random& random, bool onAllFours);

/// With its constants at the ends of their ranges.
Anchor arbitraryAnchor(Vec3 position, Random& random);

/// With any axes, and often at an absurd size or far from the origin.
Body arbitrarilyFiled(Body body, Random& random);

}  // namespace sinew::testing
