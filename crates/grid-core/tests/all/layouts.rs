//! Variants in the layouts that people store them in.

use grid_core::{Cell, Grid, ReadOptions, Reader, Shape};

use crate::links::assert_survives_damage;

const GIVENS: &str = "1 . . .\n. . . .\n. . . .\n. . . 2\n";
const JIGSAW: &str = "mudoku 4 region r1c1 r1c2 r1c3 r2c1 region r1c4 r2c2 r2c3 r2c4 \
    region r3c1 r3c2 r3c3 r4c1 region r3c4 r4c2 r4c3 r4c4";
const KENKEN: &str = "mudoku 3 sum-cage 3 r1c1 r1c2 product-cage 3 r1c3 r2c3 \
    difference-cage 1 r2c1 r3c1 sum-cage 6 r2c2 r3c2 r3c3";
const CAGE_MAP: &str = "AAB\nCDB\nCDD\n\nA 3 +\nB 3 x\nC 1 -\nD 6 +\n";
const SIGNS: &str = ".   .   3\n\n. < .   .\n    v   ^\n.   . > .\n";

fn shape_of(text: &str) -> Shape {
    text.parse::<Grid>().unwrap_or_else(|error| panic!("{text}\n{error}")).shape().clone()
}

fn assert_read(text: &str, rules: &str) {
    assert_eq!(shape_of(text), rules.parse().unwrap(), "{text}");
}

/// No record of `text` may be read, and one of the errors must name the `cause`.
fn assert_refused(text: &str, cause: &str) {
    let errors: Vec<_> = Reader::new(text.as_bytes()).map(|it| it.expect_err(text)).collect();
    assert!(errors.iter().any(|it| it.message().contains(cause)), "{text}\n{errors:?}");
}

#[test]
fn a_map_below_the_givens_makes_a_jigsaw() {
    for map in [
        "1 1 1 2\n1 2 2 2\n3 3 3 4\n3 4 4 4\n",
        "\n0001\n0111\n2223\n2333\n",
        "\naaab\nabbb\ncccd\ncddd\n",
    ] {
        let text = format!("{GIVENS}{map}");
        assert_read(&text, JIGSAW);
        assert_eq!(Reader::new(format!("{text}\n{text}").as_bytes()).flatten().count(), 2);
    }
    assert_refused(&format!("{GIVENS}\n1 1 1 1\n1 2 2 2\n3 3 3 4\n3 4 4 4\n"), "maps regions");
    assert_refused(&format!("1 1 1 2\n1 2 2 2\n3 3 3 4\n3 4 4 4\n\n{GIVENS}"), "maps regions");
}

#[test]
fn a_map_of_letters_with_clues_makes_a_kenken_or_a_killer() {
    assert_read(CAGE_MAP, KENKEN);
    assert_read("KenKen\n3\na a b\nc d b\nc d d\nCages:\na: 3+\nb = *3\nc,1,-\nd + 6", KENKEN);
    let killer = shape_of("AABB\nAABB\nCCDD\nCCDD\nA 10\nB 10\nC 10\nD 10\n");
    assert_eq!(killer.constraints()[3].to_string(), "cage 10 r3c3 r3c4 r4c3 r4c4");
    assert_eq!(Reader::new(CAGE_MAP.repeat(3).as_bytes()).flatten().count(), 3);
    assert_refused(&CAGE_MAP.replace("C 1 -\n", ""), "the cage C has no clue");
    assert_refused(&CAGE_MAP.replace("C 1 -", "C 1"), "the cage at r2c1 has no operator");
    assert_refused(&format!("{CAGE_MAP}E 1\n"), "the cage E is not on the map");
    assert_refused("AAB\nCDB\nCDD\nA 3\nB 4\nC 5\nD 6\n", "a killer's or a KenKen's");
    // The other grid could be the givens of these cages.
    assert_refused(&format!("1 . .\n. . .\n. . .\n\n{CAGE_MAP}"), "maps regions or cages");
    assert_refused(&format!("{CAGE_MAP}\n1 . .\n. . .\n. . .\n"), "maps regions or cages");
}

#[test]
fn drawn_signs_point_at_the_lower_cell() {
    let rules = "mudoku 3 less r2c1 r2c2 less r3c2 r2c2 less r2c3 r3c3 less r3c3 r3c2";
    for text in
        [SIGNS, "0 0 3\n0<0 0\n  ∨ ∧\n0 0>0", &format!("Puzzle 1\n{}", SIGNS.replace('.', "_"))]
    {
        assert_read(text, rules);
        assert_eq!(text.parse::<Grid>().unwrap().get(Cell::new(0, 2)), Some(3));
    }
    assert_eq!(Reader::new(format!("{SIGNS}\n{SIGNS}").as_bytes()).flatten().count(), 2);
    assert_refused(&SIGNS.replace("    v ", "   v  "), "inequality signs");
    assert_refused(&format!("{SIGNS}^\n"), "inequality signs");
    let nine = |first: &str| shape_of(&format!("{first}\n{}", ". . . . . . . . .\n".repeat(8)));
    assert_eq!(nine(".<.>. . . . . . .").block_size(), Some((3, 3)));
    assert_eq!(nine(".<. .>. . . . . .").block_size(), None);
}

#[test]
fn the_text_of_a_record_has_all_its_lines() {
    let jigsaw = format!("{GIVENS}\n1 1 1 2\n1 2 2 2\n3 3 3 4\n3 4 4 4\n");
    for text in [CAGE_MAP, SIGNS, &jigsaw] {
        let mut reader = Reader::with_options(text.as_bytes(), ReadOptions::new().keep_text());
        let (mut extract, mut copy) = (grid_core::Extract::new(), Vec::new());
        extract.offer(reader.next().unwrap().unwrap().origin(), true, &mut copy).unwrap();
        assert_eq!(String::from_utf8(copy).unwrap(), text);
    }
}

#[test]
fn a_candidate_after_a_minus_is_still_one() {
    let marks = |first: &str| format!("{first} 12 34 34\n34 34 12 12\n12 12 34 34\n34 34 12 12\n");
    let grid: Grid = marks("13-2").parse().unwrap();
    assert!(grid.candidates(Cell::new(0, 0)).eq([1, 2, 3]));
    assert!(marks("1-4").parse::<Grid>().is_err());
}

#[cfg(feature = "json")]
mod json {
    use super::*;

    fn record(members: &str) -> String {
        format!(r#"{{"puzzle": "1..............2", {members}}}"#)
    }

    #[test]
    fn cages_count_from_whichever_number_fits() {
        for cages in [
            r#""cages": [{"sum": 5, "cells": [[0, 0], [0, 3]]}]"#,
            r#""cages": [{"id": 7, "total": "5", "cells": [[1, 1], [1, 4]]}]"#,
            r#""killerCages": [{"target": 5, "coords": [{"row": 0, "col": 0}, {"col": 3, "row": 0}]}]"#,
            r#""killer_cages": [{"value": 5, "cells": ["R1C1", "R1C4"]}]"#,
            r#""cages": [{"sum": 5, "indices": [0, 3]}]"#,
            r#""cages": [[5, ["0,0", "0,3"]]]"#,
        ] {
            assert_read(&record(&format!(r#"{cages}, "box": 2"#)), "2x2 cage 5 r1c1 r1c4");
        }
        let product =
            r#""cages": [{"cells": [[0, 0], [0, 1]], "operation": "multiply", "result": 3}]"#;
        assert_read(&format!(r#"{{"size": 4, {product}}}"#), "mudoku 4 product-cage 3 r1c1 r1c2");
        assert_read(&record(&format!(r#"{product}, "box": 2"#)), "2x2 product-cage 3 r1c1 r1c2");
        for (members, cause) in [
            (r#""cages": [{"sum": 5, "cells": [[1, 1], [1, 2]]}]"#, "from 0 or from 1"),
            (r#""cages": [{"sum": 5, "cells": [[0, 1], [1, 4]]}]"#, "outside the grid"),
            (r#""cages": [{"sum": 5, "cells": [[0, 1]], "repeats": true}]"#, "lists cells"),
            (r#""cages": [{"sum": 5, "cells": [{"x": 0, "y": 1}]}]"#, "lists cells"),
            (r#""cages": [{"sum": 5, "cells": [[0, 1]]}], "type": "KenKen""#, "no operators"),
            (r#""cages": [{"clue": "1-", "cells": [0, 1, 2]}]"#, "has 3 cells"),
        ] {
            assert_refused(&record(members), cause);
        }
    }

    #[test]
    fn regions_are_labels_or_lists_of_cells() {
        for regions in [
            r#""regions": [[0,0,0,1],[0,1,1,1],[2,2,2,3],[2,3,3,3]]"#,
            r#""region_map": [1,1,1,2,1,2,2,2,3,3,3,4,3,4,4,4]"#,
            r#""areas": ["AAAB","ABBB","CCCD","CDDD"]"#,
            r#""regions": [[0,1,2,4],[3,5,6,7],[8,9,10,12],[11,13,14,15]]"#,
            r#""regions": [[1,2,3,5],[4,6,7,8],[9,10,11,13],[12,14,15,16]]"#,
        ] {
            assert_read(&record(regions), JIGSAW);
        }
        assert_refused(&record(r#""regions": [[[0,0],[0,1],[1,0],[3,3]]]"#), "looks like a rule");
        assert_refused(
            &record(r#""regions": [[0,0,0,0],[0,1,1,1],[2,2,2,3],[2,3,3,3]]"#),
            "looks like a rule",
        );
    }
}

#[test]
fn damaged_layouts_give_a_record_or_an_error() {
    let files = [
        "cage-map.txt",
        "drawn-signs.txt",
        "two-grids.txt",
        "marks-with-minus.txt",
        "json-kenken.json",
        "json-regions.json",
    ];
    let path = |name| grid_testkit::fixtures().join(format!("rules/layout-{name}"));
    assert_survives_damage(&files.map(|name| std::fs::read_to_string(path(name)).unwrap()));
}

#[cfg(feature = "json")]
const LIST: &str = "[[1,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,2]]";

#[cfg(feature = "json")]
#[test]
fn measurements_in_pairs_are_no_cells() {
    let record = |key: &str| format!(r#"{{"puzzle": {LIST}, "{key}": [[1,2],[3,4]]}}"#);
    for key in ["times", "solveTimes", "elapsed_ms", "scores"] {
        assert_eq!(record(key).parse::<Grid>(), GIVENS.parse(), "{key}");
    }
    for key in ["twins", "cage_times", "times_two"] {
        assert_refused(&record(key), "looks like a rule");
    }
}

#[cfg(all(feature = "csv", feature = "json"))]
#[test]
fn a_table_may_be_one_column_of_lists() {
    let numpy = LIST.replace("],", "]\n ").replace(',', " ");
    let flat = "[1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2]";
    for (header, list) in [("", LIST), ("puzzle\n", LIST), ("mine\n", flat), ("grid\n", &numpy)] {
        let text = format!("{header}\"{list}\"\n\"[[1,0,0],[0]]\"\n\"{list}\"\n");
        let grids: Vec<_> =
            Reader::new(text.as_bytes()).map(|it| Some(it.ok()?.into_grid())).collect();
        assert_eq!(grids, [GIVENS.parse().ok(), None, GIVENS.parse().ok()], "{text}");
    }
}
