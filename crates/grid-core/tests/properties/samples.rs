//! Files of five 9×9 puzzles in every format, written without the library's help.

use grid_core::{Grid, Shape};
use grid_testkit::{Rng, puzzles};

pub(crate) const RECORDS: usize = 5;

/// The text before the records, the pattern of one, and the text between and after them.
///
/// In a pattern, `$n` is the record's number, `$p` and `$z` its puzzle with dots and zeros, `$s`
/// its solution, and `$r{ROW}{BETWEEN}` its rows, in which each `.`, `0` or `_` is a cell with
/// that for a blank, or with a space for `_`.
pub(crate) const FORMATS: [[&str; 4]; 35] = [
    ["", "$p", "\n", "\n"],
    ["", "$z", "\r\n", ""],
    ["# Set 3\n", "$p ED=1.2/1.2/1.2", "\n", "\n"],
    ["5\n", "$z", "\n", "\n"],
    ["", "hard $p", "\n", "\n"],
    ["", "$n,$z,$s", "\n", "\n"],
    ["", "https://example.org/play?s=$z", "\n", "\n"],
    ["", "$r{.........}{/}", "\n", "\n"],
    ["", "$r{0,0,0,0,0,0,0,0,0}{,}", "\n", "\n"],
    ["", "Grid 0$n\n$r{000000000}{\n}", "\n", "\n"],
    ["", "$r{.........}{\n}", "\n\n", "\n"],
    ["", "$r{0 0 0 0 0 0 0 0 0}{\n}", "\n\n", "\n"],
    ["", "$r{0,0,0,0,0,0,0,0,0}{\n}", "\n,,,,,,,,\n", "\n"],
    [
        "",
        "+-------+-------+-------+\n$r{| . . . | . . . | . . . |}{\n}\n+-------+-------+-------+",
        "\n\n",
        "\n",
    ],
    [
        "",
        "+-------+-------+-------+\n$r{| _ _ _ | _ _ _ | _ _ _ |}{\n}\n+-------+-------+-------+",
        "\n\n",
        "\n",
    ],
    ["", "[Puzzle]\n$r{.........}{\n}", "\n", "\n"],
    ["5\n", "9\n$r{0 0 0 0 0 0 0 0 0}{\n}", "\n", "\n"],
    ["quizzes,solutions\n", "$z,$s", "\n", "\n"],
    ["id,puzzle,solution,clues\n", "$n,$p,$s,24", "\n", "\n"],
    ["name;puzzle\r\n", "#$n;$p", "\r\n", "\r\n"],
    ["\"answer\"\t\"question\"\n", "\"$s\"\t\"$p\"", "\n", "\n"],
    ["id,board,note\n", "$n,\"$r{.........}{\n}\",x", "\n", "\n"],
    ["id,board\n", "$n,\"[$r{[0, 0, 0, 0, 0, 0, 0, 0, 0]}{, }]\"", "\n", "\n"],
    ["", "{\"id\": $n, \"puzzle\": \"$p\", \"solution\": \"$s\"}", "\n", "\n"],
    ["", "{\"puzzle\":[$r{[0,0,0,0,0,0,0,0,0]}{,}],\"tags\":[\"a\"]}", "\n", "\n"],
    ["", "[$r{[0,0,0,0,0,0,0,0,0]}{,}]", "\n", "\n"],
    ["[\n", "  {\"id\": $n, \"puzzle\": \"$p\"}", ",\n", "\n]\n"],
    [
        "[\n",
        "  {\n    \"id\": $n,\n    \"puzzle\": \"$p\",\n    \"solution\": \"$s\"\n  }",
        ",\n",
        "\n]\n",
    ],
    ["[", "{\"id\":$n,\"puzzle\":\"$p\"}", ",", "]"],
    ["{\"name\": \"set\", \"puzzles\": [\n", "  \"$p\"", ",\n", "\n]}\n"],
    [
        "{\n \"runs\": [\n",
        "  {\n   \"question\": \"Complete this grid: $z\",\n   \"ground_truth\": \"$s\"\n  }",
        ",\n",
        "\n ]\n}\n",
    ],
    ["boards = [\n", "    [\n$r{        [0, 0, 0, 0, 0, 0, 0, 0, 0],}{\n}\n    ]", ",\n", "\n]\n"],
    ["", "[$r{[0 0 0 0 0 0 0 0 0]}{\n }]", "\n\n", "\n"],
    [
        "<?xml version=\"1.0\"?>\n<opensudoku>\n",
        "  <game data=\"$z\" />",
        "\n",
        "\n</opensudoku>\n",
    ],
    [
        "<opensudoku><folder name=\"x\">",
        "<game state=\"1\" data=\"$z\"></game>",
        "",
        "</folder></opensudoku>",
    ],
];

pub(crate) struct Sample {
    pub(crate) puzzles: Vec<Grid>,
    pub(crate) records: Vec<String>,
    frame: [&'static str; 3],
}

impl Sample {
    pub(crate) fn new([before, pattern, between, after]: [&'static str; 4], rng: &mut Rng) -> Self {
        let record = |number: usize| {
            let solution = puzzles::solved(&Shape::CLASSIC, rng);
            let puzzle = puzzles::with_holes(&solution, 40 + rng.below(20), rng);
            let digits =
                |grid: &Grid| grid.values().map(|value| value.to_string()).collect::<String>();
            let text = with_rows(pattern, &digits(&puzzle))
                .replace("$n", &number.to_string())
                .replace("$p", &digits(&puzzle).replace('0', "."))
                .replace("$z", &digits(&puzzle))
                .replace("$s", &digits(&solution));
            (puzzle, text)
        };
        let (puzzles, records) = (1..=RECORDS).map(record).unzip();
        Self { puzzles, records, frame: [before, between, after] }
    }

    pub(crate) fn text(&self) -> String {
        let [before, between, after] = self.frame;
        [before, &self.records.join(between), after].concat()
    }
}

fn with_rows(pattern: &str, digits: &str) -> String {
    let Some((before, rest)) = pattern.split_once("$r{") else { return pattern.into() };
    let (row, rest) = rest.split_once("}{").unwrap();
    let (between, after) = rest.split_once('}').unwrap();
    let mut digits = digits.chars();
    let mut fill = |character| match ".0_".contains(character).then(|| digits.next().unwrap()) {
        Some('0') if character == '_' => ' ',
        Some('0') | None => character,
        Some(given) => given,
    };
    let rows: Vec<String> = (0..9).map(|_| row.chars().map(&mut fill).collect()).collect();
    [before, &rows.join(between), after].concat()
}

/// `text` with one character lost, changed or added, or with a stretch of it lost.
pub(crate) fn damaged(text: &str, rng: &mut Rng) -> String {
    const SLIPS: &[u8] = b"z#\"',;:/<>[]{} .05";
    let slip = char::from(SLIPS[rng.below(SLIPS.len())]).to_string();
    let at = rng.below(text.len());
    let (end, slip) = match rng.below(5) {
        0 => (at + 1, ""),
        1 => (at + 1, &*slip),
        2 => (at, &*slip),
        3 => (at + rng.below(text.len() - at).min(30), ""),
        _ => (text.len(), ""),
    };
    [&text[..at], slip, &text[end..]].concat()
}
