import { useRef } from "react";
import { type BodyHandle, Collider, Physics, RigidBody } from "samestep/react";

export function Level() {
  const crate = useRef<BodyHandle>(null);
  return (
    <Physics>
      <RigidBody id="floor" kind="static">
        <Collider shape={{ plane: true }} />
      </RigidBody>
      <RigidBody id="crate" ref={crate} position={[0, 3, 0]} mass={10} onHit={({ touch }) => console.log(touch.speed)}>
        <mesh onClick={() => crate.current?.body.applyImpulse([0, 50, 0])}>
          <boxGeometry />
        </mesh>
      </RigidBody>
    </Physics>
  );
}
