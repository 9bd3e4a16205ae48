// Rollback with rules that are written in JavaScript.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import {
  type Codec,
  type Delivery,
  type Game,
  init,
  MatchRecorder,
  math,
  memoryUse,
  Playback,
  random,
  type RandomState,
  Smoother,
  SyncTest,
  Timeline,
  vec3,
  World,
} from "samestep";
import { expect, test } from "vitest";

import { expectRefusal, native, temporaryFolder } from "./support.js";

await init();
const folder = temporaryFolder();

type Stick = [number, number];

function level(): World {
  const world = new World();
  world.spawn({ kind: "static", shape: { plane: true } });
  for (const key of [0, 1]) world.spawn({ key, shape: { sphere: 0.5 }, position: [1.5 * key, 0.5, 0] });
  return world;
}

const words: Codec<RandomState> = {
  encode: (state) => new Uint8Array(Uint32Array.from(state).buffer),
  decode: (bytes) => [...new Uint32Array(bytes.buffer)] as RandomState,
};

/** The game of `native_peer.rs`. */
const roll: Game<RandomState, Stick, string> = {
  state: random.seed(7),
  idle: [0, 0],
  codecs: { state: words },
  advance(world, gusts, turn) {
    turn.inputs.forEach((stick, player) => {
      if (!stick) return;
      const [x, z] = math.unpackStick(stick);
      const push = vec3.add([x, math.sin(world.tick), z], random.unitVector(gusts));
      world.body(player).applyForce(vec3.scale(push, 3000));
    });
    world.step();
  },
};

const input = (player: number, tick: number): Stick => [player === 0 ? 100 : -100, Math.floor(tick / 10)];

/** Plays to tick 120, hearing of the second player's inputs `delay` ticks late. */
function play<S, E>(timeline: Timeline<S, Stick, E>, delay: number): Delivery<E>[] {
  const [start, heard] = [timeline.tick, [] as Delivery<E>[]];
  timeline.endAt(120);
  for (let tick = start; tick < 120 + delay; tick++) {
    if (tick < 120) timeline.confirmInput(0, tick, input(0, tick));
    if (tick - delay >= start) timeline.confirmInput(1, tick - delay, input(1, tick - delay));
    heard.push(...timeline.advance());
  }
  return heard;
}

test("a peer that rolls back shares a match with a native one, and each can join the other", () => {
  const read = (name: string) => readFileSync(join(folder, name));
  native("examples/native-peer", folder);
  const checksum = read("checksum").toString();
  using world = level();
  using peer = new Timeline(roll, world, { players: 2 });
  peer.checkHandshake(read("handshake"));
  play(peer, 6);
  expect([peer.hashAt(120), peer.stats.deepestRollback]).toEqual([checksum, 6]);

  using joiner = new Timeline(roll, world, { players: 2 });
  joiner.join(read("transfer"));
  play(joiner, 3);
  expect(joiner.hashAt(120)).toBe(checksum);

  writeFileSync(join(folder, "transfer"), peer.export(50));
  native("examples/native-peer", folder);
  expect(read("checksum").toString()).toBe(checksum);
});

test("events are confirmed as a plain run has them, and false ones are cancelled", () => {
  const game: Game<{ calls: number }, Stick, { turn: number }> = {
    state: { calls: 0 },
    idle: [0, 0],
    advance(world, state, { inputs, ...turn }) {
      if (world.tick % 10 === 0) turn.emit({ turn: inputs[1]![1] });
      state.calls++;
      world.step();
    },
  };
  using world = level();
  const { objects } = memoryUse();
  const [plain, late] = [0, 5].map((delay) => {
    using timeline = new Timeline(game, world, { players: 2 });
    const heard = play(timeline, delay).filter(({ event }) => event.type === "game");
    expect(timeline.gameState).toEqual({ calls: 120 });
    return (status: string) => heard.filter((it) => it.status === status).map(({ tick, event }) => ({ tick, event }));
  });
  expect(late("confirmed")).toEqual(plain("confirmed"));
  expect([plain("confirmed").length, plain("cancelled").length, late("cancelled").length]).toEqual([12, 0, 11]);
  expect(memoryUse().objects).toBe(objects);
});

test("what a game throws comes through, and the timeline goes on once it stops", () => {
  let failure: Error | undefined = new TypeError("mine");
  let kept: World | undefined;
  const advance: typeof roll.advance = (world, ...rest) => {
    roll.advance((kept = world), ...rest);
    if (failure) throw failure;
  };
  using world = level();
  using timeline = new Timeline({ ...roll, advance }, world, { players: 2 });
  expect(() => timeline.advance()).toThrow(failure);
  expect(timeline.hash()).toBe(world.hash());
  expectRefusal(() => kept?.step(), "UsageError", "Freed");
  failure = undefined;
  timeline.advance();
  expect(timeline.tick).toBe(1);
  expectRefusal(() => timeline.confirmInput(2, 0, [0, 0]), "RollbackError", "NoSuchPlayer");
  expectRefusal(() => timeline.confirmInput(0, 0, [NaN, 0]), "ArgumentError", "Argument", /JSON/);
});

test("a sync test finds state that is kept outside", () => {
  let leaked = 0;
  const leaky: typeof roll = {
    ...roll,
    advance: (world) => (world.body(0).applyForce([leaked++, 0, 0]), world.step()),
  };
  using world = level();
  const check = (game: typeof roll) => () => {
    using sync = new SyncTest(game, world, { players: 2 });
    for (let tick = 0; tick < 30; tick++) sync.advance([input(0, tick), input(1, tick)]);
    sync.finish();
  };
  check(roll)();
  expectRefusal(check(leaky), "RollbackError", "OutOfSync");
});

test("a turn looks back, a smoother blends, and a match is recorded", () => {
  const seen: number[] = [];
  const advance: typeof roll.advance = (world, state, turn) => {
    seen[world.tick] = turn.past(Math.max(world.tick - 4, 0), 0).pose(0).position.x;
    roll.advance(world, state, turn);
  };
  using world = level();
  using timeline = new Timeline({ ...roll, advance, lookback: 4 }, world, { players: 2, history: 200 });
  play(timeline, 2);
  const x = (tick: number) => {
    using then = timeline.worldAt(tick);
    return then.body(0).position.x;
  };
  expect(seen[100]).toBe(x(96));
  using smoother = new Smoother();
  smoother.update(timeline, 0.5, 1);
  expect(smoother.pose(0)?.position.x).toBeCloseTo((x(119) + x(120)) / 2, 6);

  using recorder = new MatchRecorder();
  recorder.writeConfirmed(timeline);
  for (const bytes of [recorder.finish(), timeline.desyncReport()]) {
    using playback = new Playback(bytes);
    playback.seek(120);
    expect([playback.verify(), playback.hash()]).toEqual([null, timeline.hash()]);
  }
});
