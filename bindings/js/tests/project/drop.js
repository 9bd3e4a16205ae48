import { init, World } from "samestep";

/** Gives the error for use before `init`, and the hash of the scene in `drop.json`. */
export async function drop() {
  let early = "no error";
  try {
    new World();
  } catch (error) {
    early = /** @type {Error} */ (error).name;
  }
  await init();
  await init();
  const world = new World();
  world.spawn({ key: 0, kind: "static", shape: { plane: true } });
  world.spawn({ key: 1, shape: { box: [1, 1, 1] }, position: [0, 2, 0], angularVelocity: [1, 2, 3] });
  while (world.tick < 90) world.step();
  return `${early} ${world.hash()}`;
}
