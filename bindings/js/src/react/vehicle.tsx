import { useFrame } from "@react-three/fiber";
import { type ReactNode, useContext, useRef } from "react";
import type { Group } from "three";

import type { ControlsDef, VehicleDef, VehiclePreset, WheelDef } from "../index.js";
import { Collider } from "./collider.js";
import { useStage } from "./hooks.js";
import { AnyBody, apart, BodyContext, type RigidBodyProps } from "./rigid-body.js";

export interface VehicleProps extends Omit<RigidBodyProps, "kind"> {
  /** Gives it a box for a collider, its mass, and its `vehicle`. */
  preset?: VehiclePreset;
  /** Its wheels and what works them, in place of the preset's. */
  vehicle?: VehicleDef;
  controls?: ControlsDef;
  /** Draws a wheel about the origin, with its axle along x. */
  wheel?: (wheel: WheelDef, index: number) => ReactNode;
}

function Wheels({ children }: { children: ReactNode[] }): ReactNode {
  const stage = useStage();
  const chassis = useContext(BodyContext);
  const group = useRef<Group>(null);
  useFrame(() => {
    if (chassis?.id === undefined || !stage.world.hasBody(chassis.id)) return;
    chassis.body.vehicle?.wheels.forEach(({ localPosition, localRotation: { x, y, z, w } }, index) => {
      group.current?.children[index]?.position.copy(localPosition);
      group.current?.children[index]?.quaternion.set(x, y, z, w);
    });
  });
  return (
    <group ref={(it) => void ((group.current = it) && apart.add(it))}>
      {children.map((wheel, index) => (
        <group key={index}>{wheel}</group>
      ))}
    </group>
  );
}

/** A chassis on wheels. Forward is -z. */
export function Vehicle({ preset, vehicle = preset?.vehicle, wheel, children, ...props }: VehicleProps): ReactNode {
  const { shape, ...chassis } = preset?.chassis ?? {};
  return (
    <AnyBody {...chassis} {...props} vehicle={vehicle}>
      {shape && <Collider shape={shape} />}
      {children}
      {wheel && vehicle && <Wheels>{vehicle.wheels.map(wheel)}</Wheels>}
    </AnyBody>
  );
}
