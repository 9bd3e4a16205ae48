import { type ReactNode, useState } from "react";
import type { Vector3 } from "three";

import { COLOURS } from "../studio.js";
import { Ball, Box, type Click, Floor, range, type SceneProps } from "./props.js";

const ROWS = 7;
const MOST_BALLS = 12;

function Crate({ row, column }: { row: number; column: number }): ReactNode {
  const [isAsleep, setAsleep] = useState(false);
  return (
    <Box
      id={`crate ${row} ${column}`}
      size={[1, 1, 1]}
      mass={20}
      position={[1.1 * (column + (row - ROWS + 1) / 2), row + 0.5, 0]}
      colour={isAsleep ? "#aab3c2" : COLOURS[row % COLOURS.length]}
      onSleep={() => setAsleep(true)}
      onWake={() => setAsleep(false)}
    />
  );
}

export function Stack({ say }: SceneProps): ReactNode {
  const [balls, setBalls] = useState<{ id: number; position: Vector3; velocity: Vector3 }[]>([]);
  const launch: Click = ({ ray }) => {
    const ball = {
      id: (balls.at(-1)?.id ?? 0) + 1,
      position: ray.origin.clone(),
      velocity: ray.direction.clone().multiplyScalar(45),
    };
    setBalls([...balls.slice(1 - MOST_BALLS), ball]);
  };
  return (
    <>
      <Floor onClick={launch} />
      {range(ROWS).flatMap((row) =>
        range(ROWS - row).map((column) => <Crate key={`${row} ${column}`} row={row} column={column} />),
      )}
      {balls.map((ball) => (
        <Ball
          key={ball.id}
          {...ball}
          radius={0.5}
          mass={60}
          colour="#ffffff"
          onHit={({ touch }) => say(`hit at ${touch.speed.toFixed(0)} m/s`)}
        />
      ))}
    </>
  );
}
