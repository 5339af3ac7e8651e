import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { test as base, expect, type JSHandle, type Page } from "@playwright/test";
import type * as Tilefall from "../src/tilefall";

export { expect };

export const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const projectFile = (path: string) => readFileSync(inProject(path), "utf8");

/** What the native command prints. */
export function nativeText(args: string[], input = "", env = {}): string {
  const command = process.env.TILEFALL ?? inProject("build/test/bin/tilefall");
  return execFileSync(command, [...args, "--format", "json"], {
    input,
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: 1 << 28,
  }).trim();
}

export const native = (args: string[], input?: string) => JSON.parse(nativeText(args, input));

export const cell = (page: Page, row: number, col: number) =>
  page.locator(`section:visible [role=gridcell][aria-label$="row ${row}, column ${col}"]`);

/** The picture on a board's canvas. */
export const picture = (page: Page) =>
  page
    .locator("section:visible .board > canvas")
    .evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

export const test = base.extend<{
  api: JSHandle<typeof Tilefall>;
  engine: JSHandle<Tilefall.Engine>;
}>({
  // Every test fails on a console error, and on a request to anywhere but the site.
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (/^http/.test(request.url()) && !request.url().startsWith(`${baseURL}`)) {
        faults.push(request.url());
      }
    });
    await use(page);
    expect(faults).toEqual([]);
  },

  // The API as a web game gets it.
  api: async ({ page, baseURL }, use) => {
    await page.goto("#play");
    const open = (url: string): Promise<typeof Tilefall> => import(url);
    await use(await page.evaluateHandle(open, `${baseURL}tilefall.js`));
  },
  engine: async ({ api }, use) => use(await api.evaluateHandle(({ load }) => load())),
});
