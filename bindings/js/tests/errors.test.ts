// A mistake throws a typed error, changes nothing, and never traps the module.

import * as samestep from "samestep";
import { beforeAll, expect, test } from "vitest";

import { crate, expectRefusal, run, withFloor } from "./support.js";

const { init, math, Playback, SamestepError, Scene, Snapshot, Timeline, World } = samestep;

beforeAll(async () => {
  expectRefusal(() => new World(), "NotInitialisedError", "NotInitialised");
  expectRefusal(() => math.sin(1), "NotInitialisedError", "NotInitialised");
  await Promise.all([init(), init()]);
});

test("initialising again leaves a world alone", async () => {
  using world = withFloor();
  const hash = world.hash();
  await init();
  expect(world.hash()).toBe(hash);
});

test("a call on a removed body throws, and the world goes on as if it had not been made", () => {
  const [plain, troubled] = [false, true].map((isTroubled) => {
    using world = withFloor();
    const gone = crate(world);
    crate(world, { position: [0, 2, 0] });
    run(world, 10);
    gone.remove();
    for (const call of isTroubled
      ? [() => gone.position, () => gone.applyImpulse([1, 0, 0]), () => gone.remove()]
      : []) {
      expectRefusal(call, "EngineError", "NoSuchBody");
    }
    run(world, 60);
    return world.hash();
  });
  expect(troubled).toBe(plain);
});

test("a message gives the way to the mistake", () => {
  using world = new World();
  const spawn = (def: unknown) => () => world.spawn(def as samestep.BodyDef);
  const misfit = (def: unknown, message: RegExp) => expectRefusal(spawn(def), "ArgumentError", "Argument", message);
  misfit({ colliders: [{ shape: { box: [1, 2] } }] }, /^body\.colliders\[0\]\.shape\.box must be 3 numbers/);
  misfit({ shape: { sphere: 1 }, posiiton: [] }, /unknown field "posiiton" \(known here: .*position/);
  misfit({ shape: { sphere: 1, plane: true } }, /^body\.shape must have exactly one of/);
  misfit({ shape: { sphere: 1 }, kind: "fixed" }, /^body\.kind must be one of "static"/);
  expectRefusal(spawn({ shape: { sphere: NaN } }), "EngineError", "OutOfRange", /radius/);
  expect(() => new Scene("a.toml", "\n[[body]]\nshap = 1")).toThrow(
    expect.objectContaining({ name: "SceneError", line: 3 }) as Error,
  );
  expectRefusal(
    () => new Scene("a.toml", "body = [{ kind = 'static', shape.mesh = 'b.obj' }]"),
    "SceneError",
    "Scene",
    /b\.obj/,
  );
  expectRefusal(() => new Snapshot(new Uint8Array(9)), "EngineError", "Foreign");
  expect(() => new Playback(new Uint8Array(99))).toThrow(samestep.RecordingError);
});

test("a freed object throws, and may be freed again", () => {
  const world = withFloor();
  const box = crate(world);
  world.free();
  world.free();
  for (const call of [() => world.step(), () => box.position]) expectRefusal(call, "UsageError", "Freed");
});

test("what a callback throws comes through, and the step is taken back", () => {
  using world = withFloor();
  const ball = world.spawn({ colliders: [{ shape: { sphere: 0.5 }, hooked: true }], position: [0, 0.5, 0] });
  const [hash, mine] = [world.hash(), new RangeError("mine")];
  const fail = (): never => {
    throw mine;
  };
  expect(() => world.step(fail)).toThrow(mine);
  expect(() => world.closestHit({ position: [0, 0.5, 0] }, { matching: fail })).toThrow(mine);
  expect(() => ball.setLocks(Object.defineProperty({}, "rotation", { get: fail }))).toThrow(mine);
  expectRefusal(() => world.step(() => ball.wake()), "UsageError", "Busy");
  expect(world.hash()).toBe(hash);
  world.step();
  expect(world.tick).toBe(1);
});

test("no member traps, whatever it is given", () => {
  using level = withFloor();
  const oddities = [
    undefined,
    null,
    NaN,
    -1,
    0,
    2,
    1e300,
    2n ** 70n,
    "",
    "x",
    true,
    [],
    [0, 0, 0],
    [NaN, 1e38, -1e38],
    [1, 2],
    {},
    { type: "wake" },
    new Uint8Array(3),
    new Array(1e9),
    () => {},
    level,
  ];
  const body = crate(level);
  const game = { state: {}, idle: 0, advance: (world: samestep.World) => world.step() };
  const timeline = new Timeline(game, level, { players: 1 });
  const joint = level.addJoint({ kind: { type: "hinge" }, second: body });
  const parts = [joint, level.collider(body.colliderIds[0]), body, level.spawn({ kind: "character" })];
  const groups = [math, samestep.vec3, samestep.quat, samestep.random, samestep.presets];
  const others = [new samestep.Clock(60), new samestep.Smoother(), new samestep.Ragdoll({ firstKey: 50 })];

  let calls = 0;
  for (const target of [...groups, ...parts, ...others, timeline, level]) {
    const names = new Set<string>();
    for (let it: unknown = target; it !== Object.prototype; it = Object.getPrototypeOf(it)) {
      for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(it))) {
        if (typeof value === "function" && !/^(constructor|free|remove.*)$/.test(name)) names.add(name);
      }
    }
    for (const name of names) {
      for (const [first, rest] of oddities.flatMap((first) => oddities.map((rest) => [first, rest]))) {
        try {
          Reflect.apply(Reflect.get(target, name) as () => void, target, [first, rest, rest, rest]);
        } catch (error) {
          if (!(error instanceof SamestepError)) throw new Error(`${name} threw ${String(error)}`, { cause: error });
        }
        calls++;
      }
    }
  }
  expect(calls).toBeGreaterThan(100_000);
  level.step();
});
