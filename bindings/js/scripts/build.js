// Builds `dist/`: the engine as WebAssembly, its glue, and the TypeScript.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const FOLDER = process.env.CARGO_TARGET_DIR ?? "../../target";

/** @type {(program: string, ...words: string[]) => void} */
function run(program, ...words) {
  const env = { ...process.env, CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-Ctarget-feature=+simd128" };
  execFileSync(program, words, { env, stdio: "inherit" });
}

/**
 * The modules go inside the JavaScript, since bundlers and workers do not agree on how to find a file beside it. Text in
 * base 64 compresses badly, which is why the engine is packed first.
 * @type {(files: Record<string, string>) => void}
 */
function embed(files) {
  const entries = Object.entries(files);
  const code = entries.map(([name, path]) => `export const ${name} = "${readFileSync(path, "base64")}";\n`);
  writeFileSync("dist/wasm/packed.js", code.join(""));
  writeFileSync("dist/wasm/packed.d.ts", entries.map(([name]) => `export declare const ${name}: string;\n`).join(""));
}

process.chdir(join(import.meta.dirname, ".."));
const [common, built] = [["--locked", `--target-dir=${FOLDER}`], join(FOLDER, TARGET, "web")];
const packer = "--package=samestep-js-packer";
run("cargo", "build", ...common, "--profile=web", `--target=${TARGET}`, "--package=samestep-js", packer);
rmSync("dist", { recursive: true, force: true });
run(
  "cargo",
  "run",
  ...common,
  "--profile=unoptimised",
  packer,
  "--features=pack",
  `${built}/samestep_js.wasm`,
  "dist/wasm",
);
embed({ unpacker: `${built}/unpack.wasm`, engine: "dist/wasm/engine.lzma" });
rmSync("dist/wasm/engine.lzma");
run(process.execPath, "node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json");
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(join("../..", licence), licence);
