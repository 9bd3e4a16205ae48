// The two engines behind one face, for scenes of boxes, spheres and capsules.

import RAPIER from "@dimforge/rapier3d-deterministic-compat";
import * as samestep from "samestep";

/**
 * @typedef {[number, number, number]} Triple
 * @typedef {{ box?: Triple, sphere?: number, capsule?: { radius: number, height: number } }} Shape
 * @typedef {{ name: string, kind?: "static", shape: Shape, position: Triple }} Body
 * @typedef {{ tick: number, body: string, velocity: Triple }} Action
 * @typedef {{ steps: number, sleep?: boolean, body: Body[], action?: Action[] }} Scene
 *
 * @typedef {object} Engine Bodies go by their place in the scene, and saves by their slot.
 * @property {() => void} step
 * @property {(slot: number) => void} save
 * @property {(slot: number) => void} restore
 * @property {() => unknown} hash
 * @property {(body: number) => boolean} isAwake
 * @property {(body: number) => samestep.Vec3} velocity
 * @property {(body: number, velocity: samestep.Vec3) => void} setVelocity
 * @property {() => void} free
 */

await Promise.all([samestep.init(), RAPIER.init()]);

/** @type {(scene: Scene, repeatedTicks: number) => Engine} */
function ours(scene, repeatedTicks) {
  const world = new samestep.World({ sleep: scene.sleep });
  if (repeatedTicks > 0) world.setResimulation("selective", repeatedTicks);
  const bodies = scene.body.map(({ kind, shape, position }, key) => world.spawn({ key, kind, shape, position }));
  /** @type {samestep.Snapshot[]} */
  const saves = [];
  return {
    step: () => world.step(),
    save(slot) {
      saves[slot]?.free();
      saves[slot] = world.save();
    },
    restore: (slot) => world.restore(saves[slot]),
    hash: () => world.hash(),
    isAwake: (body) => bodies[body].kind === "dynamic" && !bodies[body].isAsleep,
    velocity: (body) => bodies[body].velocity,
    setVelocity: (body, velocity) => bodies[body].setVelocity(velocity),
    free: () => [world, ...saves].forEach((it) => it.free()),
  };
}

/** @type {(shape: Shape) => RAPIER.ColliderDesc} */
function collider({ box, sphere = 0, capsule }) {
  if (box) return RAPIER.ColliderDesc.cuboid(box[0] / 2, box[1] / 2, box[2] / 2);
  if (capsule) return RAPIER.ColliderDesc.capsule(capsule.height / 2 - capsule.radius, capsule.radius);
  return RAPIER.ColliderDesc.ball(sphere);
}

/** @type {(scene: Scene) => Engine} */
function rapier(scene) {
  let world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  const handles = scene.body.map(({ kind, shape, position }) => {
    const description = kind === "static" ? RAPIER.RigidBodyDesc.fixed() : RAPIER.RigidBodyDesc.dynamic();
    const body = world.createRigidBody(description.setTranslation(...position).setCanSleep(scene.sleep ?? true));
    world.createCollider(collider(shape).setDensity(1000), body);
    return body.handle;
  });
  /** @type {(body: number) => RAPIER.RigidBody} */
  const find = (body) => world.getRigidBody(handles[body]);
  /** @type {Uint8Array[]} */
  const saves = [];
  return {
    step: () => world.step(),
    save: (slot) => void (saves[slot] = world.takeSnapshot()),
    restore(slot) {
      world.free();
      world = RAPIER.World.restoreSnapshot(saves[slot]);
    },
    // It has no hash, so it is spared one.
    hash: () => {},
    isAwake: (body) => find(body).isDynamic() && !find(body).isSleeping(),
    velocity: (body) => find(body).linvel(),
    setVelocity: (body, velocity) => find(body).setLinvel(velocity, true),
    free: () => world.free(),
  };
}

export const engines = { samestep: ours, rapier };
