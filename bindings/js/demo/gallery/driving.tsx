import { useFrame } from "@react-three/fiber";
import { type ReactNode, useMemo, useRef } from "react";
import { presets } from "samestep";
import { type BodyHandle, useBeforeStep, Vehicle } from "samestep/react";

import { isHeld, stick, WASD } from "../keyboard.js";
import { COLOURS } from "../studio.js";
import { Box, Floor, range, type SceneProps } from "./props.js";

export function Driving({ say }: SceneProps): ReactNode {
  const car = useRef<BodyHandle>(null);
  const preset = useMemo(() => presets.car([1.8, 0.7, 4.2], 1400), []);
  useBeforeStep(() => {
    const [x, z] = stick(WASD);
    const body = car.current?.body;
    body?.drive({ throttle: -z, steering: x, handbrake: Number(isHeld("Space")) });
    const { speed = 0, gear = 0 } = body?.vehicle ?? {};
    say(`${Math.abs(3.6 * speed).toFixed(0)} km/h in gear ${gear}`);
  });
  useFrame(({ camera }) => {
    const place = car.current?.object?.position;
    if (!place) return;
    camera.position.set(place.x + 8, 7, place.z + 13);
    camera.lookAt(place.x, 1, place.z - 3);
  });
  return (
    <>
      <Floor />
      <Vehicle
        ref={car}
        id="car"
        preset={preset}
        position={[0, 0.7, 8]}
        wheel={({ radius, width }) => (
          <mesh rotation-z={Math.PI / 2} castShadow>
            <cylinderGeometry args={[radius, radius, width, 10]} />
            <meshLambertMaterial color="#1b1e24" flatShading />
          </mesh>
        )}
      >
        <mesh castShadow>
          <boxGeometry args={[1.6, 0.7, 4.2]} />
          <meshLambertMaterial color={COLOURS[3]} />
        </mesh>
        <mesh position={[0, 0.6, 0.4]} castShadow>
          <boxGeometry args={[1.4, 0.5, 2]} />
          <meshLambertMaterial color="#dfe4ec" />
        </mesh>
      </Vehicle>
      <Box
        id="ramp"
        kind="static"
        size={[5, 0.4, 7]}
        position={[0, 0.4, -3]}
        rotation={[0.18, 0, 0]}
        colour="#aab3c2"
      />
      {range(18).map((index) => (
        <Box
          key={index}
          id={index}
          size={[1, 1, 1]}
          mass={10}
          position={[1.05 * (index % 6) - 2.6, 0.5 + Math.floor(index / 6), -14]}
          colour={COLOURS[index % 2]}
        />
      ))}
    </>
  );
}
