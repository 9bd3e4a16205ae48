import { createContext, type RefObject, useContext, useEffect, useLayoutEffect, useRef, useState } from "react";

import type { World } from "../index.js";
import type { Member, PhysicsHandle, Stage } from "./stage.js";

export const StageContext = createContext<Stage | null>(null);

export function useStage(): Stage {
  const stage = useContext(StageContext);
  if (!stage) throw new Error("samestep's components and hooks must be inside <Physics>");
  return stage;
}

/** The world of the `<Physics>` above. Use it in effects and handlers, and not while rendering. */
export function usePhysics(): PhysicsHandle {
  return useStage();
}

/**
 * Keeps a member in the world while the component is mounted. All of a commit's wishes are made in its layout effects
 * and settled after them. Only a passive effect withdraws, so Suspense can hide a body without removing it.
 */
export function useMember(member: Member, update: () => void): void {
  const stage = useStage();
  const [failure, setFailure] = useState<{ error: unknown }>();
  if (failure) throw failure.error;
  useLayoutEffect(() => {
    update();
    stage.wish(member, (error) => setFailure({ error }));
  });
  useEffect(() => () => stage.withdraw(member), [stage, member]);
  useEffect(() => void stage.settle());
}

function useStepHook(when: "before" | "after", callback: (world: World) => void, order: number): void {
  const hooks = useStage().hooks[when];
  const latest = useRef(callback);
  useLayoutEffect(() => void (latest.current = callback));
  useEffect(() => {
    const hook = { order, run: (world: World) => latest.current(world) };
    hooks.add(hook);
    return () => void hooks.delete(hook);
  }, [hooks, order]);
}

/** Runs before each tick. Hooks run by `order`, and then as they were mounted: give one if two act on one body. */
export function useBeforeStep(callback: (world: World) => void, order = 0): void {
  useStepHook("before", callback, order);
}

/** Runs after each tick and its callbacks. */
export function useAfterStep(callback: (world: World) => void, order = 0): void {
  useStepHook("after", callback, order);
}

/** Asks the world a question after each tick, and keeps the latest answer without rendering again. */
export function useQuery<T>(ask: (world: World) => T): RefObject<T | undefined> {
  const answer = useRef<T>(undefined);
  useAfterStep((world) => (answer.current = ask(world)), -Number.MAX_VALUE);
  return answer;
}
