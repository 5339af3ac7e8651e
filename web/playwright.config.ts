import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

// The system's own browser, so that nothing is downloaded: $CHROMIUM, one on the PATH, or Chrome.
const executablePath =
  process.env.CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);

// Not the root, to show that the site works under any path.
const base = "/some/folder/";
const port = 4179;
const url = `http://127.0.0.1:${port}${base}`;

export default defineConfig({
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "bench", testDir: "bench", timeout: 120_000 },
  ],
  workers: 2,
  reporter: "list",
  expect: { timeout: 10_000 },
  use: {
    baseURL: url,
    channel: executablePath ? undefined : "chrome",
    launchOptions: { executablePath, args: ["--disable-gpu", "--disable-quic"] },
    contextOptions: { reducedMotion: "reduce" },
  },
  webServer: { command: `npm run serve -- --base ${base} --port ${port} --strictPort`, url },
});
