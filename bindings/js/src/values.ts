// The plain values that all else is made of. Units are metres, kilograms, seconds and radians, and y is up.

/** A place, an offset or a direction. A place in the world is exact, and all else has 32 bits. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A rotation. */
export interface Quat extends Vec3 {
  w: number;
}

export type NumberArray = Float32Array | Float64Array | Int32Array | Uint32Array | Uint16Array | Uint8Array;

/** `[x, y, z]`, or any object with those fields, such as a `Vector3` of three.js. */
export type Vec3Like = readonly [number, number, number] | Readonly<Vec3> | Float32Array | Float64Array;

/** `[x, y, z, w]`, or any object with those fields. */
export type QuatLike = readonly [number, number, number, number] | Readonly<Quat> | Float32Array | Float64Array;

/** 64 bits without a sign. The engine gives a `bigint` only from 2⁵³ on, and takes `Infinity` for all bits set. */
export type Integer = number | bigint;

/** A body's key, or a negative number if it has none. Only a key from 2⁵³ on is a `bigint`. */
export type BodyId = number | bigint;

/** As `BodyId`. */
export type JointId = number | bigint;

export type Bytes = Uint8Array | ArrayBuffer;

/** What `random.seed` makes. */
export type RandomState = [number, number, number, number];
