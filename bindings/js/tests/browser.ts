import { execFileSync } from "node:child_process";

import { type Browser, chromium, type Page } from "playwright-core";

export function launch(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] });
}

/** A page, and all that it has logged or thrown as an error. */
export async function visit(browser: Browser, url: string): Promise<{ page: Page; errors: string[] }> {
  // Drawing in software is slow, and this leaves a quarter of the pixels.
  const page = await browser.newPage({ viewport: { width: 1100, height: 680 }, deviceScaleFactor: 0.5 });
  const errors: string[] = [];
  page.setDefaultTimeout(120_000);
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(String(error)));
  await page.goto(url);
  return { page, errors };
}
