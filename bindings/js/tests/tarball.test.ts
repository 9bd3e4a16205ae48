// The packed package, in a new project with no settings.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { build, createServer, preview } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";

import { launch, visit } from "./browser.js";
import { native, PACKAGE, temporaryFolder } from "./support.js";

const root = temporaryFolder();
const browser = await launch();
const run = (program: string, ...words: string[]) => execFileSync(program, words, { cwd: root, encoding: "utf8" });
let expected = "";

beforeAll(() => {
  cpSync(join(PACKAGE, "tests/project"), root, { recursive: true });
  const tarball = run("npm", "pack", "--silent", PACKAGE).trim();
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
  expected = `NotInitialisedError ${native("samestep", "run", join(root, "drop.json")).trim().split(" ").at(-1)}`;
});
afterAll(() => browser.close());

test("it needs nothing else, and runs in Node and in its workers", () => {
  expect(readFileSync(join(root, "package-lock.json"), "utf8").match(/"node_modules\//g)).toHaveLength(1);
  expect(run(process.execPath, "node.js").trim().split("\n")).toEqual([expected, expected]);
});

test.each(["dev", "build"])("it runs in a page and in a Worker, under Vite's %s", async (mode) => {
  const config = { root, configFile: false, logLevel: "warn" } as const;
  if (mode === "build") await build({ ...config, logLevel: "error" });
  const server = mode === "dev" ? await (await createServer(config)).listen() : await preview(config);
  try {
    const { page, errors } = await visit(browser, server.resolvedUrls!.local[0]);
    expect([await page.textContent("#page"), await page.textContent("#worker"), errors]).toEqual([
      expected,
      expected,
      [],
    ]);
    await page.close();
  } finally {
    await server.close();
  }
});
