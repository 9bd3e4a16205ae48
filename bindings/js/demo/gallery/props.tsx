// What the scenes share.

import type { ThreeEvent } from "@react-three/fiber";
import type { ReactNode } from "react";
import { Collider, RigidBody, type RigidBodyProps } from "samestep/react";

import { GROUND } from "../studio.js";

export interface SceneProps {
  /** Shows a line of news. */
  say: (text: string) => void;
}

export type Click = (event: ThreeEvent<PointerEvent>) => void;

export function Floor({ onClick = () => {} }: { onClick?: Click }): ReactNode {
  return (
    <RigidBody id="floor" kind="static" friction={1}>
      <Collider shape={{ plane: true }} />
      <mesh rotation-x={-Math.PI / 2} receiveShadow onPointerDown={onClick}>
        <planeGeometry args={[300, 300]} />
        <meshLambertMaterial color={GROUND} />
      </mesh>
    </RigidBody>
  );
}

export function Box({
  size,
  colour,
  ...props
}: RigidBodyProps & { size: [number, number, number]; colour: string }): ReactNode {
  return (
    <RigidBody {...props}>
      <mesh castShadow receiveShadow>
        <boxGeometry args={size} />
        <meshLambertMaterial color={colour} />
      </mesh>
    </RigidBody>
  );
}

export function Ball({
  radius,
  colour,
  onClick = () => {},
  ...props
}: RigidBodyProps & { radius: number; colour: string; onClick?: Click }): ReactNode {
  return (
    <RigidBody {...props}>
      <mesh castShadow receiveShadow onPointerDown={onClick}>
        <sphereGeometry args={[radius, 24, 16]} />
        <meshLambertMaterial color={colour} />
      </mesh>
    </RigidBody>
  );
}

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}
