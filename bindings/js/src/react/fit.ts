// Colliders that are made from meshes.

import { Box3, type BufferGeometry, Vector3 } from "three";

import type { ColliderDef, ShapeDef } from "../index.js";
import type { Transform } from "./transform.js";

/**
 * How a collider follows a mesh. `auto` gives a whole box, sphere, capsule, cylinder or cone of three.js its exact shape,
 * and any other geometry a `hull` if the body is dynamic, or else a `mesh`.
 */
export type Fit = "auto" | "box" | "sphere" | "hull" | "mesh";

type Parameters = Record<string, number>;

/** Below so many sides, a round geometry is meant as the polyhedron that it is. */
const LEAST_SIDES = 8;

function verticesOf(geometry: BufferGeometry, scale: Vector3): Vector3[] {
  const positions = geometry.getAttribute("position");
  const vertex = (_: unknown, index: number): Vector3 =>
    new Vector3().fromBufferAttribute(positions, index).multiply(scale);
  return Array.from({ length: positions.count }, vertex);
}

function exactShape(geometry: BufferGeometry, bounds: Box3, scale: Vector3): ShapeDef | undefined {
  const { x, y, z } = { x: Math.abs(scale.x), y: Math.abs(scale.y), z: Math.abs(scale.z) };
  const given = (geometry as { parameters?: Parameters }).parameters ?? {};
  const isWhole = (angle = 2 * Math.PI, whole = 2 * Math.PI): boolean => angle >= whole;
  const isRound = x === z && (given.radialSegments ?? given.widthSegments) >= LEAST_SIDES;
  const size = bounds.getSize(new Vector3());

  // A geometry keeps its parameters when its vertices are moved, so the vertices must bear them out.
  const slack = 0.1 * size.length();
  const fits = (width: number, height: number, depth = width): boolean =>
    bounds.getCenter(new Vector3()).length() + size.distanceTo(new Vector3(width, height, depth)) < slack;
  const radius = given.radius * x;
  const height = given.height * y;
  switch (geometry.type) {
    case "BoxGeometry":
      return fits(given.width * x, height, given.depth * z) ? { box: size } : undefined;
    case "SphereGeometry": {
      const isBall = isRound && x === y && isWhole(given.phiLength) && isWhole(given.thetaLength, Math.PI);
      return isBall && fits(2 * radius, 2 * radius) ? { sphere: radius } : undefined;
    }
    case "CapsuleGeometry": {
      const length = (given.height ?? given.length) * y + 2 * radius;
      return isRound && x === y && fits(2 * radius, length) ? { capsule: { radius, height: length } } : undefined;
    }
    case "ConeGeometry":
    case "CylinderGeometry": {
      const [bottomRadius, topRadius] = [(given.radiusBottom ?? given.radius) * x, (given.radiusTop ?? 0) * x];
      const isSolid = isRound && scale.y > 0 && !given.openEnded && isWhole(given.thetaLength);
      if (!isSolid || !fits(2 * Math.max(bottomRadius, topRadius), height)) return undefined;
      if (bottomRadius === topRadius) return { cylinder: { radius: topRadius, height } };
      if (topRadius === 0) return { cone: { radius: bottomRadius, height } };
      return { taperedCylinder: { bottomRadius, topRadius, height } };
    }
  }
}

/** The collider for a geometry that stands so in its body. */
export function fit(geometry: BufferGeometry, transform: Transform, how: Fit, isDynamic: boolean): ColliderDef {
  const { position, quaternion: rotation, scale } = transform;
  const vertices = verticesOf(geometry, scale);
  const bounds = new Box3().setFromPoints(vertices);
  const middle = bounds.getCenter(new Vector3());
  const centred = { position: middle.clone().applyQuaternion(rotation).add(position), rotation };
  const exact = how === "auto" && exactShape(geometry, bounds, scale);

  if (exact) return { shape: exact, position, rotation };
  if (how === "box") return { shape: { box: bounds.getSize(new Vector3()) }, ...centred };
  if (how === "sphere") {
    return { shape: { sphere: vertices.reduce((most, it) => Math.max(most, it.distanceTo(middle)), 0) }, ...centred };
  }
  if (how === "hull" || (how === "auto" && isDynamic)) return { shape: { hull: vertices }, position, rotation };

  const triangles = Uint32Array.from(geometry.index?.array ?? vertices.keys());
  // A mirror turns every triangle inside out.
  if (scale.x * scale.y * scale.z < 0) triangles.reverse();
  return { shape: { mesh: { vertices, triangles } }, position, rotation };
}
