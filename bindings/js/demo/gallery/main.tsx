import { type ReactNode, StrictMode, useRef, useState, useSyncExternalStore } from "react";
import { createRoot } from "react-dom/client";
import { Physics, useAfterStep } from "samestep/react";

import { Studio } from "../studio.js";
import { Cloth } from "./cloth.js";
import { Driving } from "./driving.js";
import { Joints } from "./joints.js";
import type { SceneProps } from "./props.js";
import { Stack } from "./stack.js";
import { Terrain } from "./terrain.js";
import { Walking } from "./walking.js";

const SCENES: Record<string, [scene: (props: SceneProps) => ReactNode, hint: string]> = {
  Stack: [Stack, "Click to throw a ball. Crates turn grey when they sleep."],
  Terrain: [Terrain, "400 instanced bodies on a heightfield, under a sweeping ray. Click for a blast."],
  Joints: [Joints, "A hinged bridge, a chain and a motor. Click the wrecking ball to cut it loose."],
  Character: [Walking, "W A S D walk, and Space jumps. The gate is a sensor."],
  Vehicle: [Driving, "W A S D drive, and Space pulls the handbrake."],
  Cloth: [Cloth, "Cloth, a soft ball and water. Click to turn the wind."],
};

function subscribe(notify: () => void): () => void {
  addEventListener("hashchange", notify);
  return () => removeEventListener("hashchange", notify);
}

function Ticker({ show }: { show: (text: string) => void }): null {
  useAfterStep((world) => world.tick % 10 === 0 && show(`tick ${world.tick} · ${world.hash().slice(0, 8)}`));
  return null;
}

function Gallery(): ReactNode {
  const wanted = useSyncExternalStore(subscribe, () => location.hash.slice(1));
  const name = Object.hasOwn(SCENES, wanted) ? wanted : "Stack";
  const [Scene, hint] = SCENES[name];
  const [paused, setPaused] = useState(false);
  const [debug, setDebug] = useState(false);
  const ticker = useRef<HTMLOutputElement>(null);
  const news = useRef<HTMLOutputElement>(null);

  return (
    <>
      <header>
        <h1>samestep</h1>
        {Object.keys(SCENES).map((it) => (
          <a key={it} href={`#${it}`} aria-current={it === name}>
            {it}
          </a>
        ))}
        <a href="./peers.html">Two peers</a>
        <p />
        <label>
          <input type="checkbox" checked={paused} onChange={() => setPaused(!paused)} /> Pause
        </label>
        <label>
          <input type="checkbox" checked={debug} onChange={() => setDebug(!debug)} /> Debug lines
        </label>
      </header>
      <Studio key={name} eye={[7, 9, 21]}>
        <Physics paused={paused} debug={debug}>
          <Scene say={(text) => news.current?.replaceChildren(text)} />
          <Ticker show={(text) => ticker.current?.replaceChildren(text)} />
        </Physics>
      </Studio>
      <footer key={`${name} footer`}>
        <p>{hint}</p>
        <output id="news" ref={news} />
        <output id="tick" ref={ticker} />
      </footer>
    </>
  );
}

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <Gallery />
  </StrictMode>,
);
