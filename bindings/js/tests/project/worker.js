import { drop } from "./drop.js";

void drop().then((text) => postMessage(text));
