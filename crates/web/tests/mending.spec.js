import { PUZZLE, SOLUTION, expect, grid, test } from "./user.js";

test("a mistyped given is shown, and one press mends it", async ({ user }) => {
  await user.open(PUZZLE.replace("53", "52"));
  await expect(user.cell(1, 2)).toHaveAccessibleName(/a mistake/);
  await user.button("Change the 2 in r1c2 to 3").click();
  await expect(user.verdict).toContainText("Unique");
  expect(await user.line()).toBe(PUZZLE);
});

test("one press adds the givens that a puzzle lacks", async ({ user, page }) => {
  await user.open(`${".".repeat(27)}${PUZZLE.slice(27)}`);
  await page.getByRole("button", { name: /^Add \d+ givens/ }).click();
  await expect(user.verdict).toContainText("Unique");
});

test("pasted marks are the player's, and a hint finds the one that was struck", async ({
  user,
  page,
}) => {
  await user.open(grid("show -f marks", PUZZLE).replace("124", "12 "));
  await expect(user.verdict).toContainText("Unique");
  await user.button("Hint").click();
  await expect(page.getByText("A candidate was struck from r1c3")).toBeVisible();
  await user.button("Solve").click();
  await expect(page.getByText("Solved: every rule holds")).toBeVisible();
  expect(await user.line()).toBe(SOLUTION);
});

test("a mend keeps the player's entries, and pasted marks as notes", async ({ user }) => {
  await user.open(grid("show -f marks", PUZZLE).replace("124", "12 ").replace("3", "2"));
  await user.cell(9, 1).click();
  await user.keys("3");
  await user.button("Change the 2 in r1c2 to 3").click();
  await expect(user.verdict).toContainText("Unique");
  await expect(user.cell(1, 3)).toHaveAccessibleName(/marks 1 2/);
  await expect(user.cell(9, 1)).toHaveAccessibleName(/: 3\b/);
});

test("a variant is made at a level, and explained from the player's position", async ({
  user,
  page,
}) => {
  await user.button("New").click();
  const form = page.getByRole("region", { name: "Generate" });
  for (const [label, value] of [
    ["Kind", "Killer"],
    ["Size", "6"],
    ["Level", "medium"],
  ])
    await form.getByLabel(label).selectOption(value);
  await user.button("Generate").click();
  await expect(user.verdict).toContainText("Medium");
  await user.cell(1, 1).click();
  await user.button("Reveal cell").click();
  await user.button("Step by step").click();
  await expect(page.getByText(/^Step 1 of/)).toBeVisible();
  expect(await user.line()).toMatch(/^\d\.{35}$/);
  await expect(user.board.getByRole("gridcell", { name: /in the clue/ }).first()).toBeVisible();
  await page.getByLabel("Choose a step").press("ArrowRight");
  await expect(page.getByText(/^Step 2 of/)).toBeVisible();
  await user.button("New").click();
  await expect(page.getByText(/Medium · \w+ \d+, \d{4} · 1 move/)).toBeVisible();
});
