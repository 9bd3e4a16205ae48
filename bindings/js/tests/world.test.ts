// Each part of the engine, through JavaScript.

import {
  init,
  type JointKindDef,
  math,
  presets,
  quat,
  Ragdoll,
  random,
  Recorder,
  Playback,
  Scene,
  Shape,
  vec3,
  World,
} from "samestep";
import { expect, test } from "vitest";

import { crate, run, withFloor } from "./support.js";

await init();

test("a body falls, lands with events, and sleeps", () => {
  using world = withFloor();
  const box = crate(world, { position: { x: 0, y: 5.405, z: 0 } });
  run(world, 30);
  expect(box.velocity.y).toBeCloseTo(-9.81 / 2, 3);
  const heard = Array.from({ length: 200 }, () => (world.step(), world.events)).flat();
  expect(heard.map((event) => event.type)).toEqual(expect.arrayContaining(["begin", "hit", "sleep"]));
  expect(heard.find((event) => event.type === "hit")?.touch.speed).toBeCloseTo(9.81, 0);
  expect([box.isAsleep, box.position.y.toFixed(2)]).toEqual([true, "0.50"]);
});

test("a command as a method and as data are the same edit, and a restore takes it back", () => {
  using world = withFloor();
  const box = crate(world);
  using before = world.save();
  box.applyImpulse([30, 0, 0]);
  const hash = world.hash();
  expect([box.velocity.x, before.body(box).velocity.x]).toEqual([3, 0]);
  world.restore(before);
  expect(box.velocity.x).toBe(0);
  world.apply({ type: "applyImpulse", body: box.id, impulse: new Float32Array([30, 0, 0]) });
  expect(world.hash()).toBe(hash);
});

test("ids, integers and far positions come back exactly", () => {
  using world = new World();
  const [huge, position] = [2n ** 63n - 1n, { x: 1_000_000 + 2 ** -30, y: 0, z: -2 }];
  const ids = [crate(world), crate(world), crate(world, { key: 7 }), crate(world, { key: huge })].map((it) => it.id);
  expect(ids).toEqual([-1, -2, 7, huge]);
  expect(world.bodyIds()).toEqual([7, huge, -1, -2]);
  world.body(huge).teleport(position);
  world.body(-2).setUserData(2n ** 60n);
  expect([world.body(huge).position, world.body(-2).userData]).toEqual([position, 2n ** 60n]);
});

test("shapes have their volumes, and typed arrays make the same mesh as lists", () => {
  using world = new World();
  using hull = new Shape({ hull: [0, 1, 2, 4].map((bits) => [bits & 1, (bits >> 1) & 1, bits >> 2] as const) });
  const mass = (shape: Parameters<World["spawn"]>[0]["shape"]) => world.spawn({ shape }).mass / 1000;
  expect(mass(hull)).toBeCloseTo(1 / 6, 5);
  expect(mass({ like: hull, scale: [2, 3, 1] })).toBeCloseTo(1, 5);
  expect(mass({ cone: { radius: 1, height: 3 } })).toBeCloseTo(Math.PI, 4);
  using listed = new Shape({
    mesh: {
      vertices: [
        [0, 0, 0],
        [0, 0, 1],
        [1, 0, 0],
      ],
      triangles: [[0, 1, 2]],
    },
  });
  using flat = new Shape({ mesh: { vertices: listed.triangles(), triangles: new Uint16Array([0, 1, 2]) } });
  using copy = Shape.fromBytes(flat.toBytes());
  expect(copy.view).toEqual(listed.view);
});

test("queries find hits through their filters", () => {
  using world = withFloor();
  const box = crate(world, { filter: { layers: 2 } });
  const ray = { position: [0, 5, 0], direction: [0, -1, 0] } as const;
  expect(world.closestHit(ray)).toMatchObject({ collider: { body: box.id, index: 0 }, distance: 4, normal: { y: 1 } });
  expect(world.allHits(ray).map((hit) => hit.distance)).toEqual([4, 5]);
  for (const filter of [{ ignoring: box }, { layers: 1 }, { kinds: ["static"] as const }]) {
    expect(world.closestHit(ray, filter)?.distance).toBe(5);
  }
  expect(world.closestHit(ray, { matching: (id) => world.body(id.body).kind === "static" })?.distance).toBe(5);
  expect(world.closestHit({ ...ray, shape: { sphere: 1 } })?.distance).toBeCloseTo(3, 3);
  expect([world.anyHit({ ...ray, distance: 3 }), world.anyHit({ position: [0, 3, 0], distance: 2.1 })]).toEqual([
    false,
    true,
  ]);
});

test("a hook changes a contact's rules", () => {
  using world = withFloor();
  const ghost = world.spawn({ colliders: [{ shape: { sphere: 0.5 }, hooked: true }], position: [0, 0.5, 0] });
  for (let tick = 0; tick < 60; tick++) world.step((_, rules) => (rules.isSolid = false));
  expect(ghost.position.y).toBeLessThan(-4);
});

test("a motor turns a hinge to its limit", () => {
  using world = new World({ gravity: [0, 0, 0] });
  const angle = { motor: { speed: 2, maxForce: 500 }, limits: { max: 1 } };
  const hinge = world.addJoint({ kind: { type: "hinge", angle }, second: crate(world), axis: [0, 1, 0] });
  run(world, 15);
  expect(hinge.angle).toBeCloseTo(0.5, 1);
  run(world, 60);
  expect(hinge.angle).toBeCloseTo(1, 2);
});

test.each<JointKindDef>([
  ...(
    [
      "ball",
      "distance",
      "fixed",
      "gear",
      "hinge",
      "noCollision",
      "parallel",
      "poseMotor",
      "sixDof",
      "slider",
      "wheel",
    ] as const
  ).map((type) => ({ type })),
  { type: "grab", pull: { spring: { stiffness: 100, damping: 3 }, maxForce: 50 } },
  { type: "coneTwist", halfAngles: [0.5, 0.25] },
  { type: "rackAndPinion", radius: 0.5 },
  {
    type: "pulley",
    wheels: [
      [0, 4, 0],
      [3, 4, 0],
    ],
  },
])("a $type joint's kind reads back as one that changes nothing", (kind) => {
  using world = new World();
  const joint = world.addJoint({ kind, first: crate(world), second: crate(world, { position: [3, 0.5, 0] }) });
  const digest = joint.hash();
  joint.setJointKind(joint.kind);
  expect([joint.kind.type, joint.hash()]).toEqual([kind.type, digest]);
});

test("a character walks until a wall stops it", () => {
  using world = withFloor();
  const wall = crate(world, { kind: "static", shape: { box: [1, 9, 9] }, position: [3, 0, 0] });
  const hero = world.spawn({ kind: "character", radius: 0.5 });
  hero.walk([3, 0, 0]);
  run(world, 120);
  expect(hero.position.x).toBeCloseTo(2, 1);
  expect(hero.character).toMatchObject({ footing: "grounded", wall: { collider: { body: wall.id } } });
  expect(hero.moveCharacter([0, 0, 1]).displacement.z).toBeCloseTo(1, 4);
});

test("a car's wheels carry its weight, and it drives off", () => {
  using world = withFloor();
  const { chassis, vehicle } = presets.car([1.8, 0.8, 4.2], 1500);
  const car = world.spawn({ ...chassis, position: [0, 0.7, 0], canSleep: false });
  car.setVehicle({ ...vehicle, drive: "rear" });
  run(world, 180);
  expect(car.vehicle!.wheels.reduce((sum, wheel) => sum + wheel.load, 0) / 9.81).toBeCloseTo(1500, -1);
  car.drive({ throttle: 1 });
  run(world, 180);
  expect([car.vehicle!.speed > 5, car.position.z < -5]).toEqual([true, true]);
});

test("a slab floats as deep as its density says", () => {
  using world = new World();
  world
    .spawn({ kind: "static", colliders: [{ shape: { box: [20, 10, 20] }, sensor: true }], position: [0, -5, 0] })
    .setWater({});
  const slab = world.spawn({ colliders: [{ shape: { box: [2, 0.5, 2] }, density: 250 }] });
  run(world, 900);
  expect(slab.position.y).toBeCloseTo(0.125, 2);
});

test("a pinned cloth hangs, and its vertices come out", () => {
  using world = new World();
  const cloth = world.spawn({ kind: "soft", mass: 1, damping: [2, 0] });
  cloth.setSoftBody(presets.cloth([1, 1], [5, 5]));
  cloth.pin([0, 1, 2, 3, 4], "world");
  run(world, 400);
  const [vertices, normals] = [new Float32Array(75), new Float32Array(75)];
  cloth.readVertices(vertices, normals);
  expect(cloth.position.y + vertices[73]).toBeCloseTo(-1, 1);
  expect(Math.abs(normals[74])).toBeCloseTo(1, 1);
  expect(cloth.softBody?.pins[4]).toEqual([4, "world"]);
});

test("a ragdoll has its mass, and falls when limp", () => {
  using world = withFloor();
  using doll = new Ragdoll({ firstKey: 10, mass: 80 });
  doll.spawn(world, doll.restPose([0, 0.1, 0], quat.fromAxisAngle([1, 0, 0], 0.3)));
  expect(doll.bodyIds.reduce((sum: number, id) => sum + world.body(id).mass, 0)).toBeCloseTo(80, 2);
  run(world, 240);
  expect(doll.pose(world).position.y).toBeLessThan(0.4);
});

test("a recorder keeps the latest seconds, with markers", () => {
  using world = withFloor();
  crate(world, { canSleep: false });
  using recorder = new Recorder(world, { keyframeInterval: 30 }, 1);
  run(world, 300);
  recorder.mark("goal");
  using playback = new Playback(recorder.finish());
  expect([playback.firstTick > 150, playback.markers()]).toEqual([true, [[300, "goal"]]]);
  playback.seek(300);
  expect(playback.hash()).toBe(world.hash());
});

test("a scene is read as people save it", () => {
  const text = "[[body]]\nname = 'größe'\nshape = { sphere = 1 }\n";
  const forms = [text, `\ufeff${text.replaceAll("\n", "\r\n")}`, Buffer.from(`\ufeff${text}`, "utf16le")];
  const hashes = forms.map((form) => {
    using scene = new Scene("A.TOML", form);
    using world = scene.start();
    return `${scene.find("größe")} ${world.hash()}`;
  });
  expect([new Set(hashes).size, hashes[0][0]]).toEqual([1, "0"]);
});

test("the strict maths is near the true values, and a generator repeats", () => {
  expect(math.sin(1)).toBeCloseTo(Math.sin(1), 6);
  expect(
    vec3.length(vec3.subtract(quat.rotate(quat.fromAxisAngle([0, 1, 0], Math.PI / 2), [1, 0, 0]), [0, 0, -1])),
  ).toBeLessThan(1e-6);
  expect(math.unpackStick(math.packStick(1, 0))).toEqual([1, 0]);
  const [first, second] = [random.seed(3), random.seed(3)];
  const draws = Array.from({ length: 100 }, () => random.integer(first, 0, 6));
  expect(draws).toEqual(draws.map(() => random.integer(second, 0, 6)));
  expect(new Set(draws).size).toBe(6);
});
