import { init, Poses, World } from "samestep";

await init();
const world = new World();
world.spawn({ kind: "static", shape: { plane: true } });
const ball = world.spawn({ shape: { sphere: 0.5 }, position: [0, 5, 0], mass: 2 });

const saved = world.save();
ball.applyImpulse([9, 0, 0]); // a prediction…
world.step();
world.restore(saved); // …that turned out wrong
saved.free();

const hit = world.closestHit({ position: [0, 9, 0], direction: [0, -1, 0] });
const poses = new Poses();
world.readPoses(poses); // id, x y z, x y z w for each body

export { hit, poses };
