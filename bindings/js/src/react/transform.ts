// From the props and objects of three.js to the engine's poses.

import { Matrix4, type Object3D, Quaternion, Vector3 } from "three";

import { type Quat, quat, type QuatLike, type Vec3Like } from "../index.js";

export interface TransformProps {
  /** In the parent's frame. */
  position?: Vec3Like | undefined;
  /** Angles about x, y and z in radians, as three.js has them. The strict maths makes them a quaternion. */
  rotation?: readonly [number, number, number] | undefined;
  /** In place of `rotation`. */
  quaternion?: QuatLike | undefined;
  scale?: number | Vec3Like | undefined;
}

export interface Transform {
  position: Vector3;
  quaternion: Quaternion;
  scale: Vector3;
}

export const IDENTITY = new Matrix4();

export function vectorOf(value: Vec3Like): Vector3 {
  return "x" in value ? new Vector3().copy(value) : new Vector3().fromArray(value);
}

function fromAngles([x, y, z]: readonly [number, number, number]): Quat {
  const aboutXY = quat.multiply(quat.fromAxisAngle([1, 0, 0], x), quat.fromAxisAngle([0, 1, 0], y));
  return quat.multiply(aboutXY, quat.fromAxisAngle([0, 0, 1], z));
}

export function transformOf({ position = [0, 0, 0], rotation, quaternion, scale = 1 }: TransformProps): Transform {
  const { x, y, z, w } = quaternion ? quat.normalize(quaternion) : fromAngles(rotation ?? [0, 0, 0]);
  const factors = vectorOf(typeof scale === "number" ? [scale, scale, scale] : scale);
  return { position: vectorOf(position), quaternion: new Quaternion(x, y, z, w), scale: factors };
}

/**
 * A transform as seen from outside another. Unlike a product of matrices, this leaves every bit alone where the outer
 * one does nothing. It ignores shear, which no shape can have.
 */
export function compose(outer: Transform, inner: Transform): Transform {
  const position = inner.position.clone().multiply(outer.scale).applyQuaternion(outer.quaternion).add(outer.position);
  const quaternion = outer.quaternion.clone().multiply(inner.quaternion);
  const along = (axis: Vec3Like): number =>
    vectorOf(axis).applyQuaternion(inner.quaternion).multiply(outer.scale).length();
  const isEven = outer.scale.x === outer.scale.y && outer.scale.y === outer.scale.z;
  const stretch = isEven ? outer.scale : new Vector3(along([1, 0, 0]), along([0, 1, 0]), along([0, 0, 1]));
  return { position, quaternion, scale: inner.scale.clone().multiply(stretch) };
}

/** The transform of an object within one of its ancestors, or within the scene. */
export function within(object: Object3D | null, ancestor: Object3D | null = null): Transform {
  return object && object !== ancestor ? compose(within(object.parent, ancestor), object) : transformOf({});
}
