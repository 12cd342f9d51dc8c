//! Variants through the command.

use crate::common::{PUZZLE, SOLUTION, folder, grid, grid_in, read};
use serde_json::json;

#[test]
fn tathams_puzzles_are_unique_and_their_solutions_check() {
    let solved = grid("solve --unique variants/tatham.txt", "");
    assert_eq!(solved.code, 0, "{solved:?}");
    let checked = grid("check -f json", &solved.out);
    assert_eq!(checked.field("status"), json!(vec!["valid"; 9]));
}

#[test]
fn every_format_keeps_the_rules_or_says_that_it_cannot() {
    let original = grid("show -f json variants/tatham.txt", "").field("constraints");
    for format in ["line", "grid", "boxed", "marks", "csv", "json"] {
        let shown = grid(&format!("show -f {format} variants/tatham.txt"), "");
        assert_eq!(grid("show -f json", shown.out).field("constraints"), original, "{format}");
    }
    for format in ["fpuzzles", "link"] {
        let shown = grid(&format!("show -f {format} variants/tatham.txt"), "");
        assert_eq!(grid("count", shown.out).out, "1\n".repeat(9));
        let refused = grid(&format!("show -f {format}"), format!("# rules: cage 0 r1c1\n{PUZZLE}"));
        assert!(refused.code == 2 && refused.err.contains("cannot hold"), "{refused:?}");
    }
    assert_eq!(grid("check -f link", PUZZLE).code, 2);
}

#[test]
fn an_export_has_the_solution_only_if_it_is_unique() {
    let export = |puzzle: &str| grid("show -f fpuzzles", puzzle).json().remove(0);
    let digits: Vec<_> = SOLUTION.bytes().map(|digit| digit - b'0').collect();
    let mut written = export(PUZZLE);
    assert_eq!(written["solution"], json!(digits));
    assert_eq!(export(&".".repeat(81))["solution"], json!(null));
    (written["title"], written["author"]) = (json!("Dots"), json!("Ada"));
    let again = grid("show -f fpuzzles", written.to_string());
    assert!(again.json() == [written] && !again.err.contains("warning"), "{again:?}");
}

#[test]
fn a_flag_or_a_line_adds_rules_to_plain_grids() {
    for run in [
        grid("check -f json --variant diagonal", SOLUTION),
        grid("check -f json", format!("# rules: diagonal\n{SOLUTION}")),
        grid("check -f json --rules sudoku", format!("# rules: sudoku 3x3, diagonal\n{SOLUTION}")),
    ] {
        assert_eq!(run.json()[0]["violations"][0]["message"], "duplicate values in diagonal 1");
    }
    assert_eq!(
        grid("solve --variant anti-knight", format!("{PUZZLE}\n").repeat(60)).out,
        "unsolvable\n".repeat(60)
    );
    let misspelt = format!("# rules: diagonal; thermo r1c1 r1c2\n{PUZZLE}");
    assert!(grid("solve --rules sudoku", misspelt).err.contains("unknown rule \"thermo\""));
    assert_eq!(grid("count", r#"{"game":"2x2:c2_2f1_4c"}"#).code, 0);
    let labels: String = ('a'..='i').map(|it| it.to_string().repeat(9)).collect();
    let shown = grid("show -f json", format!("puzzle,regions\n{PUZZLE},{labels}\n"));
    assert_eq!(shown.json()[0]["constraints"][8]["kind"], "region");
    assert!(grid("solve --variant killer", PUZZLE).err.contains("unknown rule \"killer\""));
}

#[test]
fn commands_that_do_not_know_a_rule_name_it() {
    for command in ["canon", "shuffle", "filter --distinct"] {
        let run = grid(&format!("{command} --variant anti-king"), ".".repeat(81));
        assert!(run.code == 2 && run.err.contains("anti-king"), "{command}: {run:?}");
    }
}

#[test]
fn true_candidates_read_back_as_marks() {
    let puzzle = "1 0 0\n0 0 0\n0 0 0\n";
    let expected = json!([
        [[1], [2, 3], [2, 3]],
        [[2, 3], [1, 2, 3], [1, 2, 3]],
        [[2, 3], [1, 2, 3], [1, 2, 3]]
    ]);
    assert_eq!(
        grid("solve --true-candidates -f json", puzzle).json()[0]["true_candidates"],
        expected
    );
    assert_eq!(grid("count", grid("solve --true-candidates", puzzle).out).out, "4\n");
}

#[test]
fn printed_variants_show_their_rules() {
    let scratch = folder(&[("ids.txt", &read(crate::common::fixtures(), "variants/tatham.txt"))]);
    assert_eq!(grid_in(&scratch, "print ids.txt --solutions -o ids.svg").code, 0);
    let svg = read(&scratch, "ids.svg");
    for part in ["stroke-dasharray", ">30×<", "A sign points to the lower digit.", "skyscraper"] {
        assert!(svg.contains(part), "{part}");
    }
}
