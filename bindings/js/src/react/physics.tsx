import { useFrame, useThree } from "@react-three/fiber";
import { type ReactNode, type Ref, use, useEffect, useImperativeHandle, useLayoutEffect, useState } from "react";

import { type DebugLayer, init, type SettingsDef } from "../index.js";
import { DebugLines } from "./debug-lines.js";
import { StageContext } from "./hooks.js";
import { type PhysicsHandle, Stage } from "./stage.js";
import { vectorOf } from "./transform.js";

/** Of the settings, only `gravity` can change while it is mounted. */
export interface PhysicsProps extends SettingsDef {
  paused?: boolean;
  /** Draws bodies between their last two ticks, which is smooth but up to a tick late. It is on by default. */
  interpolate?: boolean;
  /** Draws lines for these layers, or with `true` for shapes, joints, wheels and soft bodies. */
  debug?: boolean | readonly DebugLayer[];
  ref?: Ref<PhysicsHandle>;
  children?: ReactNode;
}

const USUAL_LAYERS: DebugLayer[] = ["shapes", "joints", "wheels", "softBodies"];
/** Before the scene's own callbacks, so that a camera sees this frame's poses. */
const PRIORITY = -1;

/** A world that steps at a fixed rate. It suspends until the engine has loaded. */
export function Physics({ paused, interpolate = true, debug, ref, children, ...settings }: PhysicsProps): ReactNode {
  use(init());
  const [stage] = useState(() => new Stage(settings));
  const invalidate = useThree((state) => state.invalidate);
  const { x, y, z } = vectorOf(settings.gravity ?? [0, -9.81, 0]);

  useLayoutEffect(() => void Object.assign(stage, { settings, invalidate: () => invalidate() }));
  useEffect(() => () => stage.close(), [stage]);
  useEffect(() => {
    const { gravity } = stage.world.settings;
    const isAsWished = gravity.x === Math.fround(x) && gravity.y === Math.fround(y) && gravity.z === Math.fround(z);
    if (!isAsWished) stage.world.setGravity([x, y, z]);
  }, [stage, x, y, z]);
  useEffect(() => invalidate());
  useImperativeHandle(ref, () => stage, [stage]);
  useFrame((_, elapsed) => (paused ? stage.still() : stage.frame(elapsed, interpolate)), PRIORITY);

  return (
    <StageContext value={stage}>
      {children}
      {(debug === true ? USUAL_LAYERS : debug || []).map((layer) => (
        <DebugLines key={layer} layer={layer} />
      ))}
    </StageContext>
  );
}
