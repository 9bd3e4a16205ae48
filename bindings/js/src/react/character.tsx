import type { ReactNode } from "react";

import type { AllProps } from "./body.js";
import { AnyBody, type RigidBodyProps } from "./rigid-body.js";

/** Its `position` is that of its feet, and `walk` is the velocity that it wishes to have. */
export interface CharacterProps
  extends Omit<RigidBodyProps, "kind" | "colliders">, Pick<AllProps, "radius" | "height" | "controller" | "walk"> {}

/** A capsule that walks. Its meshes are only drawn, and any `<Collider>` is a hitbox or a sensor that it carries. */
export function Character(props: CharacterProps): ReactNode {
  return <AnyBody {...props} kind="character" colliders={false} />;
}
