#include <gtest/gtest.h>

#include "base/scalar.h"
#include "sculpt/dog.h"
#include "support/creatures.h"
#include "support/figures.h"
#include "support/fitting.h"

namespace sinew::testing {
namespace {

/// As a format with no notion of up would give it.
Body undeclared(const Body& body, Frame frame, double scale) {
  Body filed = refiled(body, frame, scale, {3, -5, 2});
  filed.anatomy = {};
  filed.anatomy = readAnatomy(filed);
  return filed;
}

TEST(Stance, ComesFromTheShapeOfABareMesh) {
  for (const double drop : {0, 50}) {
    const Body bare{{}, clayFigure({.armDrop = degrees(drop)}).body.mesh, {}, {}};
    for (const Frame frame : {Frame{}, Frame{Axis::PlusZ, Axis::MinusY}, Frame{Axis::PlusY, Axis::MinusZ},
                              Frame{Axis::PlusY, Axis::PlusX}}) {
      EXPECT_EQ(stanceOf(undeclared(bare, frame, 1)).frame, frame) << drop;
    }
  }
}

TEST(Stance, ComesFromTheShapeOfAnAnimal) {
  const Body dog{{}, sculptDog({}).body.mesh, {}, {}};
  for (const Body& bare : {dog, Body{{}, clayCreature(Creature::Spider), {}, {}}}) {
    for (const Frame frame : {Frame{}, Frame{Axis::PlusZ, Axis::MinusY}, Frame{Axis::PlusY, Axis::MinusZ},
                              Frame{Axis::PlusZ, Axis::PlusX}}) {
      EXPECT_EQ(stanceOf(undeclared(bare, frame, 100)).frame, frame) << bare.mesh.positions.size();
    }
  }
  for (const Creature kind : {Creature::Bird, Creature::Snake}) {
    const Frame frame{Axis::PlusZ, Axis::MinusY};
    EXPECT_EQ(stanceOf(undeclared({{}, clayCreature(kind), {}, {}}, frame, 1)).frame, frame);
  }
}

TEST(Stance, ComesFromTheSkeletonOfARig) {
  const Frame frame{Axis::MinusX, Axis::PlusY};
  EXPECT_EQ(stanceOf(undeclared(stickFigure().body, frame, 1)).frame, frame);
}

TEST(Stance, AShapeThatSaysNothingKeepsItsFormatsConvention) {
  EXPECT_EQ(stanceOf({{}, box({0, 0, 0}, {1, 0.5, 3}), {}, {}}).frame, Frame{});
}

TEST(Stance, TheUnitIsTheOneThatGivesALikelyHeight) {
  for (const double unit : {1.0, 0.01, 0.001}) {
    EXPECT_EQ(stanceOf(undeclared(stickFigure().body, {}, 1 / unit)).metresPerUnit, unit);
  }
}

TEST(Stance, WhatTheUserSaysHoldsAndTheRestIsStillDetected) {
  const Body bare = undeclared({{}, clayFigure().body.mesh, {}, {}}, {Axis::PlusZ, Axis::PlusY}, 70);
  const Stance stance = stanceOf(bare, {Axis::PlusZ, std::nullopt, 0.0254});
  EXPECT_EQ(stance.frame, (Frame{Axis::PlusZ, Axis::PlusY}));
  EXPECT_EQ(stance.metresPerUnit, 0.0254);
  EXPECT_EQ(stanceOf(bare, {Axis::MinusX, Axis::PlusZ, std::nullopt}).frame, (Frame{Axis::MinusX, Axis::PlusZ}));
}

}  // namespace
}  // namespace sinew::testing
