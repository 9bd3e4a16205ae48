// The components, in a renderer that draws nothing.

import Renderer from "@react-three/test-renderer";
import { Component, createRef, Fragment, type ReactNode, StrictMode, useEffect, useRef } from "react";
import { init, memoryUse, presets } from "samestep";
import * as P from "samestep/react";
import { type InstancedMesh, Matrix4, type Mesh, Vector3 } from "three";
import { expect, test, vi } from "vitest";

Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true });
await init();

const floor = (
  <P.RigidBody id="floor" kind="static">
    <P.Collider shape={{ plane: true }} />
  </P.RigidBody>
);

function Crate(props: P.RigidBodyProps) {
  return (
    <P.RigidBody {...props}>
      <mesh>
        <boxGeometry />
      </mesh>
      {props.children}
    </P.RigidBody>
  );
}

async function mount(children: ReactNode, props: P.PhysicsProps = {}, Mode = Fragment) {
  const ref = createRef<P.PhysicsHandle>();
  const tree = (children: ReactNode, props: P.PhysicsProps) => (
    <Mode>
      <P.Physics ref={ref} {...props}>
        {children}
      </P.Physics>
    </Mode>
  );
  const renderer = await Renderer.create(tree(children, props));
  return {
    renderer,
    get world() {
      return ref.current!.world;
    },
    run: (ticks: number) => Array.from({ length: ticks }, () => ref.current!.step()),
    update: (children: ReactNode, next = props) => renderer.update(tree(children, next)),
    [Symbol.asyncDispose]: () => renderer.unmount(),
  };
}

function Thrown() {
  const ref = useRef<P.BodyHandle>(null);
  useEffect(() => ref.current?.body.applyImpulse([900, 0, 0]), []);
  return <Crate ref={ref} position={[-2, 3, 0]} />;
}

const pile = [
  <Fragment key="floor">{floor}</Fragment>,
  ...[0, 1, 2, 3].map((id) => (
    <Crate key={id} id={id} position={[0.3 * id, 0.6 + 1.2 * id, 0]} rotation={[0, id, 0]} />
  )),
  <P.Joint key="joint" id="tie" kind={{ type: "distance" }} first={2} second={3} />,
  <P.Character key="hero" id="hero" position={[-3, 0, 0]} walk={[2, 0, 0]} />,
];

test("the order of mounting changes no bit", async () => {
  const hashes = [];
  for (const children of [pile, pile.toReversed()]) {
    await using scene = await mount(children);
    scene.run(120);
    expect([scene.world.bodyIds().length, scene.world.jointIds().length]).toEqual([6, 1]);
    hashes.push(scene.world.hash());
  }
  expect(hashes[1]).toBe(hashes[0]);
});

test("under StrictMode there is one world with the same hashes, even for late bodies without keys", async () => {
  const results = [];
  for (const Mode of [Fragment, StrictMode]) {
    const { objects } = memoryUse();
    const children = [...pile, <Thrown key="thrown" />];
    await using scene = await mount(children, {}, Mode);
    scene.run(30);
    await scene.update([...children, <Crate key="late" position={[0, 9, 0]} />]);
    scene.run(90);
    results.push([scene.world.hash(), scene.world.bodyIds().length, memoryUse().objects - objects]);
  }
  // A world and its clock.
  expect(results[0].slice(1)).toEqual([8, 2]);
  expect(results[1]).toEqual(results[0]);
});

test("100 remounts leave nothing alive", async () => {
  let before = memoryUse();
  for (let count = 0; count < 105; count++) {
    if (count === 5) before = { ...memoryUse(), objects: before.objects };
    await using scene = await mount(pile, { debug: true }, StrictMode);
    await scene.renderer.advanceFrames(3, 1 / 60);
  }
  expect(memoryUse()).toEqual(before);
});

test("frames step at a fixed rate, draw between ticks, and stop when paused", async () => {
  const ref = createRef<P.BodyHandle>();
  const body = (
    <group position={[10, 0, 0]} scale={2}>
      <Crate ref={ref} velocity={[60, 0, 0]} />
    </group>
  );
  await using scene = await mount(body, { gravity: [0, 0, 0] });
  await scene.renderer.advanceFrames(21, 1 / 120);
  const drawn = () => ref.current!.object!.getWorldPosition(new Vector3()).x;
  expect([scene.world.tick, ref.current!.body.mass]).toEqual([10, 8000]);
  expect(drawn()).toBeCloseTo(19.5, 3);
  await scene.update(body, { gravity: [0, -1, 0], paused: true });
  await scene.renderer.advanceFrames(5, 1 / 60);
  expect([scene.world.tick, scene.world.settings.gravity.y]).toEqual([10, -1]);
  expect(drawn()).toBeCloseTo(20, 3);
});

test("meshes give exact shapes where they can", async () => {
  const ref = createRef<P.BodyHandle>();
  await using scene = await mount(
    <P.RigidBody ref={ref} scale={2}>
      {/* prettier-ignore */}
      <>
        <mesh position={[1, 0, 0]} scale={[1, 2, 3]}><boxGeometry /></mesh>
        <mesh><sphereGeometry args={[0.5]} /></mesh>
        <mesh><capsuleGeometry args={[0.5, 1]} /></mesh>
        <mesh><coneGeometry args={[1, 2]} /></mesh>
        <mesh scale={[1, 2, 1]}><sphereGeometry args={[1, 8, 6]} /></mesh>
        <mesh><cylinderGeometry args={[1, 1, 1, 3]} /></mesh>
      </>
      <Crate position={[9, 0, 0]} />
    </P.RigidBody>,
  );
  const colliders = ref.current!.body.colliderIds.map((id) => scene.world.collider(id));
  expect(colliders[0].localPosition.x).toBe(2);
  expect(colliders.map((it) => it.shape)).toMatchObject([
    { type: "box", size: { x: 2, y: 4, z: 6 } },
    { type: "sphere", radius: 1 },
    { type: "capsule", height: 4 },
    { type: "cylinder", radii: [2, 0], height: 4 },
    { type: "triangles" },
    { type: "triangles" },
  ]);
});

test("equal props leave a body alone, and changed ones edit it", async () => {
  const ref = createRef<P.BodyHandle>();
  const ball = (radius: number, x: number, extra: boolean) => (
    <P.RigidBody ref={ref} position={[x, 5, 0]} friction={radius}>
      <P.Collider shape={{ sphere: radius }} />
      {extra && <P.Collider shape={{ box: [1, 1, 1] }} friction={0} />}
    </P.RigidBody>
  );
  await using scene = await mount(ball(1, 0, false));
  scene.run(10);
  const hash = scene.world.hash();
  await scene.update(ball(1, 0, false));
  expect(scene.world.hash()).toBe(hash);

  const frictions = () => ref.current!.body.colliderIds.map((id) => scene.world.collider(id).material.friction);
  await scene.update(ball(2, 7, true));
  expect([ref.current!.body.position.x, ref.current!.object!.position.x, frictions()]).toEqual([7, 7, [2, 0]]);
  await scene.update(ball(2, 7, false));
  expect(frictions()).toEqual([2]);
  await scene.update(null);
  expect(scene.world.bodyIds()).toEqual([]);
});

test("callbacks and hooks come in order", async () => {
  const log: string[] = [];
  const note = (text: string) => () => void log.push(text);
  function Watcher() {
    const height = P.useQuery((world) => world.closestHit({ position: [0, 9, 0], direction: [0, -1, 0] })?.distance);
    P.useBeforeStep((world) => world.tick === 0 && note("second")(), 1);
    P.useBeforeStep((world) => world.tick === 0 && note("first")());
    P.useAfterStep((world) => world.tick === 200 && note(`ray ${height.current?.toFixed(1)}`)());
    return null;
  }
  await using scene = await mount(
    <>
      {floor}
      <Watcher />
      <P.RigidBody kind="static" position={[0, 3, 0]}>
        <P.Collider
          shape={{ box: [2, 0.2, 2] }}
          sensor
          onSensorExit={note("exit")}
          onSensorEnter={(it) => note(`enter ${it.otherObject?.name}`)()}
        />
      </P.RigidBody>
      <Crate
        name="crate"
        position={[0, 5, 0]}
        onSleep={note("sleep")}
        onCollisionBegin={(it) => note(`land ${Math.round(it.touch.normal.y)}`)()}
      />
      <Crate id={5} position={[9, 5, 0]} />
      <P.Joint kind={{ type: "fixed" }} second={5} breakForce={1} onBreak={note("break")} />
    </>,
  );
  scene.run(200);
  expect(log).toEqual(["first", "second", "break", "enter crate", "exit", "land 1", "sleep", "ray 8.0"]);
});

test("instances rest on a heightfield, and keep their bodies when the list changes", async () => {
  const ref = createRef<readonly P.BodyHandle[]>();
  const crowd = (ids: number[]) => (
    <>
      <P.RigidBody kind="static">
        <P.Heightfield cell={10} columns={3} heights={new Float32Array(9).fill(2)} />
      </P.RigidBody>
      <P.InstancedBodies ref={ref} instances={ids.map((id) => ({ id, position: [id * 3 - 6, 3, 0] }))}>
        <boxGeometry />
      </P.InstancedBodies>
    </>
  );
  await using scene = await mount(crowd([0, 1, 2]));
  await scene.renderer.advanceFrames(120, 1 / 60);
  await scene.update(crowd([2, 0]));
  const mesh = ref.current![0].object as InstancedMesh;
  const drawn = [0, 1].map((index) => {
    const matrix = new Matrix4();
    mesh.getMatrixAt(index, matrix);
    return matrix.elements.slice(12, 14).map((it) => Math.round(10 * it) / 10 + 0);
  });
  expect([mesh.count, scene.world.hasBody(1), drawn]).toEqual([
    2,
    false,
    [
      [0, 2.5],
      [-6, 2.5],
    ],
  ]);
});

test("a vehicle's wheels and a soft body's skin are drawn", async () => {
  const car = createRef<P.BodyHandle>();
  await using scene = await mount(
    <>
      {floor}
      <P.Vehicle
        ref={car}
        preset={presets.car([1.8, 0.8, 4.2], 1500)}
        position={[9, 0.7, 0]}
        controls={{ throttle: 1 }}
        wheel={() => <mesh name="wheel" />}
      />
      <P.SoftBody soft={presets.cloth([1, 1], [4, 4])} position={[0, 3, 0]} pins={[0, 3]} mass={1} />
    </>,
  );
  await scene.renderer.advanceFrames(120, 1 / 60);
  expect(car.current!.body.position.z).toBeLessThan(-3);
  const wheel = car.current!.object!.getObjectByName("wheel")!;
  expect(wheel.getWorldPosition(new Vector3()).y).toBeCloseTo(0.08 * 4.2, 1);
  const skin = scene.renderer.scene.findAllByType("Mesh").at(-1)!.instance as Mesh;
  const pinned = skin.localToWorld(new Vector3().fromBufferAttribute(skin.geometry.attributes.position, 0));
  expect(pinned.distanceTo(new Vector3(-0.5, 3, -0.5))).toBeLessThan(0.03);
});

test("a body that is refused reaches an error boundary, and the rest goes on", async () => {
  const caught: string[] = [];
  class Boundary extends Component<{ children: ReactNode }, { failed: boolean }> {
    override state = { failed: false };
    static getDerivedStateFromError = (error: Error) => ({ failed: caught.push(error.name) > 0 });
    override render = () => (this.state.failed ? null : this.props.children);
  }
  using silence = vi.spyOn(console, "error").mockImplementation(() => {});
  await using scene = await mount(
    <>
      {floor}
      <Boundary>
        <Crate mass={-1} />
      </Boundary>
    </>,
  );
  scene.run(1);
  expect([caught[0], scene.world.bodyIds().length, silence.mock.calls.length > 0]).toEqual(["EngineError", 1, true]);
});
