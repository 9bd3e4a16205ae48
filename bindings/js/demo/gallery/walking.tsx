import { type ReactNode, useRef, useState } from "react";
import { type BodyHandle, Character, Collider, RigidBody, useBeforeStep } from "samestep/react";

import { isHeld, stick, WASD } from "../keyboard.js";
import { COLOURS } from "../studio.js";
import { Box, Floor, range, type SceneProps } from "./props.js";

export function Walking({ say }: SceneProps): ReactNode {
  const hero = useRef<BodyHandle>(null);
  const [isInside, setInside] = useState(false);
  useBeforeStep(() => {
    const [x, z] = stick(WASD);
    hero.current?.body.walk([5 * x, 0, 5 * z]);
    if (isHeld("Space")) hero.current?.body.jump(6);
  });
  const enter = (): void => {
    setInside(true);
    say("in the gate");
  };
  return (
    <>
      <Floor />
      <Character ref={hero} id="hero" position={[0, 0, 5]} radius={0.4} height={1.8}>
        <mesh position-y={0.9} castShadow>
          <capsuleGeometry args={[0.4, 1]} />
          <meshLambertMaterial color={COLOURS[0]} />
        </mesh>
      </Character>
      {range(8).map((step) => (
        <Box
          key={step}
          id={`step ${step}`}
          kind="static"
          size={[0.6, 0.25 * (step + 1), 3]}
          position={[3 + 0.6 * step, 0.125 * (step + 1), -2]}
          colour="#aab3c2"
        />
      ))}
      {range(6).map((index) => (
        <Box
          key={index}
          id={`crate ${index}`}
          size={[0.9, 0.9, 0.9]}
          mass={8}
          position={[(index % 3) - 6, 0.45 + 0.9 * Math.floor(index / 3), 2]}
          colour={COLOURS[1]}
        />
      ))}
      <Box
        id="turntable"
        kind="kinematic"
        size={[4, 0.2, 4]}
        position={[-4, 0.1, -4]}
        angularVelocity={[0, 0.6, 0]}
        colour={COLOURS[4]}
      />
      <RigidBody id="gate" kind="static" position={[0, 1.5, 1]}>
        <Collider shape={{ box: [3, 3, 1] }} sensor onSensorEnter={enter} onSensorExit={() => setInside(false)} />
        <mesh>
          <boxGeometry args={[3, 3, 1]} />
          <meshBasicMaterial color={COLOURS[2]} transparent opacity={isInside ? 0.6 : 0.2} />
        </mesh>
      </RigidBody>
    </>
  );
}
