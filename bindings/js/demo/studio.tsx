import { Canvas } from "@react-three/fiber";
import type { ReactNode } from "react";

export const COLOURS = ["#ffb454", "#5ab0ff", "#5fd38d", "#ff6b61", "#c792ea"];
export const GROUND = "#6b7688";

/** A lit canvas whose camera looks at a point just above the origin. */
export function Studio({ eye, children }: { eye: [number, number, number]; children: ReactNode }): ReactNode {
  return (
    <Canvas
      shadows="percentage"
      dpr={Math.min(devicePixelRatio, 2)}
      camera={{ position: eye, fov: 40 }}
      onCreated={({ camera }) => camera.lookAt(0, 1.5, 0)}
    >
      <color attach="background" args={["#232934"]} />
      <fog attach="fog" args={["#232934", 35, 90]} />
      <hemisphereLight args={["#ffffff", "#39404d", 1.3]} />
      <directionalLight position={[-14, 20, 6]} intensity={2} castShadow shadow-mapSize={1024} shadow-normalBias={0.05}>
        <orthographicCamera attach="shadow-camera" args={[-18, 18, 18, -18, 1, 60]} />
      </directionalLight>
      {children}
    </Canvas>
  );
}
