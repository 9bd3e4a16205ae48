import { useFrame } from "@react-three/fiber";
import { type ReactNode, useRef, useState } from "react";
import { Poses, type Smoother } from "samestep";
import type { Group } from "three";

import { COLOURS, GROUND } from "../studio.js";
import { CRATES, PEN, PLAYERS } from "./rules.js";

/** Draws what one peer believes. A body's key is the place of its mesh. */
export function View({ smoother }: { smoother: Smoother }): ReactNode {
  const group = useRef<Group>(null);
  const [poses] = useState(() => new Poses());
  useFrame(() => {
    smoother.readPoses(poses);
    for (let at = 0; at < poses.count * Poses.STRIDE; at += Poses.STRIDE) {
      const mesh = group.current?.children[poses.data[at]];
      mesh?.position.fromArray(poses.data, at + 1);
      mesh?.quaternion.fromArray(poses.data, at + 4);
    }
  });
  return (
    <>
      <mesh position-y={-0.25} receiveShadow>
        <boxGeometry args={[2 * PEN, 0.5, 2 * PEN]} />
        <meshLambertMaterial color={GROUND} />
      </mesh>
      <group ref={group}>
        {Array.from({ length: PLAYERS + CRATES }, (_, key) => (
          <mesh key={key} castShadow receiveShadow>
            {key < PLAYERS ? <icosahedronGeometry args={[0.7, 2]} /> : <boxGeometry args={[0.8, 0.8, 0.8]} />}
            <meshLambertMaterial color={key < PLAYERS ? COLOURS[key] : "#dfe4ec"} flatShading />
          </mesh>
        ))}
      </group>
    </>
  );
}
