// One side of the match, and the bad network that it talks over.

import { Clock, Smoother, Timeline } from "samestep";

import { type Input, level, PLAYERS, rules } from "./rules.js";

const PREDICTION = 20;

/** It repeats every input that has not been acknowledged, so a lost one needs no request. */
interface Packet {
  first: number;
  inputs: Input[];
  /** How many of the receiver's inputs the sender has. */
  heard: number;
}

export interface Network {
  /** One way, in milliseconds. */
  latency: number;
  /** In percent. */
  loss: number;
}

export class Peer {
  readonly timeline: Timeline<null, Input, never>;
  readonly smoother = new Smoother();
  private readonly clock = new Clock(60);
  private outbox = { first: 0, inputs: [] as Input[] };
  private inbox: { due: number; packet: Packet }[] = [];
  private heard = 0;
  private time = 0;

  constructor(readonly player: number) {
    const world = level();
    this.timeline = new Timeline(rules, world, { players: PLAYERS, prediction: PREDICTION });
    world.free();
  }

  frame(elapsed: number, control: (tick: number) => Input, other: Peer, { latency, loss }: Network): void {
    const { timeline, outbox } = this;
    this.time += elapsed;
    for (const { due, packet } of this.inbox) if (due <= this.time) this.receive(packet);
    this.inbox = this.inbox.filter(({ due }) => due > this.time);

    for (let ticks = this.clock.advance(elapsed, timeline.tick - other.timeline.tick); ticks > 0; ticks--) {
      // After a stall, this tick's input has been given already.
      if (outbox.first + outbox.inputs.length === timeline.tick) {
        outbox.inputs.push(control(timeline.tick));
        timeline.confirmInput(this.player, timeline.tick, outbox.inputs[outbox.inputs.length - 1]);
      }
      timeline.advance();
    }
    const packet = { first: outbox.first, inputs: [...outbox.inputs], heard: this.heard };
    if (100 * Math.random() >= loss) other.inbox.push({ due: this.time + latency / 1000, packet });
    this.smoother.update(timeline, this.clock.fraction, elapsed);
  }

  private receive({ first, inputs, heard }: Packet): void {
    inputs.forEach((input, index) => this.timeline.confirmInput(1 - this.player, first + index, input));
    this.heard = Math.max(this.heard, first + inputs.length);
    this.outbox.first += this.outbox.inputs.splice(0, heard - this.outbox.first).length;
  }
}
