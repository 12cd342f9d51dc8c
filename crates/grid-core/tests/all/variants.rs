//! Constraints: what they mean, and their formats.

use grid_core::{ConstraintKind as Kind, ErrorKind, Grid, Headings, Layout, Reader, Shape};
use grid_testkit::{Rng, puzzles, variants};

const SQUARE: &[u8] = &[1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];

fn reasons(rules: &str) -> Vec<String> {
    Grid::from_cells(format!("2x2 {rules}").parse().unwrap(), SQUARE).unwrap().check().reasons()
}

/// Each case is worked out from the rule's definition, on this square:
///
/// ```text
/// 1 2 3 4
/// 3 4 1 2
/// 2 1 4 3
/// 4 3 2 1
/// ```
#[test]
fn each_rule_says_what_is_wrong() {
    let table =
        std::fs::read_to_string(grid_testkit::fixtures().join("variants/reasons.tsv")).unwrap();
    let mut kinds = Vec::new();
    for line in table.lines().skip(1) {
        let [met, broken, reason] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        assert_eq!(reasons(met), [""; 0], "{met}");
        assert_eq!(reasons(broken).first().map(String::as_str), Some(reason), "{broken}");
        kinds.extend(
            format!("2x2 {broken}")
                .parse::<Shape>()
                .unwrap()
                .constraints()
                .iter()
                .map(|it| it.kind()),
        );
    }
    // The square's rows and blocks all index themselves, but those of its mirror image do not.
    for (rule, reason) in [
        ("column-indexer r3c1", "the column indexer at r3c1 points to r3c3, which holds 4, not 1"),
        ("box-indexer r1c3", "the box indexer at r1c3 points to r1c4, which holds 4, not 1"),
    ] {
        let shape: Shape = format!("2x2 {rule}").parse().unwrap();
        kinds.push(shape.constraints()[0].kind());
        let mirrored = Grid::from_cells(shape, &[1, 3, 2, 4, 2, 4, 1, 3, 3, 1, 4, 2, 4, 2, 3, 1]);
        assert_eq!(
            (reasons(rule), mirrored.unwrap().check().reasons()),
            (vec![], vec![reason.to_owned()])
        );
    }
    assert_eq!(Kind::ALL.iter().find(|kind| !kinds.contains(kind)), None);
}

#[test]
fn bad_constraints_are_named() {
    for (rules, message) in [
        ("2x2 cage 3 r1c1 r5c1", "r5c1 of the cage at r1c1 is outside the 4x4 grid"),
        ("2x2 region r1c1 r1c2", "the region at r1c1 has 2 cells, expected 4"),
        (
            "mudoku 2 region r1c1 r1c2 region r1c2 r2c2",
            "the region at r1c2 shares r1c2 with another",
        ),
        ("2x2 sandwich 0 r1c2 r1c3 r1c4", "expected a whole row or column"),
        ("2x2 whispers r1c1 r1c2", "needs a value"),
        ("2x5 arrow 2 r1c1 r1c2 r1c3", "has a pill"),
        ("2x3 windoku", "order 4, 9 or 16"),
        ("mudoku 5 disjoint", "needs every cell to be in a block"),
        ("5x5 diagonal", "limited to order 16"),
        ("2x2 diagonal wiggle", "unknown rule \"wiggle\""),
    ] {
        let error = rules.parse::<Shape>().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

fn samples() -> impl Iterator<Item = Grid> {
    let mut rng = Rng::new(1);
    Kind::ALL.iter().cycle().take(4 * Kind::ALL.len()).filter_map(move |&kind| {
        let shape = ["2x2", "2x3", "3x3", "mudoku 5", "3x4"][rng.below(5)].parse().unwrap();
        let mut grid = puzzles::solved(&shape, &mut rng);
        if rng.below(3) == 0 {
            grid = grid.clone().with_shape(variants::with_regions(&grid, &mut rng)).unwrap();
        }
        let grid = variants::with_random(&grid, kind, false, &mut rng)?;
        Some(puzzles::with_holes(&grid, rng.below(17), &mut rng))
    })
}

#[test]
fn text_reads_back_with_its_rules_among_plain_grids() {
    let plain = puzzles::solved(&Shape::CLASSIC, &mut Rng::new(2));
    let grids: Vec<_> = samples().flat_map(|grid| [grid, plain.clone()]).collect();
    for layout in [Layout::Line, Layout::Rows, Layout::Boxed] {
        let mut headings = Headings::new();
        let text = |grid: &Grid| {
            format!("{}{}\n\n", headings.before(grid.shape(), layout), grid.to_text(layout))
        };
        let text: String = grids.iter().map(text).collect();
        let read = Reader::new(text.as_bytes()).map(|record| record.unwrap().into_grid());
        assert_eq!(read.collect::<Vec<_>>(), grids);
    }
}

#[test]
fn a_rules_line_holds_in_quotes_and_in_colour() {
    for (before, after) in [("\"", "\""), ("\x1b[1m\x1b[32m", "\x1b[0m")] {
        let text = format!("{before}# rules: sudoku; anti-king{after}\n{}\n", ".".repeat(81));
        assert_eq!(text.parse::<Grid>().unwrap().shape().to_string(), "sudoku 3x3; anti-king");
    }
}

fn error_of(text: &str) -> String {
    text.parse::<Grid>().unwrap_err().to_string()
}

#[test]
fn forum_strings_are_read_strictly() {
    let rows = ["j<<<<<<<<"; 9].concat();
    let killer: Grid = rows.parse().unwrap();
    assert_eq!(
        killer.shape().constraints()[8].to_string(),
        "cage 45 r9c1 r9c2 r9c3 r9c4 r9c5 r9c6 r9c7 r9c8 r9c9"
    );
    let numbers: String = (0..81).map(|cell| format!("{}:", 45 * 256 + cell / 9)).collect();
    assert_eq!(format!("3x3::k:{numbers}").parse(), Ok(killer));
    assert_eq!(
        format!("3x3:d:k:{numbers}").parse::<Grid>().unwrap().shape().constraints().len(),
        11
    );
    assert!(error_of(&rows.replacen('j', ">", 1)).contains("go round in a circle"));
    assert!(error_of(&rows.replacen('j', "^", 1)).contains("the pointer at r1c1 leads outside"));
    assert!(error_of(&rows[1..]).contains("80 cells"));
    assert!(error_of(&format!("3x3::k:256:{}", &numbers[6..])).contains("two sums"));

    let (givens, labels) = (
        format!("5{}", ".".repeat(80)),
        ('1'..='9').map(|it| it.to_string().repeat(9)).collect::<String>(),
    );
    for joint in ["", " ", "\t", ","] {
        let text = format!("{givens}{joint}{labels}\n").repeat(3);
        let counts =
            Reader::new(text.as_bytes()).map(|it| it.unwrap().grid().shape().constraints().len());
        assert!(counts.eq([9; 3]));
    }
    assert!(error_of(&format!("{givens} {}", &labels[1..])).contains("80 cells"));
    assert!(error_of(&format!("{givens} 2{}", &labels[1..])).contains("expected 9"));
}

#[test]
fn tatham_ids_are_read_strictly() {
    for (id, rules, first_row) in [
        ("2x2:1n4", "2x2", [1, 0, 0, 0]),
        ("2x2x:a2n", "2x2 diagonal", [0, 2, 0, 0]),
        (
            "4:0R,2,0,0D,0,0,0,0,0,0,0,0,0,0,0,0,",
            "mudoku 4 less r1c2 r1c1 less r2c4 r1c4",
            [0, 2, 0, 0],
        ),
        (
            "4:2///////////////3,c1l",
            "mudoku 4 skyscraper 2 r1c1 r2c1 r3c1 r4c1 skyscraper 3 r4c4 r4c3 r4c2 r4c1",
            [0, 0, 0, 1],
        ),
    ] {
        let grid: Grid = id.parse().unwrap();
        assert_eq!(
            (grid.shape(), &grid.to_rows()[0][..]),
            (&rules.parse().unwrap(), &first_row[..])
        );
    }
    let keen: Grid = "2:b__,a3m2".parse().unwrap();
    assert_eq!(
        keen.shape().to_string(),
        "mudoku 2; sum-cage 3 r1c1 r1c2; product-cage 2 r2c1 r2c2"
    );
    for (id, message) in [
        ("2x2:1m4", "bad Solo ID: it has 15 cells, expected 16"),
        ("2:b__,a3", "bad Keen ID: it has 1 clue, expected 2"),
        ("2:b_,a3m2", "3 edges"),
        ("3:0U,0,0,0,0,0,0,0,0,", "a sign at r1c1 points outside"),
        ("3a:0R,0,0,0,0,0,0,0,0,", "not the other way"),
        ("3x3#12345", "seed"),
    ] {
        assert!(error_of(id).contains(message), "{id}: {}", error_of(id));
    }
}

#[test]
fn a_short_link_is_refused_unless_it_is_a_puzzles_source() {
    let error = "https://sudokupad.app/k672pxo3r9".parse::<Grid>().unwrap_err();
    assert!(error.kind() == ErrorKind::Unsupported && error.message().contains("network"));
    let line = puzzles::unique(&Shape::CLASSIC, 40, &mut Rng::new(3)).to_text(Layout::Line);
    assert_eq!(format!("{line} https://sudokupad.app/k672pxo3r9").parse::<Grid>(), line.parse());
}

#[cfg(feature = "json")]
mod fpuzzles {
    use super::*;

    fn json(members: &str) -> String {
        format!(r#"{{"size":4,"grid":[{}],{members}}}"#, ["[{},{},{},{}]"; 4].join(","))
    }

    #[test]
    fn what_is_written_reads_back_or_is_refused() {
        for grid in samples() {
            let kinds: Vec<_> = grid.shape().constraints().iter().map(|it| it.kind()).collect();
            match (grid.to_fpuzzles(), grid.to_link()) {
                (Ok(json), Ok(link)) => {
                    serde_json::from_str::<serde_json::Value>(&json).unwrap();
                    let read: Grid = json.parse().unwrap();
                    assert_eq!(link.parse().as_ref(), Ok(&read));
                    let bare = link
                        .replace("/fpuzzles", "/?puzzleid=fpuzzles")
                        .replace("%2F", "/")
                        .replace("%2B", " ");
                    assert_eq!(bare.parse().as_ref(), Ok(&read));
                    // These are written as their equals.
                    let has_stand_in = [Kind::Windoku, Kind::Less, Kind::Arrow, Kind::Region]
                        .iter()
                        .any(|it| kinds.contains(it));
                    assert!(read == grid || has_stand_in, "{grid:?}");
                    assert_eq!(
                        read.check().offending_cells(),
                        grid.check().offending_cells(),
                        "{grid:?}"
                    );
                }
                (json, _) => assert!(json.unwrap_err().message().contains("cannot hold")),
            }
        }
    }

    #[test]
    fn items_mean_what_the_format_says() {
        for (members, rules) in [
            (
                r#""thermometer":[{"lines":[["R1C1","R1C2"],["R1C1","R2C1"]]}]"#,
                "thermometer r1c1 r1c2 thermometer r1c1 r2c1",
            ),
            (
                r#""arrow":[{"cells":["R1C2","R1C1"],"lines":[["R1C1","R2C1","R3C1"]]}]"#,
                "arrow 2 r1c2 r1c1 r2c1 r3c1",
            ),
            (
                r#""sandwichsum":[{"cell":"R5C1","value":"0"},{"cell":"R0C2","value":""}]"#,
                "sandwich 0 r4c1 r3c1 r2c1 r1c1",
            ),
            (
                r#""littlekillersum":[{"cell":"R0C3","direction":"DL","value":5}]"#,
                "little-killer 5 r1c2 r2c1",
            ),
            (
                r#""killercage":[{"cells":["R1C1"],"value":"0"}],"antiking":false,"odd":null"#,
                "cage r1c1",
            ),
            (
                r#""whispers":[{"lines":[["R1C1","R1C2"]]}],"negative":["xv"]"#,
                "negative-xv whispers 2 r1c1 r1c2",
            ),
        ] {
            assert_eq!(
                *json(members).parse::<Grid>().unwrap().shape(),
                format!("2x2 {rules}").parse().unwrap()
            );
        }
        let latin = json("\"title\":\"\"").replace("{}", r#"{"region":null,"value":1}"#);
        assert_eq!(latin.parse(), Ok(Grid::empty(Shape::mudoku(4).unwrap())));
    }

    #[test]
    fn faults_are_errors_and_drawings_are_doubts() {
        for (text, message) in [
            (json(r#""wiggle":[{}]"#), "unknown rule \"wiggle\""),
            (json(r#""odd":[{"cell":"R5C1"}]"#), "odd: R5C1 is outside the 4x4 grid"),
            (json(r#""killercage":[{"cells":["R1C1"],"sum":3}]"#), "unknown key \"sum\""),
            (json(r#""negative":["cage"]"#), "unknown negative rule"),
            (json(r#""antiking":"no""#), "expected true or false"),
            (
                json("\"a\":0")
                    .replacen("{}", r#"{"region":3}"#, 1)
                    .replace("\"a\":0", "\"odd\":[]"),
                "the region at r1c2 has 3 cells",
            ),
        ] {
            assert!(error_of(&text).contains(message), "{}", error_of(&text));
        }
        for (tag, is_sure) in [("", false), (r#","fromConstraint":"Renban""#, true)] {
            let text = json(&format!(r#""line":[{{"lines":[["R1C1","R1C2"]]{tag}}}]"#));
            assert_eq!(text.parse::<Grid>().unwrap().shape().doubts().is_empty(), is_sure);
        }
    }

    #[test]
    fn a_setters_words_come_with_the_record() {
        let text = json(r#""title":" Dots ","author":"Anon","ruleset":"As usual.""#);
        let record = Reader::new(text.as_bytes()).next().unwrap().unwrap();
        assert_eq!(
            (record.title(), record.description()),
            (Some("Dots, by Anon"), Some("As usual."))
        );
    }

    #[test]
    #[cfg(feature = "csv")]
    fn a_link_in_a_table_keeps_its_doubts() {
        let drawn = json(r#""line":[{"lines":[["R1C1","R1C2"]]}]"#);
        let text = format!(
            "id,puzzle\n1,https://f-puzzles.com/?load={}\n",
            lz_str::compress_to_base64(&drawn)
        );
        assert_eq!(text.parse::<Grid>().unwrap().shape().doubts().to_string(), "it has drawings");
    }

    #[test]
    fn decompression_is_capped() {
        let payload =
            lz_str::compress_to_base64(&json(&format!("\"title\":\"{}\"", "a".repeat(2 << 20))));
        let error = format!("https://f-puzzles.com/?load={payload}").parse::<Grid>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
    }

    /// The fuzz target goes deeper; this keeps its seeds in use.
    #[test]
    fn damage_gives_a_record_or_an_error() {
        let ids =
            std::fs::read_to_string(grid_testkit::fixtures().join("variants/tatham.txt")).unwrap();
        let written =
            samples().step_by(3).flat_map(|grid| [grid.to_fpuzzles(), grid.to_link()]).flatten();
        let rng = &mut Rng::new(4);
        for sound in written.chain(ids.lines().skip(1).map(Into::into)) {
            for _ in 0..40 {
                let mut bytes = sound.clone().into_bytes();
                let (at, from) = (rng.below(bytes.len()), rng.below(bytes.len()));
                match rng.below(3) {
                    0 => bytes[at] = bytes[from],
                    1 => bytes.insert(at, b"019z,:R["[rng.below(8)]),
                    _ => bytes.truncate(at),
                }
                assert!(Reader::new(&bytes[..]).count() > 0);
            }
        }
    }
}

#[test]
fn only_a_path_may_list_a_cell_twice() {
    for rule in ["region", "extra-region", "cage", "sum-cage 6", "product-cage 6", "quadruple 1"] {
        let error = format!("2x2 {rule} r1c1 r2c2 r1c2 r2c2").parse::<Shape>().unwrap_err();
        assert!(error.to_string().contains("lists r2c2 twice"), "{error}");
    }
}

#[test]
fn too_many_listed_cells_are_refused() {
    let lines =
        |count| (0..count).map(|gap| format!(" whispers {gap}{}", " r1c1 r1c2".repeat(256)));
    let parse = |count| format!("2x2{}", lines(count).collect::<String>()).parse::<Shape>();
    assert!(parse(128).is_ok());
    assert_eq!(parse(129).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_long_nabner_line_gets_a_short_report() {
    let line: String = Shape::CLASSIC.cells().map(|cell| format!(" {cell}")).collect();
    let grid = Grid::from_cells(format!("3x3 nabner{line}").parse().unwrap(), &[1; 81]).unwrap();
    let reasons = grid.check().reasons();
    assert_eq!(reasons.iter().filter(|it| it.contains("nabner")).count(), 36);
}

#[test]
fn a_description_names_each_cell_of_a_loop_once() {
    for kind in ["renban", "nabner", "region-sum"] {
        let shape = format!("sudoku 3x3; {kind} r3c3 r3c4 r4c4 r4c3 r3c3").parse().unwrap();
        assert_eq!(Grid::empty(shape).describe().matches("r3c3").count(), 1, "{kind}");
    }
}
