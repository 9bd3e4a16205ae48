import { type ReactNode, useMemo, useState } from "react";
import { presets } from "samestep";
import { RigidBody, SoftBody } from "samestep/react";
import { DoubleSide } from "three";

import { COLOURS } from "../studio.js";
import { Ball, Box, Floor, range, type SceneProps } from "./props.js";

export function Cloth({ say }: SceneProps): ReactNode {
  const [wind, setWind] = useState(3);
  const [sheet, ball] = useMemo(() => [presets.cloth([4, 4], [16, 16]), presets.ball(1, 2)], []);
  const turn = (): void => {
    setWind(-wind);
    say(`wind of ${-wind} m/s`);
  };
  return (
    <>
      <Floor onClick={turn} />
      <SoftBody id="banner" soft={sheet} mass={3} position={[-5, 6, 0]} pins={range(16)} wind={[0, 0, wind]}>
        <meshLambertMaterial color={COLOURS[3]} side={DoubleSide} />
      </SoftBody>
      <SoftBody id="sheet" soft={sheet} mass={3} position={[-1, 3.5, 4]}>
        <meshLambertMaterial color={COLOURS[0]} side={DoubleSide} />
      </SoftBody>
      <Ball id="boulder" kind="static" radius={1.15} position={[-1, 1.15, 4]} colour="#aab3c2" />
      <SoftBody id="ball" soft={ball} mass={4} position={[4, 5, 6]}>
        <meshLambertMaterial color={COLOURS[2]} />
      </SoftBody>
      <RigidBody id="pool" kind="static" position={[4.5, 1, -2]} sensor water={{}}>
        <mesh>
          <boxGeometry args={[6, 2, 6]} />
          <meshLambertMaterial color={COLOURS[1]} transparent opacity={0.5} />
        </mesh>
      </RigidBody>
      {range(3).map((index) => (
        <Box
          key={index}
          id={index}
          size={[1.2, 0.8, 1.2]}
          density={200 + 250 * index}
          position={[2.8 + 1.7 * index, 4, -2]}
          rotation={[0.3, index, 0]}
          colour={COLOURS[4]}
        />
      ))}
    </>
  );
}
