import { execSync } from "node:child_process";

import { defineConfig } from "@playwright/test";

const PORT = 8137;
const executablePath =
  process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();

export default defineConfig({
  testDir: "tests",
  projects: [{ name: "tests" }, { name: "picture", testMatch: "picture.js" }],
  timeout: 180_000,
  expect: { timeout: 60_000 },
  workers: 1,
  reporter: "list",
  use: {
    baseURL: `http://127.0.0.1:${PORT}/some/path/`,
    launchOptions: { executablePath },
    serviceWorkers: "block",
  },
  webServer: { command: `node tests/host.js ${PORT}`, port: PORT },
});
