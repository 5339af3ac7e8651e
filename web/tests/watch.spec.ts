import { expect, native, nativeText, picture, projectFile, test } from "./support";

const crane = projectFile("examples/crane.txt");
const link = (game: string, text: string) => `index.html#${game}=${encodeURIComponent(text)}`;

test("a pasted case gives its answer, its steps and a link", async ({ page }) => {
  const text = projectFile("examples/crush.txt");
  const answer = nativeText(["crush"], text);
  await page.goto("");
  await page.getByLabel("Your case").fill(text);
  await expect(page.locator("#answer")).toHaveText(answer);

  const { steps } = native(["explain", "crush"], text);
  const start = await picture(page);
  await page.getByLabel("Step on").click();
  await expect(page.locator("#caption")).toHaveText(
    `Step 1 of ${steps.length}: ${steps[0].removed.length} tiles crushed`,
  );
  expect(await picture(page)).not.toBe(start);
  await page.getByLabel("Step back").click();
  expect(await picture(page)).toBe(start);
  await page.getByRole("slider").press("End");
  await expect(page.locator("#caption")).toContainText(`Step ${steps.length} of`);

  await page.reload();
  await expect(page.getByLabel("Your case")).toHaveValue(text);
  await expect(page.locator("#answer")).toHaveText(answer);
});

test("a film plays by itself unless motion is reduced, and pauses", async ({ page }) => {
  await page.goto(link("crane", crane));
  await expect(page.locator("#answer")).toHaveText("4");
  await expect(page.locator("#toggle")).toHaveAccessibleName("Play");

  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.reload();
  await page.getByLabel("Pause").click();
  await expect(page.locator("#toggle")).toHaveAccessibleName("Play");
  await page.getByLabel("Speed").selectOption("10");
  await page.locator("#toggle").click();
  await expect(page.locator("#caption")).toContainText("Step 8 of 8");
});

test("an error points into the text, and markup stays text", async ({ page }) => {
  await page.goto(link("crush", "<img src=x onerror=alert(1)>\n/* 😀 */ [[1,2],[3,2.5]]"));
  await page.getByRole("button", { name: "Line 2, column 19" }).click();
  await expect(page.locator("#fault mark")).toHaveText("2.5");
  await expect(page.locator("#answer")).toBeEmpty();
  await expect(page.locator("main img")).toHaveCount(0);
  await page.keyboard.type("7");
  await expect(page.locator("#answer")).toHaveText("[[1,2],[3,7]]");
  await expect(page.locator("#fault")).toBeHidden();
});

test("clicks play the crane, and the solver finds the best plan", async ({ page }) => {
  await page.goto(link("crane", crane));
  await page.getByRole("button", { name: "Play it by hand" }).click();
  await expect(page.locator("#summary")).toContainText("no moves yet");
  for (const [step, column] of [3, 5, 3, 2, 5].entries()) {
    await page.getByLabel(`Take from column ${column}`).click();
    await expect(page.locator("#caption")).toContainText(`Step ${step + 1} of ${step + 1}`);
  }
  await expect(page.locator("#answer")).toHaveText(
    nativeText(["crane", "--moves", "3,5,3,2,5"], crane),
  );

  await page.getByRole("button", { name: "Find the best plan" }).click();
  await expect(page.locator("#plan")).toContainText("No plan does better");
  await expect(page.locator("#answer")).toHaveText(`${native(["solve", "crane"], crane).burst}`);
  await page.getByRole("button", { name: "Restore my case" }).click();
  await expect(page.getByLabel("Your case")).toHaveValue(crane);
});

test("clicks that outrun the film all count", async ({ page }) => {
  await page.goto(link("crane", crane));
  await expect(page.locator("#answer")).toHaveText("4");
  await page.locator("#columns button").evaluateAll((columns: HTMLElement[]) => {
    for (const column of columns) column.click();
  });
  await expect(page.getByLabel("Your case")).toHaveValue(/moves = \[1,2,3,4,5\]/);
});

test("a batch, options and a board too large to draw", async ({ page }) => {
  await page.goto(`${link("crush", "[[1,2,3]]\n[[4,4,5]]")}&case=2&min-run=2`);
  await expect(page.locator("#answer")).toHaveText("[[0,0,5]]");
  await page.getByLabel("Your case").fill(JSON.stringify([Array(101).fill(7)]));
  await expect(page.locator("#answer")).toHaveText(JSON.stringify([Array(101).fill(0)]));
  await expect(page.getByText("too large to animate")).toBeVisible();
});

test("a crane's bad moves are an error, and an empty list is not", async ({ page }) => {
  for (const [moves, culprit] of [
    ["[1,9]", "9"],
    ["[1,x]", "x"],
  ] as const) {
    await page.goto(link("crane", `[[0,0],[7,7]]\n${moves}`));
    await expect(page.locator("#fault mark")).toHaveText(culprit);
  }
  await page.goto(link("crane", "board = [[0,0],[7,7]]\nmoves = []"));
  await expect(page.locator("#summary")).toContainText("no moves yet");
});

test("a case comes back after an example, the other game and another view", async ({ page }) => {
  const batch = "[[1,2,3]]\n[[4,4,4,5]]";
  await page.goto(`${link("crush", batch)}&case=2`);
  await page.getByRole("button", { name: "A cascade" }).click();
  await page.getByRole("button", { name: "LeetCode 723" }).click();
  await page.getByRole("radio", { name: "Crane" }).check();
  await expect(page.locator("#restore")).toBeHidden();
  await page.getByRole("radio", { name: "Crush" }).check();
  await page.getByRole("link", { name: "Play" }).click();
  await page.getByRole("link", { name: "Watch" }).click();
  await page.getByRole("button", { name: "Restore my case" }).click();
  await expect(page.getByLabel("Your case")).toHaveValue(batch);
  await expect(page.locator("#answer")).toHaveText("[[0,0,0,5]]");
});
