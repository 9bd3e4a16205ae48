import { isMainThread, Worker } from "node:worker_threads";

import { drop } from "./drop.js";

console.log(await drop());
if (isMainThread) new Worker(new URL(import.meta.url));
