import { PUZZLE, expect, test } from "./user.js";

async function openEmptyGrid(user, size) {
  await user.button("New").click();
  await user.page
    .getByRole("region", { name: "Type its givens" })
    .getByLabel("Size")
    .selectOption(`${size}`);
  await user.button("Open an empty grid").click();
  await expect(user.button("Start playing")).toBeVisible();
}

test("givens are typed at once, with blanks and Backspace, by keys or by buttons", async ({
  user,
  page,
}) => {
  await openEmptyGrid(user, 4);
  await page.keyboard.type("1.32");
  await user.keys("Backspace", "Backspace", "4");
  for (const name of ["Blank", "3"]) await user.button(name).click();
  await expect.poll(() => user.line()).toBe("1.4.3...........");
});

test("a value of two digits erases no given", async ({ user, page }) => {
  await openEmptyGrid(user, 16);
  await page.keyboard.type("5 12 1 10.3 17");
  const values = ["5", "12", "1", "10", "empty", "3", "1", "7"];
  for (const [nth, value] of values.entries())
    await expect(user.cell(1, nth + 1)).toHaveAccessibleName(new RegExp(`: ${value}\\b`));
});

test("the keys are SudokuPad's, also after a click on a button", async ({ user, page }) => {
  await user.open(PUZZLE);
  await user.cell(1, 3).click();
  await user.keys("Shift+Digit1", "Control+Digit2", "Control+Shift+Digit7");
  await expect(user.cell(1, 3)).toHaveAccessibleName(/marks 2, corner marks 1, colour 7$/);
  await user.button("Undo").click();
  await expect(user.cell(1, 3)).toBeFocused();
  await user.keys("Space", "4", "v", "3");
  await page.reload();
  await expect(user.cell(1, 3)).toHaveAccessibleName(/marks 2, corner marks 1 4, colour 3$/);
  await user.cell(1, 3).click();
  await user.button("Copy link").click();
  await expect(page.getByLabel("Link", { exact: true })).toBeVisible();
  await user.keys("4");
  await expect(user.cell(1, 3)).toHaveAccessibleName(/: 4, colour 3$/);
  await page.getByLabel("With my position").check();
  await expect(page.getByLabel("Link", { exact: true })).toBeHidden();
});

test("on AZERTY, Shift types a value, and so does a paste", async ({ user, page }) => {
  await user.open(PUZZLE);
  await user.cell(1, 3).click();
  await page.dispatchEvent("body", "keydown", {
    key: "4",
    code: "Digit4",
    shiftKey: true,
    bubbles: true,
  });
  await user.cell(1, 4).click();
  await user.paste("6");
  await expect.poll(() => user.line()).toBe(`5346${PUZZLE.slice(4)}`);
});

test("a Russian keyboard has the same keys, and a pasted number is no puzzle", async ({
  user,
  page,
}) => {
  await user.open(PUZZLE);
  await user.cell(1, 3).click();
  await page.dispatchEvent("body", "keydown", { key: "ч", code: "KeyX", bubbles: true });
  await user.keys("4", "Control+Digit2", "1", "Backspace");
  await expect(user.cell(1, 3)).toHaveAccessibleName(/marks 2$/);
  await user.button("New").click();
  await user.paste("5");
  await expect(page.getByText(/one number is no puzzle/i)).toBeVisible();
});

test("a pause hides the board and stops the clock, and Restart resets it", async ({
  user,
  page,
}) => {
  await page.clock.install();
  await user.open(PUZZLE);
  await page.clock.runFor(65_000);
  await user.keys("p");
  await expect(user.board).toBeHidden();
  await page.clock.runFor(120_000);
  await user.button("Resume").click();
  await expect(page.getByRole("timer")).toHaveText(/^1:/);
  await user.button("Restart").click();
  await expect(page.getByRole("timer")).toHaveText(/^0:0/);
});

test.describe("on a short phone", () => {
  test.use({ viewport: { width: 375, height: 553 }, hasTouch: true, isMobile: true });

  test("the board stays in view beside a hint", async ({ user }) => {
    await user.open(PUZZLE);
    await user.button("Edit givens").scrollIntoViewIfNeeded();
    await expect(user.board).toBeInViewport({ ratio: 1 });
  });

  test("the reason for a clash and Undo are in view, and a tap may slip", async ({
    user,
    page,
  }) => {
    await user.open(`# rules: sudoku\n.23456456123231564564231312645645312`);
    const { x, y, width } = await user.cell(1, 1).boundingBox();
    await page.mouse.move(x + width - 2, y + 15);
    await page.mouse.down();
    await page.mouse.move(x + width + 3, y + 15);
    await page.mouse.up();
    await expect(user.board.getByRole("gridcell", { selected: true })).toHaveCount(1);
    await user.button("2").tap();
    await expect(page.getByRole("listitem").first()).toBeInViewport({ ratio: 1 });
    await user.button("1").tap();
    for (const part of [page.getByText("✓ Solved"), user.button("Undo"), user.board])
      await expect(part).toBeInViewport({ ratio: 1 });
  });
});
