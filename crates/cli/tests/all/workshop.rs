//! Auditing drafts, finishing them, describing puzzles, scoring replies and drawing pictures.

use serde_json::json;

use crate::common::{PUZZLE, SOLUTION, folder, grid, grid_in, names, read};

#[test]
fn an_audit_marks_the_mistyped_given_and_exits_with_one() {
    let mistyped = PUZZLE.replacen("53", "52", 1);
    let run = grid("audit", &mistyped);
    assert_eq!(run.code, 1);
    assert!(run.out.contains("| 5 !2! . |") || run.out.contains("(5)!2!"), "{}", run.out);
    assert!(run.out.contains("the 2 in r1c2 is mistyped: with 3 in its place"), "{}", run.out);
    let suspects = grid("audit -f json", &mistyped).json().remove(0)["suspects"].clone();
    assert!(suspects.as_array().unwrap().contains(&json!({"cell": [1, 2], "value": 2})));
    assert_eq!(grid("audit", PUZZLE).code, 0);
}

#[test]
fn new_fields_read_back_as_no_rule() {
    let puzzles = grid("generate -n 2 --size 6 --variant killer,thermo --seed 1", "").out;
    let drafts = puzzles.replace("; cage", "; cage 1 r1c1; cage") + "\n" + &".".repeat(81);
    for (operation, input) in [
        ("show --describe", &puzzles),
        ("explain", &puzzles),
        ("audit", &puzzles),
        ("audit", &drafts),
    ] {
        for format in ["json", "csv"] {
            let again = grid("show -f json", grid(&format!("{operation} -f {format}"), input).out);
            let original = grid("show -f json", input);
            assert_eq!(
                (again.code, again.field("constraints")),
                (0, original.field("constraints")),
                "{operation} {format}: {}",
                again.err
            );
            assert_eq!(again.field("puzzle"), original.field("puzzle"));
        }
    }
}

#[test]
fn a_step_points_to_the_constraints_of_its_record() {
    let puzzle = grid("generate --size 6 --variant thermo,kropki --level medium --seed 1", "").out;
    let record = grid("explain -f json", puzzle).json().remove(0);
    let steps = record["steps"].as_array().unwrap().iter();
    let bounds: Vec<_> = steps.filter(|it| it["technique"] == "Thermometer Bounds").collect();
    assert!(!bounds.is_empty());
    for step in bounds {
        let constraint =
            &record["constraints"][step["constraints"][0].as_u64().unwrap() as usize - 1];
        let cells = constraint["cells"].as_array().unwrap();
        assert!(
            constraint["kind"] == "thermometer" && cells.contains(&step["eliminations"][0]["cell"])
        );
    }
}

#[test]
fn replies_are_scored() {
    let one_wrong = format!("{}1{}", &SOLUTION[..2], &SOLUTION[3..]);
    let replies = [SOLUTION.into(), one_wrong, format!("1{}", &SOLUTION[1..]), "I give up.".into()];
    let records = replies.each_ref().map(|it| json!({"puzzle": PUZZLE, "reply": it}).to_string());
    let expected = json!([1, 0.9804, 0, 0]);
    assert_eq!(
        grid("check --answer-column reply -f json", records.join("\n")).field("score"),
        expected
    );
    let against = grid(&format!("check --against {PUZZLE} -f json"), replies[..3].join("\n"));
    assert_eq!(against.field("score"), json!([1, 0.9804, 0]));
}

#[test]
fn a_draft_is_finished_and_never_written_over() {
    let files = folder(&[("draft.txt", "# rules: sudoku; arrow r1c1 r1c2 r2c2\n................")]);
    let made = grid_in(&files, "generate --from draft.txt --seed 1").out;
    assert!(made.contains("arrow r1c1 r1c2 r2c2"));
    assert_eq!(grid("solve -f json", made).field("status"), json!(["unique"]));
    assert_eq!(grid_in(&files, "generate --from draft.txt -o draft.txt").code, 2);
}

#[test]
fn pictures_replace_nothing_by_chance_and_captions_come_from_a_column() {
    let files =
        folder(&[("in.csv", &format!("day,puzzle\nMonday,{PUZZLE}\n")), ("old/001.svg", "mine")]);
    assert_eq!(grid_in(&files, "print in.csv --out-dir new --image png --solutions").code, 0);
    assert_eq!(names(files.path().join("new")), ["001-solution.png", "001.png"]);
    assert_eq!(grid_in(&files, "print in.csv --out-dir old").code, 2);
    assert_eq!(read(&files, "old/001.svg"), "mine");
    assert_eq!(grid_in(&files, "print in.csv --out-dir old --force").code, 0);
    assert_eq!(grid_in(&files, "print in.csv --label day -o book.svg").code, 0);
    assert!(read(&files, "book.svg").contains("Monday · easy"));
    assert!(
        grid_in(&files, "print in.csv --label week -o book.svg")
            .err
            .contains("no column or key \"week\"")
    );
}
