import { type Game, init, math, Timeline, World } from "samestep";

const game: Game<{ jumps: number }, { stick: [number, number]; jumps: boolean }, "jump"> = {
  state: { jumps: 0 },
  idle: { stick: [0, 0], jumps: false },
  advance(world, state, turn) {
    turn.inputs.forEach((input, player) => {
      if (!input) return; // not connected
      const [x, z] = math.unpackStick(input.stick);
      const hero = world.body(player);
      hero.walk([5 * x, 0, 5 * z]);
      if (input.jumps && hero.isGrounded) {
        hero.jump(5);
        state.jumps++;
        turn.emit("jump");
      }
    });
    world.step();
  },
};

await init();
const level = new World();
level.spawn({ kind: "static", shape: { plane: true } });
for (const key of [0, 1]) level.spawn({ key, kind: "character", position: [3 * key, 0, 0] });
const timeline = new Timeline(game, level, { players: 2 });
level.free();

for (let tick = 0; tick < 8; tick++) {
  timeline.confirmInput(0, tick, { stick: math.packStick(1, 0), jumps: false });
  timeline.advance(); // guesses the other player's input
}
timeline.confirmInput(1, 3, { stick: [0, 0], jumps: true }); // it comes late
const news = timeline.resimulate();

export { news, timeline };
