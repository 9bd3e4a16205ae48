// The game: two balls shove crates about in a pen.

import { type Game, math, World } from "samestep";

/** A packed stick. */
export type Input = [number, number];

export const PLAYERS = 2;
export const CRATES = 36;
export const PEN = 6;

export function level(): World {
  const world = new World();
  const walls = [-1, 1].flatMap((side) => [
    { shape: { box: [1, 9, 2 * PEN] }, position: [side * (PEN + 0.5), 0, 0] } as const,
    { shape: { box: [2 * PEN, 9, 1] }, position: [0, 0, side * (PEN + 0.5)] } as const,
  ]);
  world.spawn({ kind: "static", colliders: [{ shape: { plane: true } }, ...walls] });
  for (let key = 0; key < PLAYERS; key++) {
    world.spawn({ key, shape: { sphere: 0.7 }, mass: 80, damping: [0.5, 0.5], position: [8 * key - 4, 0.7, 3] });
  }
  for (let index = 0; index < CRATES; index++) {
    const position = [
      0.9 * (index % 6) - 2.25,
      0.4 + 0.8 * Math.floor(index / 12),
      0.9 * (Math.floor(index / 6) % 2) - 1,
    ] as const;
    world.spawn({ key: PLAYERS + index, shape: { box: [0.8, 0.8, 0.8] }, mass: 4, position });
  }
  return world;
}

export const rules: Game<null, Input> = {
  state: null,
  idle: [0, 0],
  advance(world, _, { inputs }) {
    inputs.forEach((input, player) => {
      const [x, z] = math.unpackStick(input ?? [0, 0]);
      world.body(player).applyForce([1100 * x, 0, 1100 * z]);
    });
    world.step();
  },
};
