import type { Page } from "@playwright/test";
import type { Swap } from "../src/tilefall";
import { cell, expect, native, picture, test } from "./support";

const level = "03-jelly-bowl";
const address = `#play=${level}&seed=7`;
const play = (...args: string[]) => native(["play", level, "--seed", "7", ...args]);
const swap: Swap = play().legal_swaps[0];
const [fromRow, fromCol, toRow, toCol] = swap;

async function expectGame(page: Page, game: { score: number; moves_left: number }): Promise<void> {
  await expect(page.locator("#score")).toHaveText(game.score.toLocaleString("en"));
  await expect(page.locator("#moves-left")).toHaveText(`${game.moves_left}`);
}

test("a swap by clicks, by a drag and by keys, each undone", async ({ page }) => {
  await page.goto(address);
  const [before, after] = [play(), play("--swap", swap.join())];
  const [from, to] = [cell(page, fromRow, fromCol), cell(page, toRow, toCol)];
  const ways = [
    () => from.click().then(() => to.click()),
    () => from.dragTo(to),
    async () => {
      await from.click();
      await page.keyboard.press("Escape");
      await page.keyboard.press("Space");
      await page.keyboard.press(toRow > fromRow ? "ArrowDown" : "ArrowRight");
    },
  ];
  for (const way of ways) {
    await way();
    await expectGame(page, after);
    await expect(page.locator("#goals b")).toHaveText(`${after.goals[0].remaining}`);
    await page.getByRole("button", { name: "Undo" }).click();
    await expectGame(page, before);
  }
});

test("an illegal swap costs nothing, and a hint is legal", async ({ page }) => {
  await page.goto(address);
  await cell(page, 6, 1).dragTo(cell(page, 6, 0));
  await expect(page.locator("#commentary")).toContainText("Not that swap");
  await expectGame(page, play());
  await page.keyboard.press("h");
  await expect(page.locator(".hinted")).toHaveCount(2);
  const hint = (await page.locator("#commentary").innerText()).match(/\d+/g)?.map(Number);
  expect(play().legal_swaps).toContainEqual(hint);
});

test("an animated move ends on the picture that a still one shows", async ({ page }) => {
  await page.goto(address);
  const pictures = [];
  for (const reducedMotion of ["reduce", "no-preference"] as const) {
    await page.emulateMedia({ reducedMotion });
    await cell(page, fromRow, fromCol).dragTo(cell(page, toRow, toCol));
    await expect(page.locator("#commentary")).toContainText("points");
    pictures.push(await picture(page));
    await page.keyboard.press("u");
  }
  expect(pictures[1]).toBe(pictures[0]);
  expect(await picture(page)).not.toBe(pictures[0]);
});

test("the bot plays the command's game to its end", async ({ page }) => {
  await page.goto(address);
  await page.getByRole("button", { name: "Watch the bot" }).click();
  await expect(page.locator("#verdict")).toBeVisible({ timeout: 20_000 });
  const game = play("--bot", "greedy");
  await expectGame(page, game);
  await expect(page.locator("#verdict")).toHaveText(
    game.status === "won" ? "Level won" : "Out of moves",
  );
});

test("a link to no level says so", async ({ page }) => {
  await page.goto("#play=<b>x</b>");
  await expect(page.getByRole("alert")).toContainText("no level named “<b>x</b>”");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 340, height: 700 }, hasTouch: true, colorScheme: "dark" });

  test("taps swap, and every view fits", async ({ page }) => {
    await page.goto(address);
    await cell(page, fromRow, fromCol).tap();
    await cell(page, toRow, toCol).tap();
    for (const name of ["Watch", "Design", "Play"]) {
      await page.getByRole("link", { name, exact: true }).tap();
      await expect(page.locator(`#${name.toLowerCase()} .board`)).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
    }
    await expectGame(page, play("--swap", swap.join()));
    await expect(page.locator("body")).toHaveCSS("background-color", "rgb(15, 17, 27)");
    await page.getByLabel("Dark theme").tap();
    await expect(page.locator("body")).toHaveCSS("background-color", "rgb(243, 244, 249)");
  });
});
