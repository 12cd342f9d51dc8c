import { PUZZLE, SOLUTION, expect, fixture, grid, test } from "./user.js";

test("an ambiguous puzzle shows two solutions, and where they differ", async ({ user, page }) => {
  // The 1s and 3s in these four cells can change places.
  const cells = [32, 35, 41, 44];
  await user.open([...SOLUTION].map((it, cell) => (cells.includes(cell) ? "." : it)).join(""));
  await expect(user.verdict).toContainText("Ambiguous");
  await expect(page.getByText("They differ in 4 cells: r4c6, r4c9, r5c6, r5c9.")).toBeVisible();
  // On the board, and in each of the two solutions.
  await expect(page.getByRole("gridcell", { name: "differs" })).toHaveCount(3 * 4);
});

test("an unsolvable puzzle has its reasons", async ({ user, page }) => {
  await user.open(`55${PUZZLE.slice(2)}`);
  await expect(user.verdict).toContainText("Unsolvable");
  await expect(page.getByRole("list", { name: "Conflicts" })).toContainText("row 1");
});

test("unreadable text has its place and cause, and names stay text", async ({ user, page }) => {
  const text = fixture("formats/cases/bad-ragged-row.txt");
  await user.drop("<img src=x>.txt", text);
  await expect(page.getByRole("alert")).toContainText(
    "<img src=x>.txt: line 5, column 1: this row has 8 cells, expected 9",
  );
  await user.drop("<b>bold</b>", PUZZLE);
  await expect(page.getByRole("heading", { name: "<b>bold</b>" })).toBeVisible();
});

test("each variant gets the command's solution", async ({ user }) => {
  const ids = fixture("variants/tatham.txt")
    .split("\n")
    .filter((it) => /^\d/.test(it));
  const link = grid("generate --variant killer --seed 1 -f link").trim();
  expect(ids.length).toBeGreaterThan(3);
  for (const text of [...ids, link]) {
    await user.open(text);
    await user.button("Solve").click();
    expect(await user.line()).toBe(
      JSON.parse(grid("solve -f json", text)).solution.flat().join(""),
    );
  }
});

test("a setter's title and rules are shown, as text", async ({ user, page }) => {
  const words = { title: "<i>Dots</i>", author: "Anon", ruleset: "Count <b>twice</b>." };
  await user.open(JSON.stringify({ ...JSON.parse(grid("show -f fpuzzles", PUZZLE)), ...words }));
  await expect(page.getByRole("heading", { name: "<i>Dots</i>, by Anon" })).toBeVisible();
  await expect(page.getByText(words.ruleset, { exact: true })).toBeVisible();
});

test("pencil marks come in", async ({ user }) => {
  await user.open(grid("show -f marks", PUZZLE));
  await expect(user.cell(1, 3)).toHaveAccessibleName(/marks 1 2 4/);
  await expect(user.verdict).toContainText("Unique");
});

test("typed givens are judged as they come", async ({ user, page }) => {
  await user.button("New").click();
  await page.getByRole("region", { name: "Type its givens" }).getByLabel("Size").selectOption("4");
  await user.button("Open an empty grid").click();
  await expect(user.verdict).toContainText("Ambiguous");
  await user.cell(1, 1).click();
  await user.keys("1", "1");
  await expect(user.verdict).toContainText("Unsolvable");
  await user.keys("ArrowLeft", "2");
  await user.button("Start playing").click();
  await expect(user.button("Hint")).toBeVisible();
  await expect(user.cell(1, 2)).toHaveAccessibleName(/2, given/);
});

test("a generated puzzle has its level, and a hopeless search can be cancelled", async ({
  user,
  page,
}) => {
  const form = page.getByRole("region", { name: "Generate" });
  await user.button("New").click();

  await form.getByLabel("Level").selectOption("diabolical");
  await form.getByLabel("Kind").selectOption("Killer");
  await form.getByLabel("Size").selectOption("4");
  // Clicks from outside the page could come after the search has given up.
  await form.evaluate(async (section) => {
    section.querySelector("button.primary").click();
    await new Promise((resolve) => setTimeout(resolve, 50));
    section.querySelector(".busy button").click();
  });
  await expect(form).toContainText("Cancelled");
  await form.getByLabel("Kind").selectOption("Sudoku");
  await form.getByLabel("Size").selectOption("9");
  await form.getByLabel("Level").selectOption("hard");
  await user.button("Generate").click();
  await expect(user.verdict).toContainText("Hard");
  expect(JSON.parse(grid("rate -f json", await user.line())).level).toBe("hard");
});

test("a bare 6×6 is what it shows itself to be", async ({ user }) => {
  for (const name of ["bare-6x6.txt", "latin-6x6.txt"]) {
    const [line] = grid("show -f line", fixture(`rules/${name}`)).split("\n");
    await user.open(line);
    await expect.poll(() => user.line()).toBe(line);
    await user.button("Solve").click();
    expect(await user.line()).toBe(JSON.parse(fixture("rules/expected.json"))[name].solutions[0]);
  }
});

test("rules that cannot be read are left out only when asked", async ({ user, page }) => {
  await user.paste(fixture("rules/setter-drawings.json"));
  await expect(page.getByRole("alert")).toContainText("it has drawings");
  await page.getByLabel("Known rules only").check();
  await user.button("Open").click();
  await expect(user.verdict).toContainText("Ambiguous");
});

test("a file in UTF-16 is read by its byte-order mark", async ({ user, page }) => {
  await user.button("New").click();
  const buffer = Buffer.from(`\uFEFF${PUZZLE}`, "utf16le");
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer });
  await expect.poll(() => user.line()).toBe(PUZZLE);
});
