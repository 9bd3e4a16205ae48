import { Fragment, type ReactNode, useState } from "react";
import { Joint } from "samestep/react";

import { COLOURS } from "../studio.js";
import { Ball, Box, Floor, range, type SceneProps } from "./props.js";

const [PLANKS, LINKS] = [10, 8];
const ALONG_Z = [0, 0, 1] as const;

export function Joints({ say }: SceneProps): ReactNode {
  const [isTied, setTied] = useState(true);
  const cut = (): void => {
    setTied(false);
    say("cut loose");
  };
  return (
    <>
      <Floor />
      {[-1, 1].map((side) => (
        <Box
          key={side}
          id={`pier ${side}`}
          kind="static"
          size={[1, 2, 3]}
          position={[5.6 * side, 1, -3]}
          colour="#aab3c2"
        />
      ))}
      {range(PLANKS).map((index) => (
        <Box
          key={index}
          id={`plank ${index}`}
          size={[0.9, 0.15, 2.6]}
          mass={30}
          position={[index - 4.5, 2, -3]}
          colour={COLOURS[0]}
        />
      ))}
      {range(PLANKS + 1).map((index) => (
        <Joint
          key={index}
          id={`hinge ${index}`}
          kind={{ type: "hinge" }}
          anchor={[index - 5, 2, -3]}
          axis={ALONG_Z}
          first={index === 0 ? "pier -1" : `plank ${index - 1}`}
          second={index === PLANKS ? "pier 1" : `plank ${index}`}
        />
      ))}
      {range(3).map((index) => (
        <Box
          key={index}
          id={`load ${index}`}
          size={[0.8, 0.8, 0.8]}
          mass={40}
          position={[2 * index - 2, 4, -3]}
          colour={COLOURS[2]}
        />
      ))}

      {range(LINKS).map((index) => (
        <Fragment key={index}>
          <Box
            id={`link ${index}`}
            size={[0.5, 0.12, 0.12]}
            mass={3}
            position={[0.55 * index + 0.275, 8, 2]}
            colour="#dfe4ec"
          />
          <Joint
            id={`eye ${index}`}
            kind={{ type: "ball" }}
            anchor={[0.55 * index, 8, 2]}
            first={index === 0 ? undefined : `link ${index - 1}`}
            second={`link ${index}`}
          />
        </Fragment>
      ))}
      <Ball
        id="wrecker"
        radius={0.9}
        mass={60}
        damping={[0.5, 0]}
        position={[0.55 * LINKS + 0.9, 8, 2]}
        colour={COLOURS[3]}
        onClick={cut}
      />
      {isTied && (
        <Joint
          id="hook"
          kind={{ type: "ball" }}
          anchor={[0.55 * LINKS, 8, 2]}
          first={`link ${LINKS - 1}`}
          second="wrecker"
        />
      )}

      <Box id="paddle" size={[5, 0.6, 0.3]} mass={50} position={[0, 0.4, 5]} colour={COLOURS[1]} />
      <Joint
        id="motor"
        kind={{ type: "hinge", angle: { motor: { speed: 1.5, maxForce: 2000 } } }}
        axis={[0, 1, 0]}
        second="paddle"
      />
    </>
  );
}
