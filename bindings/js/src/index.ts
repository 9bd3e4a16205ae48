export * from "./errors.js";
export type { Codec, Delivery, Game, Turn } from "./game.js";
export * from "./generated.js";
export { init, isInitialised } from "./init.js";
export { memoryUse, Part, Resource } from "./objects.js";
export { Poses } from "./poses.js";
export type * from "./values.js";
