import { useFrame } from "@react-three/fiber";
import { type ReactNode, useRef } from "react";
import { BufferAttribute, type BufferGeometry } from "three";

import type { DebugLayer } from "../index.js";
import { useStage } from "./hooks.js";

const COLOURS: Partial<Record<DebugLayer, string>> = { shapes: "#3fd07a", contacts: "#ff5a4f", joints: "#ffc53d" };

export function DebugLines({ layer }: { layer: DebugLayer }): ReactNode {
  const stage = useStage();
  const geometry = useRef<BufferGeometry>(null);

  useFrame(() => {
    if (!geometry.current) return;
    const ends = stage.world.debugLines(layer);
    let positions = geometry.current.attributes.position as BufferAttribute | undefined;
    if (!positions || positions.array.length < ends.length) {
      // A buffer on the graphics card cannot grow.
      geometry.current.dispose();
      positions = new BufferAttribute(new Float32Array(2 * ends.length), 3);
      geometry.current.setAttribute("position", positions);
    }
    positions.set(ends).needsUpdate = true;
    geometry.current.setDrawRange(0, ends.length / 3);
  });

  return (
    <lineSegments frustumCulled={false} renderOrder={1} raycast={() => {}}>
      <bufferGeometry ref={geometry} />
      <lineBasicMaterial color={COLOURS[layer] ?? "#5ab0ff"} depthTest={false} />
    </lineSegments>
  );
}
