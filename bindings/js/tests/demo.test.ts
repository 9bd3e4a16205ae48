// The demo's pages draw and answer to input. Their screenshots are left in `screenshots/`.

import { join } from "node:path";

import type { Page } from "playwright-core";
import { build, preview } from "vite";
import { afterAll, expect, test } from "vitest";

import { launch, visit } from "./browser.js";
import { PACKAGE, temporaryFolder } from "./support.js";

const config = { root: join(PACKAGE, "demo"), logLevel: "error", build: { outDir: temporaryFolder() } } as const;
await build(config);
const [server, browser] = await Promise.all([preview(config), launch()]);
const site = server.resolvedUrls!.local[0];
afterAll(() => Promise.all([browser.close(), server.close()]));

const PATIENCE = { timeout: 120_000 };
const numberIn = async (page: Page, selector: string) =>
  Number(/\d+/.exec((await page.textContent(selector))!)?.[0] ?? 0);

/** Counts the pixels that are unlike the one to their left. The sky and the floor have none, and nor has a blank canvas. */
async function countEdges([png, top, height]: readonly [readonly number[], number, number]) {
  const picture = await createImageBitmap(new Blob([new Uint8Array(png)]));
  const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d")!;
  context.drawImage(picture, 0, 0);
  const { data } = context.getImageData(0, top * picture.height, picture.width, height * picture.height);
  return data.filter((red, at) => at % 4 === 0 && at % (4 * picture.width) > 0 && Math.abs(red - data[at - 4]) > 12)
    .length;
}

async function expectPicture(page: Page, name: string) {
  const png = await page.screenshot({ path: join(PACKAGE, "screenshots", `${name}.png`) });
  expect(await page.evaluate(countEdges, [[...png], 0.3, 0.55] as const)).toBeGreaterThan(200);
}

async function clickAbout(page: Page) {
  for (let x = 400; x < 700 && !(await page.textContent("#news")); x += 50) await page.mouse.click(x, 290);
}

test.each<[string, (page: Page) => Promise<void>, RegExp]>([
  ["Stack", (page) => page.mouse.click(550, 300), /hit at/],
  ["Terrain", (page) => page.mouse.click(550, 400), /blast/],
  ["Joints", clickAbout, /cut loose/],
  ["Character", (page) => page.keyboard.down("KeyW"), /in the gate/],
  ["Vehicle", (page) => page.keyboard.down("KeyW"), /^[1-9]\d km/],
  ["Cloth", (page) => page.mouse.click(550, 560), /wind of -3/],
])("the gallery's %s", async (name, act, news) => {
  const { page, errors } = await visit(browser, `${site}#${name}`);
  await expect.poll(() => numberIn(page, "#tick"), PATIENCE).toBeGreaterThanOrEqual(60);
  await expectPicture(page, name);
  await expect
    .poll(async () => (await act(page), page.textContent("#news")), { ...PATIENCE, interval: 500 })
    .toMatch(news);
  expect(errors).toEqual([]);
  await page.close();
});

test("the gallery pauses, draws debug lines, and changes scene", async () => {
  const { page, errors } = await visit(browser, site);
  await expect.poll(() => numberIn(page, "#tick"), PATIENCE).toBeGreaterThan(0);
  await page.getByRole("link", { name: "Joints" }).click();
  await expect.poll(() => numberIn(page, "#tick"), PATIENCE).toBeGreaterThan(20);
  await page.getByLabel("Pause").check();
  const plain = await page.locator("canvas").screenshot();
  const tick = await numberIn(page, "#tick");
  await page.getByLabel("Debug lines").check();
  await expect.poll(async () => plain.equals(await page.locator("canvas").screenshot()), PATIENCE).toBe(false);
  await expectPicture(page, "Debug");
  expect([await numberIn(page, "#tick"), errors]).toEqual([tick, []]);
  await page.close();
});

test("two peers keep the same hashes through latency and loss, and stall without a link", async () => {
  const { page, errors } = await visit(browser, `${site}peers.html`);
  await page.getByLabel("Latency").fill("150");
  await page.getByLabel("Loss").fill("30");
  await page.keyboard.down("KeyD");
  await page.getByText("Peer 1: you").waitFor();
  await expect.poll(() => numberIn(page, "#verdict"), PATIENCE).toBeGreaterThan(120);
  await expectPicture(page, "Peers");
  const [left, right] = await page.locator(".hash").allTextContents();
  expect([left, await numberIn(page, ".rollbacks >> nth=0")]).toEqual([
    right,
    expect.toSatisfy((count: number) => count > 0),
  ]);
  await page.getByLabel("Loss").fill("100");
  await page.getByText("predicting 20 ticks").first().waitFor();
  expect([await page.textContent("#verdict"), errors]).toEqual([expect.stringContaining("same bits"), []]);
});
