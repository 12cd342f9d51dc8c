import { PUZZLE, SOLUTION, expect, fixture, grid, test } from "./user.js";

const WITH_CHAINS = /^([\d.]{81})\s+7\.[12]/m.exec(fixture("rated.txt"))[1];

test("a hint comes in three degrees, as the command gives them", async ({ user, page }) => {
  const { where, technique, steps } = JSON.parse(grid("hint -f json", PUZZLE));
  const hints = page.getByRole("region", { name: "Hints" });
  await user.open(PUZZLE);
  await user.button("Hint").click();
  await expect(hints).toContainText(`Look at ${where}.`);
  await expect(hints).not.toContainText(technique);
  await user.button("Which technique?").click();
  await expect(hints).toContainText(technique);
  await user.button("Show the move").click();
  await expect(page.getByText(steps[0].message)).toBeVisible();
  await user.button("Play it").click();
  const { cell, value } = steps.at(-1).placement;
  await expect(user.cell(...cell)).toHaveAccessibleName(new RegExp(`: ${value}$`));
});

test("hints respect marks, and find what was struck or written by mistake", async ({
  user,
  page,
}) => {
  await user.open(PUZZLE);
  await user.cell(1, 3).click();
  await user.keys("Control+Digit1", "h");
  await expect(page.getByText("A candidate was struck from r1c3")).toBeVisible();
  await user.button("Which one?").click();
  await user.button("Put back").click();
  await expect(user.cell(1, 3)).toHaveAccessibleName(/marks 1 4/);
  await user.keys("1", "h");
  await expect(page.getByText("The 1 in r1c3 is wrong.")).toBeVisible();
  await expect(user.cell(1, 3)).toHaveAccessibleName(/a mistake/);
});

test("the solution goes forwards and back, and leaves the game alone", async ({ user, page }) => {
  await user.open(PUZZLE);
  await user.button("Step by step").click();
  await page.getByLabel("Choose a step").press("End");
  expect(await user.line()).toBe(SOLUTION);
  await user.button("Previous step").click();
  expect((await user.line()).split(".")).toHaveLength(2);
  await user.keys("Escape");
  expect(await user.line()).toBe(PUZZLE);
});

test("a chain is drawn link by link", async ({ user, page }) => {
  const { steps } = JSON.parse(grid("explain -f json", WITH_CHAINS));
  const nth = steps.findIndex((step) => step.chains.length === 1);
  const arrows = (links) => links.flatMap((link) => link.causes).length;
  const [chain] = steps[nth].chains;
  await user.open(WITH_CHAINS);
  await user.button("Step by step").click();
  await page.getByLabel("Choose a step").fill(`${nth}`);
  await expect(page.locator(".arrow")).toHaveCount(arrows(chain));
  await expect(page.locator(".cells .struck")).toHaveCount(steps[nth].eliminations.length);
  for (const [last, { reason }] of chain.entries()) {
    await user.button("Next link").click();
    await expect(page.locator(".arrow")).toHaveCount(arrows(chain.slice(0, last + 1)));
    await expect(page.getByText(`Link ${last + 1} of`)).toContainText(last > 0 ? reason : "If");
  }
});
