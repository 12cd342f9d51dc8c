import { PUZZLE, SOLUTION, User, expect, grid, test } from "./user.js";

test("a game is won by the keyboard alone", async ({ user, page }) => {
  await user.open(PUZZLE);
  await user.keys("Tab");
  while (!(await user.cell(1, 1).evaluate((it) => it === document.activeElement)))
    await user.keys("Tab");
  for (const [cell, value] of [...SOLUTION].entries()) {
    await user.keys(value, "ArrowRight", ...(cell % 9 === 8 ? ["ArrowDown"] : []));
  }
  await expect(page.getByText("Solved: every rule holds")).toBeVisible();
});

test("marks, conflicts, undo and redo survive a reload", async ({ user, page }) => {
  await user.open(PUZZLE);
  await user.button("Fill marks").click();
  await expect(user.cell(1, 3)).toHaveAccessibleName(/marks 1 2 4$/);
  await user.cell(1, 3).click();
  await user.keys("Control+Digit1", "ArrowRight", "2");
  await expect(user.cell(1, 3)).toHaveAccessibleName(/marks 4$/);
  await user.keys("5");
  await page.reload();
  await expect(user.cell(1, 1)).toHaveAccessibleName(/in conflict/);
  await expect(page.getByRole("list", { name: "Conflicts" })).toContainText("row 1");
  await user.keys("Control+z", "Control+z");
  await expect(user.cell(1, 3)).toHaveAccessibleName(/marks 2 4$/);
  await user.button("Redo").click();
  await expect(user.cell(1, 4)).toHaveAccessibleName(/: 2$/);
});

test("two digits make one value, and one move", async ({ user, page }) => {
  await user.open(`1${".".repeat(255)}`.replace(/\.$/, "G"));
  await user.cell(2, 2).click();
  await page.keyboard.type("12");
  await expect(user.cell(2, 2)).toHaveAccessibleName(/: 12$/);
  await user.keys("Control+z");
  await expect(user.cell(2, 2)).toHaveAccessibleName(/empty/);
});

test("a link holds the puzzle, and the position if wanted", async ({ user, page, browser }) => {
  await user.open(PUZZLE);
  await user.cell(1, 3).click();
  await user.keys("4");
  for (const expected of [PUZZLE, `534${PUZZLE.slice(3)}`]) {
    await page.getByLabel("With my position").setChecked(expected !== PUZZLE);
    await page
      .getByLabel("Link", { exact: true })
      .evaluateAll((all) => all.map((it) => it.remove()));
    await user.button("Copy link").click();
    const [link, friend] = [
      await page.getByLabel("Link", { exact: true }).inputValue(),
      new User(await browser.newPage()),
    ];
    await friend.page.goto(link);
    await expect.poll(() => friend.line()).toBe(expected);
    await friend.page.goto(link.slice(0, -9));
    await expect(friend.page.getByText("This link is damaged")).toBeVisible();
  }
});

test("version 1 of a saved game opens, and a later one is left alone", async ({ user, page }) => {
  const puzzle = { rules: "mudoku 2", values: [1, 0, 0, 0], marks: [null, null, null, null] };
  const position = { ...puzzle, values: [1, 2, 0, 0] };
  const past = [[[1, [0, null], [2, null]]]];
  const game = {
    id: "a",
    title: "Old",
    description: "",
    notes: [],
    puzzle,
    position,
    isDraft: false,
    past,
    future: [],
    seconds: 61,
  };
  const saved = {
    "grid.game.a": JSON.stringify({ version: 1, time: 1, game }),
    "grid.game.b": '{"version":3}',
  };
  await page.evaluate((items) => Object.assign(localStorage, items), saved);
  await user.button("New").click();
  await expect(page.getByText("1 saved game cannot be opened")).toBeVisible();
  await user.button("Old").click();
  await expect.poll(() => user.line()).toBe("12..");
  expect(await page.evaluate(() => localStorage.getItem("grid.game.b"))).toBe(saved["grid.game.b"]);
});

test("no move is lost to another tab, or to other puzzles", async ({ user, page, context }) => {
  await user.open(PUZZLE);
  const other = new User(await context.newPage());
  await other.page.goto("");
  await other.cell(1, 3).click();
  await other.keys("4");
  await expect(user.cell(1, 3)).toHaveAccessibleName(/: 4$/);
  await other.page.close();
  await page.reload();
  await expect(user.cell(1, 3)).toHaveAccessibleName(/: 4$/);
  for (const text of [SOLUTION, ".".repeat(81), PUZZLE]) await user.open(text);
  await expect(user.cell(1, 3)).toHaveAccessibleName(/: 4$/);
});

test("erasing a value gives back the marks that it struck", async ({ user }) => {
  await user.open(PUZZLE);
  await user.button("Fill marks").click();
  await expect(user.cell(1, 3)).toHaveAccessibleName(/marks 1 2 4$/);
  await user.cell(1, 4).click();
  await user.keys("2");
  await expect(user.cell(1, 3)).toHaveAccessibleName(/marks 1 4$/);
  await user.keys("Delete");
  await expect(user.cell(1, 3)).toHaveAccessibleName(/marks 1 2 4$/);
});

test("Back leads from another view to the game", async ({ user, page }) => {
  await user.button("Batch").click();
  await page.goBack();
  await expect(user.board).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({
    viewport: { width: 320, height: 640 },
    hasTouch: true,
    isMobile: true,
    colorScheme: "dark",
  });

  test("touch writes, and no view is wider than the screen", async ({ user, page }) => {
    await user.drop("many.txt", grid("generate -n 30 --seed 1"));
    await expect(user.button("Download ratings")).toBeVisible();
    await user.open(PUZZLE);
    await user.cell(1, 3).tap();
    await user.button("Centre").tap();
    await user.button("4").tap();
    await expect(user.cell(1, 3)).toHaveAccessibleName(/marks 4/);
    for (const view of ["New", "Batch", "Print", "Play"]) {
      await user.button(view).tap();
      expect(
        await page.evaluate(() => document.documentElement.scrollWidth),
        view,
      ).toBeLessThanOrEqual(320);
    }
  });
});
