import { type ReactNode, useMemo, useRef } from "react";
import { math } from "samestep";
import { Heightfield, InstancedBodies, RigidBody, useAfterStep, usePhysics } from "samestep/react";
import { type Mesh, PlaneGeometry } from "three";

import { COLOURS, GROUND } from "../studio.js";
import { type Click, range, type SceneProps } from "./props.js";

const [COLUMNS, CELL, LAMP] = [41, 0.6, 12];

function shower(first: number): { id: number; position: [number, number, number] }[] {
  return range(200).map((index) => ({
    id: first + index,
    position: [
      1.3 * (index % 10) - 6 + first / 350,
      4 + Math.floor(index / 100) * 2 + first / 200,
      1.3 * (Math.floor(index / 10) % 10) - 6,
    ],
  }));
}

const [cubes, balls] = [shower(0), shower(200)];

function Beam(): ReactNode {
  const beam = useRef<Mesh>(null);
  useAfterStep((world) => {
    const [x, z] = [4 * math.cos(world.tick / 60), 4 * math.sin(world.tick / 60)];
    const length = world.closestHit({ position: [x, LAMP, z], direction: [0, -1, 0] })?.distance ?? LAMP;
    beam.current?.position.set(x, LAMP - length / 2, z);
    beam.current?.scale.setY(length);
  });
  return (
    <mesh ref={beam}>
      <cylinderGeometry args={[0.04, 0.04, 1, 6]} />
      <meshBasicMaterial color={COLOURS[3]} />
    </mesh>
  );
}

export function Terrain({ say }: SceneProps): ReactNode {
  const physics = usePhysics();
  const { heights, geometry } = useMemo(() => {
    const geometry = new PlaneGeometry(CELL * (COLUMNS - 1), CELL * (COLUMNS - 1), COLUMNS - 1, COLUMNS - 1).rotateX(
      -Math.PI / 2,
    );
    const heights = Float32Array.from(range(COLUMNS * COLUMNS), (index) => {
      const [x, z] = [CELL * ((index % COLUMNS) - 20), CELL * (Math.floor(index / COLUMNS) - 20)];
      return (x * x + z * z) / 70 + 0.4 * math.sin(x) * math.cos(z) - 1;
    });
    heights.forEach((height, index) => geometry.attributes.position.setY(index, height));
    geometry.computeVertexNormals();
    return { heights, geometry };
  }, []);
  const blast: Click = ({ point }) => {
    physics.world.explode(point.clone().setY(point.y - 1), 6, 60, Infinity);
    say("blast");
  };
  return (
    <>
      <RigidBody id="terrain" kind="static">
        <Heightfield cell={CELL} columns={COLUMNS} heights={heights} />
        <mesh geometry={geometry} receiveShadow onPointerDown={blast}>
          <meshLambertMaterial color={GROUND} />
        </mesh>
      </RigidBody>
      <InstancedBodies instances={cubes} mass={5} castShadow>
        <boxGeometry args={[0.5, 0.5, 0.5]} />
        <meshLambertMaterial color={COLOURS[0]} />
      </InstancedBodies>
      <InstancedBodies instances={balls} mass={5} restitution={0.4} castShadow>
        <sphereGeometry args={[0.3, 12, 8]} />
        <meshLambertMaterial color={COLOURS[1]} />
      </InstancedBodies>
      <Beam />
    </>
  );
}
