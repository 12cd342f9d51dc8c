// The main path in Firefox and WebKit. Playwright drives only its own builds of those, so this speaks
// WebDriver to the system's.

import { spawn } from "node:child_process";

import { expect, test } from "@playwright/test";

import { PUZZLE } from "./user.js";

const PORT = 8138;
const BROWSERS = {
  Firefox: [["geckodriver"], { "moz:firefoxOptions": { args: ["-headless"] } }],
  WebKit: [["xvfb-run", "--auto-servernum", "WebKitWebDriver"], {}],
};

async function send(path, body, method = "POST") {
  const response = await fetch(`http://127.0.0.1:${PORT}${path}`, {
    method,
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  const { value } = await response.json();
  if (!response.ok) throw new Error(value.message);
  return value;
}

async function play(session, address) {
  const post = (path, body = {}) => send(`${session}/${path}`, body);
  const run = (script, ...args) => post("execute/sync", { script, args });
  const shows = (text) => expect.poll(() => run("return document.body.innerText")).toContain(text);
  const click = async (value) => {
    const [id] = Object.values(await post("element", { using: "xpath", value }));
    await post(`element/${id}/click`);
  };
  const press = (name) => click(`//div[@class="play"]//button[.="${name}"]`);
  const type = (value) =>
    post("actions", {
      actions: [
        {
          type: "key",
          id: "keys",
          actions: ["keyDown", "keyUp"].map((it) => ({ type: it, value })),
        },
      ],
    });

  await post("url", { url: address });
  await shows("Easy ·");
  await click('//nav/button[.="New"]');
  await run('document.querySelector("textarea").value = arguments[0]', PUZZLE);
  await click('//button[.="Open"]');
  await shows("Easy · 1.2");
  await click('//*[starts-with(@aria-label, "Row 1, column 3:")]');
  await type("5");
  await shows("row 1");
  await press("Hint");
  await shows("The 5 in r1c3 is wrong");
  await press("Copy link");
  await shows("Copied.");
  await press("Solve");
  await post("refresh");
  await shows("Solved: every rule holds");
}

for (const [name, [[program, ...words], alwaysMatch]] of Object.entries(BROWSERS)) {
  test(`a puzzle is opened, played, hinted, shared and saved in ${name}`, async ({ baseURL }) => {
    const driver = spawn(program, [...words, `--port=${PORT}`], {
      stdio: "ignore",
      detached: true,
    });
    const isUp = () =>
      send("/status", undefined, "GET").then(
        () => true,
        () => false,
      );
    try {
      await expect.poll(isUp).toBe(true);
      const session = `/session/${(await send("/session", { capabilities: { alwaysMatch } })).sessionId}`;
      await play(session, baseURL).finally(() => send(session, undefined, "DELETE"));
    } finally {
      process.kill(-driver.pid);
      await expect.poll(isUp).toBe(false);
    }
  });
}
