import { type ReactNode, useContext, useEffect, useLayoutEffect, useRef } from "react";
import type { Group } from "three";

import { type ColliderDef, type HeightfieldDef, Shape, type ShapeDef } from "../index.js";
import { type Handlers, splitHandlers } from "./events.js";
import { useStage } from "./hooks.js";
import { BodyContext, fitters } from "./rigid-body.js";
import { same } from "./same.js";
import { type Transform, transformOf, type TransformProps, vectorOf } from "./transform.js";

export interface ColliderProps extends Omit<ColliderDef, "position" | "rotation">, TransformProps, Handlers {
  children?: ReactNode;
}

function scaled(shape: Shape | ShapeDef, { scale }: Transform): Shape | ShapeDef {
  if (scale.toArray().every((factor) => factor === 1)) return shape;
  if (shape instanceof Shape) return { like: shape, scale };
  return { ...shape, scale: vectorOf(shape.scale ?? [1, 1, 1]).multiply(scale) };
}

/** One collider of the body above it. A body's colliders count in the order of its tree, and later ones follow. */
export function Collider({ children, ...props }: ColliderProps): ReactNode {
  const stage = useStage();
  const body = useContext(BodyContext);
  if (!body) throw new Error("a <Collider> must be inside a body");
  const [handlers, { position, rotation, quaternion, scale, ...def }] = splitHandlers(props);
  const data = { position, rotation, quaternion, scale, def };
  const group = useRef<Group>(null);
  const latest = useRef<{ data: unknown; handlers: Handlers }>({ data: null, handlers });

  useLayoutEffect(() => {
    const isSame = same(latest.current.data, data);
    latest.current = { data, handlers };
    if (isSame || !group.current) return;
    fitters.set(group.current, (at) => ({
      source: latest,
      def: { ...def, shape: scaled(def.shape, at), position: at.position, rotation: at.quaternion },
      handlers: () => latest.current.handlers,
    }));
    body.needsFitting = true;
    stage.touch(body);
  });
  useEffect(() => void stage.settle());
  useEffect(
    () => () => {
      body.needsFitting = true;
      stage.touch(body);
    },
    [stage, body],
  );

  return (
    <group ref={group} {...transformOf(data)}>
      {children}
    </group>
  );
}

export interface HeightfieldProps extends Omit<ColliderProps, "shape">, HeightfieldDef {}

/** A collider of terrain, centred on its position as a `planeGeometry` is. */
export function Heightfield({ cell, columns, heights, children, ...props }: HeightfieldProps): ReactNode {
  const { position, rotation, quaternion, scale, ...rest } = props;
  const corner = [(-cell * (columns - 1)) / 2, 0, (-cell * (heights.length / columns - 1)) / 2] as const;
  return (
    <group {...transformOf({ position, rotation, quaternion, scale })}>
      <Collider {...rest} shape={{ heightfield: { cell, columns, heights } }} position={corner} />
      {children}
    </group>
  );
}
