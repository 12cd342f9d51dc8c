import { test as bare } from "@playwright/test";

import { PUZZLE, User, expect, grid, test } from "./user.js";

async function linkWithOneMove(user) {
  await user.open(PUZZLE);
  await user.cell(1, 3).click();
  await user.keys("4");
  await user.page.getByLabel("With my position").check();
  await user.button("Copy link").click();
  return user.page.getByLabel("Link", { exact: true }).inputValue();
}

test("a link opened again goes on where it was left, with any full stop after it", async ({
  user,
  browser,
}) => {
  const [link, friend] = [await linkWithOneMove(user), new User(await browser.newPage())];
  await friend.page.goto(`${link}).`);
  await friend.cell(1, 4).click();
  await friend.keys("6");
  await friend.page.goto("about:blank");
  await friend.page.goto(link);
  await expect.poll(() => friend.page.url()).not.toContain("#");
  await expect.poll(() => friend.line()).toBe(`5346${PUZZLE.slice(4)}`);
});

test("a link outlives a failure to load the engine", async ({ user, browser }) => {
  const link = await linkWithOneMove(user);
  const friend = new User(await browser.newPage({ serviceWorkers: "block" }));
  await friend.page.route("**/*.wasm", (route) => route.abort(), { times: 1 });
  await friend.page.goto(link);
  await expect(friend.button("Try again")).toBeVisible();
  expect(friend.page.url()).toBe(link);
  await friend.button("Try again").click();
  await expect.poll(() => friend.line()).toBe(`534${PUZZLE.slice(3)}`);
});

test("options for reading hold for one text", async ({ user, page }) => {
  await user.button("New").click();
  await page.getByText("How to read it", { exact: true }).click();
  await page.getByLabel("Rules", { exact: true }).fill("mudoku");
  await user.open(PUZZLE);
  await expect(user.verdict).toContainText("Ambiguous");
  await user.open(PUZZLE);
  await expect(user.verdict).toContainText("Unique");
});

test("a finished batch is there after a reload", async ({ user, page }) => {
  await user.drop("many.txt", grid("generate -n 30 --seed 1"));
  const ratings = await user.download("Download ratings");
  await page.reload();
  await user.button("Batch").click();
  expect(await user.download("Download ratings")).toBe(ratings);
});

test("a booklet that cannot be made ends with the reason", async ({ user, page }) => {
  await user.button("Print").click();
  const form = page.getByRole("region", { name: "A booklet" });
  for (const [label, value] of [
    ["Kind", "Mudoku"],
    ["Size", "4"],
    ["Level", "diabolical"],
  ])
    await form.getByLabel(label).selectOption(value);
  await user.button("Download the booklet").click();
  await expect(form).toContainText("seem not to exist");
});

bare(
  "after one visit it works with no network, and can be installed",
  async ({ browser, baseURL }) => {
    const context = await browser.newContext({ serviceWorkers: "allow" });
    const user = new User(await context.newPage());
    await user.page.goto(baseURL);
    await user.page.waitForFunction(() => navigator.serviceWorker.controller);
    const devTools = await context.newCDPSession(user.page);
    expect((await devTools.send("Page.getAppManifest")).errors).toEqual([]);
    await context.setOffline(true);
    await user.page.reload();
    await user.open(PUZZLE);
    await expect.poll(() => user.line()).toBe(PUZZLE);
  },
);
