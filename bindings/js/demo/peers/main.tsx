import { type ReactNode, StrictMode, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { init, math } from "samestep";

import { IJKL, stick, WASD } from "../keyboard.js";
import { COLOURS, Studio } from "../studio.js";
import { type Network, Peer } from "./peer.js";
import type { Input } from "./rules.js";
import { View } from "./view.js";

await init();
const peers = [new Peer(0), new Peer(1)];
const KEYS = [WASD, IJKL];
const isHuman = [false, false];

/** A bot plays until its keys are pressed. It reads the clock, so the other peer cannot predict it. */
function control(player: number): Input {
  const [x, z] = stick(KEYS[player]);
  isHuman[player] ||= x !== 0 || z !== 0;
  const heading = Math.floor(performance.now() / 400) * (0.9 - 2 * player);
  return isHuman[player] ? math.packStick(x, z) : math.packStick(math.cos(heading), math.sin(heading));
}

function measure(): { tick: number; hashes: string[] } {
  const tick = Math.min(...peers.map((peer) => peer.timeline.confirmedTick));
  return { tick, hashes: peers.map((peer) => peer.timeline.hashAt(tick)) };
}

function Match(): ReactNode {
  const [network, setNetwork] = useState<Network>({ latency: 80, loss: 10 });
  const [{ tick, hashes }, setMeasured] = useState(measure);

  useEffect(() => {
    let last: number | undefined;
    let request = requestAnimationFrame(function frame(now) {
      const elapsed = (now - (last ?? now)) / 1000;
      last = now;
      peers.forEach((peer, player) => peer.frame(elapsed, () => control(player), peers[1 - player], network));
      request = requestAnimationFrame(frame);
    });
    return () => cancelAnimationFrame(request);
  }, [network]);
  useEffect(() => {
    const timer = setInterval(() => setMeasured(measure()), 200);
    return () => clearInterval(timer);
  }, []);

  const slider = (name: keyof Network, label: string, most: number, unit: string): ReactNode => (
    <label>
      {label}
      <input
        type="range"
        max={most}
        value={network[name]}
        onChange={({ target }) => setNetwork({ ...network, [name]: target.valueAsNumber })}
      />
      <span>
        {network[name]} {unit}
      </span>
    </label>
  );
  const isSame = hashes[0] === hashes[1];
  return (
    <>
      <header>
        <h1>samestep</h1>
        <a href="./index.html">Gallery</a>
        <p />
        {slider("latency", "Latency", 300, "ms")}
        {slider("loss", "Loss", 100, "%")}
      </header>
      <div className="pair">
        {peers.map(({ player, timeline, smoother }) => (
          <section key={player}>
            <Studio eye={[0, 15, 17]}>
              <View smoother={smoother} />
            </Studio>
            <div className="card">
              <strong style={{ color: COLOURS[player] }}>
                Peer {player + 1}: {isHuman[player] ? "you" : "a bot"}
              </strong>
              <output>predicting {timeline.tick - timeline.confirmedTick} ticks</output>
              <output className="rollbacks">
                {timeline.stats.rollbacks} rollbacks, {timeline.stats.stalls} stalls
              </output>
              <output className="hash">{hashes[player].slice(0, 24)}</output>
            </div>
          </section>
        ))}
      </div>
      <footer>
        <p>
          Each peer has its own world, and hears the other&apos;s input late. W A S D and I J K L take over the balls.
        </p>
        <output id="verdict" className={isSame ? "good" : "bad"}>
          {isSame ? "same bits" : "desync"} at confirmed tick {tick}
        </output>
      </footer>
    </>
  );
}

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <Match />
  </StrictMode>,
);
