//! The links of SudokuMaker and ISS, and custom rules in our own forms.

use grid_core::{
    Constraint, ConstraintKind, Grid, InputFormat, ReadOptions, Reader, Record, Shape,
};
use grid_testkit::{Rng, variants};
use serde_json::{Value, json};

fn read(text: &str) -> Result<Grid, String> {
    let records: Vec<_> = Reader::new(text.as_bytes()).collect();
    let [record] = <[_; 1]>::try_from(records).map_err(|_| "not one record")?;
    record.map(Record::into_grid).map_err(|error| error.message().into())
}

/// A link to a 4×4 with a given 3 at r1c2, and with `rules`.
fn link(rules: &[Value]) -> String {
    let mut cells = vec![json!({}); 16];
    (cells[1], cells[2]) = (json!({"value": 3, "given": true}), json!({"value": 1}));
    let regions = json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]});
    let constraints = [&[json!({"type": 0}), regions], rules].concat();
    let json = json!({"puzzle": {"size": 4, "cells": cells, "constraints": constraints}});
    let payload = lz_str::compress_to_encoded_uri_component(&json.to_string());
    format!("https://sudokumaker.app/?puzzle={payload}")
}

fn rules() -> [(Value, &'static str); 9] {
    [
        (json!({"type": 13, "disabled": true}), ""),
        (json!({"type": 101, "cells": [5]}), "; odd r2c2"),
        (
            json!({"type": 200, "clues": [{"edge": 9, "value": 2}], "negative": []}),
            "; difference 2 r2c1 r2c2",
        ),
        (json!({"type": 202, "clues": [{"edge": 6, "value": 5}]}), "; xv 5 r1c3 r2c3"),
        (json!({"type": 301, "cages": [{"cells": [0, 4], "value": 0}]}), "; cage r1c1 r2c1"),
        (
            json!({"type": 303, "clues": [{"corner": 7, "digits": [1]}]}),
            "; quadruple 1 r1c2 r1c3 r2c2 r2c3",
        ),
        (
            json!({"type": 408, "bulbsWithArrows": [{"bulbCells": [0], "arrows": [[0, 5, 6]]}]}),
            "; arrow r1c1 r2c2 r2c3",
        ),
        (
            json!({"type": 500, "clues": [{"outerCell": 2, "value": 4, "diagonal": -1}]}),
            "; little-killer 4 r1c3 r2c4",
        ),
        (
            json!({"type": 502, "clues": [{"outerCell": 17, "value": 3}, {"outerCell": 1}]}),
            "; x-sum 3 r2c4 r2c3 r2c2 r2c1",
        ),
    ]
}

#[test]
fn a_sudokumaker_link_has_its_rules_and_only_its_givens() {
    for (rule, words) in rules() {
        let grid = read(&link(&[rule])).unwrap();
        assert_eq!(grid.shape().to_string(), format!("sudoku 2x2{words}"));
        assert_eq!(grid.to_rows()[0], [0, 3, 0, 0]);
    }
    let code = json!({"type": 1000, "definition": {"name": "no roping"}});
    assert!(read(&link(&[code])).unwrap_err().contains("\"no roping\" is JavaScript"));
    assert!(read(&link(&[json!({"type": 304})])).unwrap_err().contains("type 304"));
    assert!(!read(&link(&[json!({"type": 2000})])).unwrap().shape().doubts().is_empty());
}

#[test]
fn sudokumakers_further_rules_refuse_what_breaks_them() {
    // Each rule, with a first row that keeps it and one that does not.
    for (rule, kept, broken) in [
        (json!({"type": 201, "clues": [{"edge": 1, "value": 2}], "negative": [2]}), "1230", "1240"),
        (json!({"type": 405, "lines": [[0, 1, 2]]}), "4320", "1240"),
        (json!({"type": 406, "lines": [[0, 1, 2]], "groups": [10, 20]}), "1230", "1320"),
        (json!({"type": 504, "clues": [{"outerCell": 6, "value": 4}]}), "3140", "3410"),
    ] {
        let shape = read(&link(std::slice::from_ref(&rule))).unwrap().shape().clone();
        let is_consistent = |row: &str| {
            let cells: Vec<_> = format!("{row:0<16}").bytes().map(|it| it - b'0').collect();
            Grid::from_cells(shape.clone(), &cells).unwrap().is_consistent()
        };
        assert!(is_consistent(kept) && !is_consistent(broken), "{rule}");
    }
}

#[test]
fn an_iss_link_is_its_string() {
    let string = ".Shape~4x4.~R1C1_1~R2C2_2_3.Cage~5~R3C3~R3C4";
    let link = format!(
        "https://sigh.github.io/Interactive-Sudoku-Solver/?q={}",
        string.replace('~', "%7E")
    );
    let grid = read(&link).unwrap();
    assert_eq!(grid.shape().to_string(), "sudoku 2x2; cage 5 r3c3 r3c4");
    assert_eq!(read(&link.replace("?q=", "?a=1&q=")).as_ref(), Ok(&grid));
    assert!(grid.has_marks() && read(string).unwrap() == grid);
}

#[test]
fn no_separator_cuts_an_iss_string_short() {
    let clean = ".Shape~4x4.~R1C1_1~R2C2_2.Thermo~R1C2~R1C3~R1C4.AntiKnight";
    let whole = read(clean).unwrap();
    for at in (1..clean.len()).filter(|&at| at > 10 && clean[at - 1..=at].contains(['.', '~'])) {
        for space in [" ", "\t"] {
            let spaced = [&clean[..at], space, &clean[at..]].concat();
            assert_eq!(read(&spaced).as_ref(), Ok(&whole), "{spaced}");
        }
    }
    for label in ["less than", "a;b", "a,b"] {
        let string = format!(".Shape~4x4.Pair~Oj~_{label}~R1C2~R1C3.~R1C1_1");
        let json = json!({"puzzle": string}).to_string();
        for text in [json, format!("puzzle\n\"{string}\""), string] {
            let grid = read(&text).unwrap();
            assert_eq!(grid.values().next(), Some(1), "{text}");
            assert_eq!(grid.shape().constraints().len(), 1, "{text}");
        }
    }
    assert_eq!(read(&format!("{clean} by someone")), Ok(whole));
    assert!(read(&format!("{clean} {clean}")).unwrap_err().contains("`Shape`"));
}

#[test]
fn each_line_of_a_wrapped_iss_string_is_in_doubt() {
    let certain = |text: &str| -> Vec<_> {
        Reader::new(text.as_bytes()).map(|it| it.unwrap().grid().shape().is_certain()).collect()
    };
    let (start, rest) = (".Shape~4x4.~R1C1_1", ".Thermo~R1C2~R1C3.Renban~R2C2~R2C3");
    assert_eq!(
        certain(&format!("{start}\n{rest}\n{rest}\n{start}\n")),
        [false, false, false, true]
    );
    assert_eq!(certain(&format!("{start}\n{start}\n\n{rest}\n")), [true; 3]);
}

/// `string` in lines of this `width`.
fn wrapped(string: &str, width: usize) -> String {
    string.as_bytes().chunks(width).map(|it| format!("{}\n", str::from_utf8(it).unwrap())).collect()
}

fn grids(text: &str) -> Vec<Grid> {
    Reader::new(text.as_bytes()).map(|it| it.expect(text).into_grid()).collect()
}

#[test]
fn an_iss_string_that_is_broken_inside_an_item_is_joined() {
    let start = ".Shape~4x4.~R1C1_1.Thermo~R1C2~R1C3";
    let ends = [
        ".NFA~QW_1fqg~~R1C1~R2C2.AntiKnight",
        ".Pair~Oj~~R2C1~R2C2.~R4C4_2_3",
        ".NoBoxes.Jigsaw~0001011122232333",
        ".Sandwich~5~R3.Diagonal~-1",
    ];
    for string in ends.map(|end| start.to_owned() + end) {
        let whole = read(&string).unwrap();
        for at in (10..string.len()).filter(|&at| !string[at..].starts_with('.')) {
            let text = format!("{}\n{}\n", &string[..at], &string[at..]);
            let both = grids(&text.repeat(2));
            assert_eq!(both, [whole.clone(), whole.clone()], "{text}");
            // One word below a string that is whole without it could be a title.
            let may_be_title =
                string[at..].chars().all(char::is_alphanumeric) && read(&string[..at]).is_ok();
            assert!(both.iter().all(|it| it.shape().is_certain() != may_be_title), "{text}");
        }
        for width in 7..=40 {
            let text = wrapped(&string, width);
            // Where each break is between items, the lines could be puzzles of their own.
            if text.lines().take(3).any(|line| !line.starts_with('.')) {
                let grid = read(&text).expect(&text);
                assert_eq!(grid.shape().to_string(), whole.shape().to_string(), "{text}");
                assert_eq!(grid.to_rows(), whole.to_rows(), "{text}");
                let last = text.lines().last().unwrap();
                if !last.chars().all(char::is_alphanumeric) {
                    assert_eq!(grid.shape().is_certain(), !text.contains("\n."), "{text}");
                }
            }
        }
    }
    assert_eq!(read(".~R1C1_1.Shape~4x\n4").map(|it| it.order()), Ok(4));
}

#[test]
fn iss_items_are_joined_below_a_lone_shape_and_up_to_their_end() {
    for text in [
        ".Shape~4x4\n.~R1C1_1\n.Cage~5~R1C2~R1C3\n.Or\n  .~R2C1_3\n  .X~R2C1~R2C2\n.End\n",
        ".Shape~4x4.Or.~R1C1_1\n.~R1C2_1.End.AntiKing\n",
    ] {
        let grid = read(text).unwrap();
        assert_eq!(Ok(&grid), read(&text.replace(['\n', ' '], "")).as_ref());
        assert!(grid.shape().is_certain());
    }
    let unclosed = ".Or.~R1C1_1\n.~R1C1_2.AntiKing\n.~R1C1_3.AntiKing\n";
    assert!(Reader::new(unclosed.as_bytes()).map(|it| it.is_ok()).eq([false, true, true]));
}

#[test]
fn whole_iss_strings_take_nothing_from_the_lines_below() {
    let strings = [".~R1C1_1.AntiKing", ".~R1C1_2.AntiKing", ".Shape~4x4.XSum~R1~3~", ".~R1C1_4."];
    let first_values =
        |text: &str| -> Vec<_> { grids(text).iter().map(|grid| grid.to_rows()[0][0]).collect() };
    assert_eq!(first_values(&strings.join("\n")), [1, 2, 0, 4]);
    let plain = format!("\n{:0<81}\n", 9);
    assert_eq!(first_values(&strings.join(&plain)), [1, 9, 2, 9, 0, 9, 4]);
    assert_eq!(first_values("1\n.AntiKing.~R1C1_1\n2\n.AntiKing.~R1C1_2\n"), [1, 2]);
    let numbered = format!("1\n{0}\n2\n{0}\n", strings[2]);
    assert_eq!(grids(&numbered), [strings[2]; 2].map(|it| read(it).unwrap()));
}

#[test]
fn a_number_that_could_end_the_iss_string_above_is_never_dropped() {
    let (cut, other) = (".~R1C1_3.XSum~R2~2", ".AntiKing.~R1C1_1");
    for text in [
        format!("{cut}\n5\n"),
        format!("{cut}\n5\n{other}\n"),
        format!("1\n{cut}\n2\n"),
        format!("1\n{cut}\n2\n2\n{other}\n"),
        format!("1\n{cut}\n5\n\n2\n{other}\n"),
        format!("{ISS_LINK}{cut}\n5\n"),
        ".~R1C1_3.XSum~R2~12~\n5\n".into(),
        ".Shape~16x16.AntiKing.~R1C1_1\n2\n".into(),
    ] {
        let error = Reader::new(text.as_bytes()).next().unwrap().expect_err(&text);
        assert!(error.message().contains("may be the end of the ISS string"), "{text}: {error}");
    }
    let both = format!("{cut}\n5\n{cut}\n5\n{other}\n");
    assert!(Reader::new(both.as_bytes()).map(|it| it.is_ok()).eq([false, false, true]));
    let numbered = format!("1\n{cut}\n2\n{cut}\n3\n{ISS_LINK}{cut}\n");
    assert_eq!(grids(&numbered), [cut; 3].map(|it| read(it).unwrap()));
}

#[test]
fn a_numbered_list_of_wrapped_iss_strings_keeps_its_numbers_apart() {
    let string = ".~R1C1_3.AntiKing.XSum~R2~21";
    for width in [9, 13, 14] {
        let list = format!("1\n{0}2\n{0}", wrapped(string, width));
        assert_eq!(grids(&list), [string; 2].map(|it| read(it).unwrap()), "{list}");
    }
}

const ISS_LINK: &str = "https://sigh.github.io/Interactive-Sudoku-Solver/?q=";

#[test]
fn a_wrapped_iss_link_is_never_read_short() {
    let string = ".Shape~4x4.~R1C1_1.Thermo~R1C2~R1C3~R1C4.Cage~7~R2C1~R2C2.AntiKing";
    let (link, whole) = (ISS_LINK.to_owned() + string, read(string).unwrap());
    for width in ISS_LINK.len() + 7..link.len() {
        let text = wrapped(&link, width);
        match link[width..].starts_with('.') {
            true => assert!(grids(&text).iter().all(|it| !it.shape().is_certain()), "{text}"),
            false => assert_eq!(read(&text).as_ref(), Ok(&whole), "{text}"),
        }
    }
    let escaped = format!("{ISS_LINK}.Shape%7E4x4.Thermo%7ER1C2%7ER1C3\n%7ER1C4\n");
    assert!(read(&escaped).is_err_and(|it| it.contains("put the string on one line")));
}

/// The grids of `text` that would be answered whatever their solutions.
fn certain_grids(text: &str) -> Vec<Grid> {
    let grids = Reader::new(text.as_bytes()).flatten().map(Record::into_grid);
    grids.filter(|grid| grid.shape().is_certain()).collect()
}

#[test]
fn however_an_iss_string_is_broken_no_part_passes_for_a_puzzle() {
    let strings = [
        ".NoBoxes.Shape~4x4.~R1C1_1.Thermo~R2C1~R2C2~R2C3.AntiKing",
        ".~R1C1_1.Thermo~R2C1~R2C2.Diagonal~1..Shape~4x4",
        ".GlobalEntropy.Skyscraper~R1~8~.Skyscraper~R6~~7.",
        ".Shape~4x4.~R1C1_1.Diagonal~1.Skyscraper~R2~2~3.",
        ".NoBoxes.Jigsaw~0001011122232333.~R1C1_1.~R2C3_2.Shape~4x4",
        ".Sandwich~12~R1.~R2C2_1_2.Windoku.XSum~R2~25",
    ];
    for (string, address) in strings.into_iter().flat_map(|it| [(it, ""), (it, ISS_LINK)]) {
        let (whole, line) = (read(string).unwrap(), format!("{address}{string}"));
        // A line that starts with `//` is a comment.
        let places = (1..line.len()).filter(|&at| !line[at..].starts_with("//"));
        let once = places.map(|at| format!("{}\n{}\n", &line[..at], &line[at..]));
        for text in once.chain((12..line.len()).map(|width| wrapped(&line, width))) {
            let quoted: String = text.lines().map(|line| format!("> {line}\n")).collect();
            let labelled = format!("1. {text}");
            for text in [text.replace('\n', "\r\n"), quoted, labelled, format!("{text}1\n"), text] {
                assert!(certain_grids(&text).iter().all(|it| *it == whole), "{text}");
            }
        }
    }
    for rest in ["~R2C3", ".DisjointSets"] {
        assert_eq!(certain_grids(&format!(".Shape~4x4.~R1C1_1.Thermo~R2C1~R2C2\n\n{rest}\n")), []);
    }
    let regions = wrapped(&"0123".repeat(16), 16);
    assert_eq!(certain_grids(&format!("ver/?q=.Shape~8x8.Jigsaw~\n{regions}")), []);
    assert_eq!(certain_grids("1. .Shape~4x4.NoBoxes.Jigsaw~\n0001011122232333\n"), []);
    assert_eq!(grids("# was x.Shape~6x6\n.Shape~4x4.~R1C1_1\n").len(), 1);
}

#[test]
fn a_title_does_not_become_a_rule_of_the_iss_string_above() {
    let (one, other) = (".Shape~4x4.~R1C1_1.Thermo~R2C1~R2C2.", ".Shape~4x4.~R1C1_2.Diagonal~1");
    let both = [one, other].map(|it| read(it).unwrap());
    for title in ["Windoku", "Thermo", "Jigsaw"] {
        for address in ["", ISS_LINK] {
            let untitled = format!("{address}{one}\n{title}\n{address}{other}\n");
            assert!(certain_grids(&untitled).iter().all(|it| both.contains(it)), "{untitled}");
            let records = Reader::new(std::io::Cursor::new(format!("Classic\n{untitled}")));
            assert!(records.flatten().map(Record::into_grid).eq(both.clone()), "{untitled}");
        }
    }
    let full = ".Shape~4x4.~R1C1_1.Diag\nonal~1.Skyscraper~R2~2~\n";
    let list = format!("1.\n{full}2.\n{other}\n");
    assert_eq!(grids(&list), [read(&full.replace('\n', "")).unwrap(), both[1].clone()]);
}

#[test]
fn a_pipe_has_an_iss_string_answered_before_its_next_line() {
    let (first, second) = (&b".Shape~4x4.~R1C1_1\n"[..], &b"~R1C2_2\n"[..]);
    let (mut reader, mut records) = (Reader::new(std::io::Read::chain(first, second)), Vec::new());
    reader.read_batch(&mut records);
    assert!(matches!(records[..], [Ok(_)]));
    assert!(reader.next().unwrap().unwrap_err().message().contains("the ISS string above"));
}

#[test]
fn a_wrapped_iss_string_that_is_not_read_says_why() {
    let error = read(".Shape~4x4.Thermo~R1\nC1~R1C5\n").unwrap_err();
    assert!(error.contains("lines 1 to 2") && error.contains("R1C5"), "{error}");
    let error = read("Mine: .Shape~4x4.Thermo~R1C1~R1C2\n~R1C3\n").unwrap_err();
    assert!(error.contains("put the string on one line"), "{error}");
    let long = wrapped(&format!(".Thermo{}", "~R1C1".repeat(220_000)), 1000);
    assert!(Reader::new(long.as_bytes()).all(|it| it.is_err()));
}

#[test]
fn a_rule_of_regions_needs_some() {
    for rule in ["region-sum r1c2 r1c3", "any-of odd r1c1 or region-sum r1c2 r1c3 end"] {
        let under = |base: &str| read(&format!("# rules: {base} {rule}\n1..............2"));
        assert_eq!(
            under("mudoku").unwrap_err(),
            "the region sum line at r1c2 is in no block or region"
        );
        assert_eq!(under("").unwrap().shape().block_size(), Some((2, 2)));
        assert!(under("mudoku region r1c1 r1c2 r2c1 r3c1").is_ok());
    }
    assert!(read(".Shape~4x4.NoBoxes.RegionSumLine~R1C1~R1C2").unwrap_err().contains("no block"));
}

#[test]
fn custom_rules_are_stated_in_english() {
    let in_words =
        |rule: &str| format!("2x2 {rule}").parse::<Shape>().unwrap().constraints()[0].in_words();
    for (rule, words) in [
        ("table 1 2 4 r1c1", "r1c1 is 1, 2 or 4."),
        (
            "table 1:2 2:4 r1c1 r1c2 name=double",
            "Rule \"double\": r1c1 and r1c2 are, in that order, 1-2 or 2-4.",
        ),
        ("table 1:2 r1c1 r1c2 sentence=Mind%20@%20it.", "The rule at r1c1 and r1c2: Mind @ it."),
        ("weighted-sum 3 -1 2 -1 r1c1 r1c2 r2c1", "-r1c1 + 2 × r1c2 - r2c1 equals 3."),
        (
            "automaton 0:1:1 0:3:1 0:2:0 1:2:0 0 r1c1 r1c2",
            "The digits in r1c1 and r1c2, read in turn, lead from state 0 to state 0 (in state 0, \
             digit 2 leads to state 0, and 1 or 3 leads to state 1; in state 1, digit 2 leads to state 0).",
        ),
        (
            "any-of odd r1c1 or even r1c2 any-of less r1c3 r1c4 or arrow r2c1 r2c2 r2c3 end end",
            "Either r1c1 is odd; or r1c2 is even and (either r1c3 is lower than r1c4, or r2c1 is \
             the sum of r2c2 and r2c3).",
        ),
    ] {
        assert_eq!(in_words(rule), words);
    }
    let large = format!("table {} r1c1 r1c2", "1:2 ".repeat(101));
    assert_eq!(in_words(&large), "The rule at r1c1 and r1c2 is a table that is too long to state.");
}

#[test]
fn every_kind_in_an_option_is_stated_with_its_cells() {
    let (rng, empty) = (&mut Rng::new(3), Grid::empty("2x2".parse().unwrap()));
    let mut stated = 0;
    for &kind in ConstraintKind::ALL.iter().filter(|it| !it.is_custom()) {
        let grid = variants::with_random(&empty, kind, false, rng).unwrap();
        let choice = Constraint::any_of([grid.shape().constraints().to_vec()]);
        if empty.shape().clone().with_constraints([choice.clone()]).is_ok() {
            let words = choice.in_words();
            assert!(choice.cells().iter().all(|it| words.contains(&it.to_string())), "{words}");
            stated += 1;
        }
    }
    assert!(stated > 30);
}

#[test]
fn an_empty_list_among_other_text_is_no_empty_collection() {
    let options = ReadOptions::new().format(InputFormat::Json);
    let records = |text: &str| Reader::with_options(text.as_bytes(), options.clone()).count();
    assert_eq!(["[]", "// none\npuzzles = [];\n"].map(records), [0; 2]);
    assert_eq!(["junk [] more", "[]\njunk\n", "junk\n[]\n"].map(records), [1; 3]);
}

#[test]
fn an_iss_rule_that_excludes_nothing_or_has_a_large_modulus_is_read() {
    let rules = |string| read(string).unwrap().shape().constraints().len();
    assert_eq!(rules(".Shape~4x4.Or.WhiteDot~R1C1~R1C3.~R1C1_1.End"), 0);
    assert_eq!(rules(".Shape~4x4.Modular~5~R1C1~R2C2"), 1);
}

#[test]
fn custom_rules_read_the_same_from_json_and_from_words() {
    let cells = json!([[1, 1], [1, 2]]);
    let sum = json!({"kind": "weighted-sum", "cells": cells, "weights": [2, -1], "total": -1});
    let constraints = json!([
        {"kind": "table", "cells": cells, "rows": [[1, 2]], "name": "a pair"},
        {"kind": "automaton", "cells": cells, "transitions": [[0, 1, 0]], "accepting": [0]},
        {"kind": "any-of", "options": [[sum], ["odd r1c1"]]},
    ]);
    let grid = read(
        &json!({"puzzle": "................", "box": [2, 2], "constraints": constraints})
            .to_string(),
    );
    let words = "sudoku 2x2; table 1:2 r1c1 r1c2 name=a%20pair; automaton 0:1:0 0 r1c1 r1c2; \
                 any-of weighted-sum -1 2 -1 r1c1 r1c2 or odd r1c1 end";
    assert_eq!(grid.unwrap().shape().to_string(), words);
}

#[test]
fn damage_is_an_error_or_a_grid_that_can_be_checked() {
    let rng = &mut Rng::new(25);
    let string = ".Shape~6x6.Replicate~J.Or.NFA~QW_1fqg~~R1C1~-~R2C2.Regex~W14xXXsyLDN9MS4q~R1C1~R1C2.End.End\
                  .SumLine~5~R1C1~R2C1~LOOP.PairX~Oj~_a~R1C1~R2C2~R3C3.Sum~0_=_1_-2~R1C1~R6C6.XSum~R2~8~9";
    let mut errors = 0;
    for round in 0..2000 {
        let (rule, _) = &rules()[rng.below(9)];
        let mut text = if round % 2 == 0 { string.into() } else { rule.to_string() }.into_bytes();
        let places: Vec<_> =
            (0..text.len()).filter(|&at| round % 2 == 0 || text[at].is_ascii_digit()).collect();
        for _ in 0..=rng.below(2) {
            let bytes: &[u8] = if round % 2 == 0 { b".~_-0179RCAg" } else { b"123456789" };
            text[places[rng.below(places.len())]] = bytes[rng.below(bytes.len())];
        }
        let text = String::from_utf8(text).unwrap();
        let text =
            if round % 2 == 0 { text } else { link(&[serde_json::from_str(&text).unwrap()]) };
        errors += usize::from(read(&text).map(|grid| grid.check()).is_err());
    }
    assert!((200..1900).contains(&errors), "{errors}");
}
