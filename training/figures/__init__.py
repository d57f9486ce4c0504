"""Random people, animals and creatures. Each stands on Y and faces +Z, with its left at +X, and is about 1 in size."""
