// Moves the drawn objects after their bodies.

import { Quaternion, Vector3 } from "three";

import { type BodyId, Poses, type WorldView } from "../index.js";

/** Puts what is drawn for a body at a pose in the world. It must not keep its arguments. */
export type Place = (position: Vector3, rotation: Quaternion) => void;

class Puppet {
  readonly from = { position: new Vector3(), rotation: new Quaternion() };
  readonly to = { position: new Vector3(), rotation: new Quaternion() };
  isStill = true;

  constructor(readonly place: Place) {}

  arrive(): void {
    this.from.position.copy(this.to.position);
    this.from.rotation.copy(this.to.rotation);
    this.isStill = true;
  }
}

const [position, rotation] = [new Vector3(), new Quaternion()];

/** A frame costs what moves, and allocates nothing. */
export class Puppets {
  private readonly all = new Map<BodyId, Puppet>();
  private readonly moving = new Set<Puppet>();
  private readonly poses = new Poses();

  get areMoving(): boolean {
    return this.moving.size > 0;
  }

  /** Draws a body where it is now, and from then on. */
  attach(world: WorldView, id: BodyId, place: Place): void {
    this.detach(id);
    const [puppet, body] = [new Puppet(place), world.body(id)];
    const { x, y, z, w } = body.rotation;
    place(puppet.to.position.copy(body.position), puppet.to.rotation.set(x, y, z, w));
    puppet.arrive();
    this.all.set(id, puppet);
  }

  detach(id: BodyId): void {
    const puppet = this.all.get(id);
    if (puppet) this.moving.delete(puppet);
    this.all.delete(id);
  }

  /** Takes the poses after a step. */
  follow(world: WorldView, which: "all" | "moved"): void {
    for (const puppet of this.moving) puppet.arrive();
    world.readPoses(this.poses, which);
    const { data, count } = this.poses;
    for (let at = 0; at < count * Poses.STRIDE; at += Poses.STRIDE) {
      const puppet = this.all.get(data[at]);
      if (!puppet) continue;
      puppet.to.position.fromArray(data, at + 1);
      puppet.to.rotation.fromArray(data, at + 4);
      puppet.isStill = false;
      this.moving.add(puppet);
    }
  }

  /** Draws them this far between the last two ticks. */
  draw(fraction: number): void {
    for (const puppet of this.moving) {
      const { from, to } = puppet;
      position.lerpVectors(from.position, to.position, fraction);
      puppet.place(position, rotation.slerpQuaternions(from.rotation, to.rotation, fraction));
      if (puppet.isStill) this.moving.delete(puppet);
    }
  }
}
