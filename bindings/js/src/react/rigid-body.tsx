import { createContext, type ReactNode, type Ref, useImperativeHandle, useState } from "react";
import { type Group, Matrix4, type Mesh, type Object3D, type Quaternion, Vector3 } from "three";

import { type AllProps, type BodyHandle, BodyMember, type BodyProps, type Figure, type Fitting } from "./body.js";
import { fit } from "./fit.js";
import { useMember, useStage } from "./hooks.js";
import { compose, IDENTITY, type Transform, transformOf, within } from "./transform.js";

export interface RigidBodyProps extends Omit<BodyProps, "controller"> {
  ref?: Ref<BodyHandle> | undefined;
  children?: ReactNode;
}

export const BodyContext = createContext<BodyMember | null>(null);

/** For the object of each `<Collider>`, its collider, given how the object stands in its body. */
export const fitters = new WeakMap<Object3D, (transform: Transform) => Fitting>();
/** Objects that are no part of the body above them. */
export const apart = new WeakSet<Object3D>();

const [inverse, local, ignored, ONE] = [new Matrix4(), new Matrix4(), new Vector3(), new Vector3(1, 1, 1)];

/** Changes a pose in the world to one within `parent`. */
export function localise(parent: Object3D | null, position: Vector3, rotation: Quaternion): void {
  parent?.updateWorldMatrix(true, false);
  if (!parent || parent.matrixWorld.equals(IDENTITY)) return;
  local.compose(position, rotation, ONE).premultiply(inverse.copy(parent.matrixWorld).invert());
  local.decompose(position, rotation, ignored);
}

function descendants(object: Object3D): Object3D[] {
  return object.children.filter((child) => !apart.has(child)).flatMap((child) => [child, ...descendants(child)]);
}

class GroupFigure implements Figure {
  object: Group | null = null;

  get parent(): Object3D | null {
    return this.object?.parent ?? null;
  }

  readonly hold = (group: Group | null): void => {
    // React lets go of it while Suspense hides it.
    if (group) apart.add((this.object = group));
  };

  readonly place = (position: Vector3, rotation: Quaternion): void => {
    if (this.object) localise(this.parent, this.object.position.copy(position), this.object.quaternion.copy(rotation));
  };

  fittings({ kind = "dynamic", colliders }: AllProps, scale: Transform): Fitting[] {
    const objects = this.object ? descendants(this.object) : [];
    const how = colliders ?? (objects.some((object) => fitters.has(object)) ? false : "auto");
    return objects.flatMap((object) => {
      const transform = compose(scale, within(object, this.object));
      const { isMesh, geometry } = object as Mesh;
      if (isMesh && how) return { source: object, def: fit(geometry, transform, how, kind === "dynamic") };
      return fitters.get(object)?.(transform) ?? [];
    });
  }
}

/** A body of any kind, drawn as a group. */
export function AnyBody({ ref, children, ...props }: AllProps & RigidBodyProps): ReactNode {
  const stage = useStage();
  const [figure] = useState(() => new GroupFigure());
  const [member] = useState(() => new BodyMember(stage, figure));
  useMember(member, () => member.update(props));
  useImperativeHandle(ref, () => member, [member]);
  return (
    <group ref={figure.hold} name={props.name ?? ""} scale={transformOf({ scale: props.scale }).scale}>
      <BodyContext value={member}>{children}</BodyContext>
    </group>
  );
}

/** A body that carries its children. Its colliders are made from the meshes that it has when it is mounted. */
export function RigidBody(props: RigidBodyProps): ReactNode {
  return <AnyBody {...props} />;
}
