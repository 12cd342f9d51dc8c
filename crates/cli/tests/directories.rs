//! A run over many files hides no failure, loses nothing, and can be finished later.
#![cfg(unix)]

mod common;

use std::fs;
use std::os::unix::fs::{MetadataExt, symlink};

use common::*;
use serde_json::{Value, json};

const UNSOLVABLE: &str =
    "55..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn rows(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_failing_or_skipped_file_is_named_once_and_reported() {
    let flood = format!("{}\n", &PUZZLE[1..]).repeat(100);
    let folder = folder(&[
        ("in/a.txt", &flood),
        ("in/good.txt", PUZZLE),
        ("in/n.png", ""),
        ("in/u.txt", UNSOLVABLE),
    ]);
    for nth in 10..40 {
        fs::write(folder.path().join(format!("in/b{nth}.txt")), format!("{PUZZLE}\noops\n"))
            .unwrap();
    }
    for _ in 0..2 {
        let run = grid_in(&folder, "solve in --report in/report.jsonl");
        let failing =
            (10..40).map(|nth| format!("b{nth}.txt:2")).chain(["n.png".into(), "u.txt".into()]);
        assert!(failing.clone().all(|name| run.err.matches(&name).count() == 1), "{}", run.err);
        assert!(run.code == 2 && !run.err.contains("good.txt"));
    }
    let report = rows(&read(&folder, "in/report.jsonl"));
    let row = |file: &str, names: &[&str]| -> Value {
        let row = report.iter().find(|row| row["file"] == format!("in/{file}")).unwrap();
        names.iter().map(|name| row[name].clone()).collect()
    };
    assert_eq!(row("b39.txt", &["outcome", "line", "unique", "error"]), json!(["failed", 2, 1, 1]));
    assert_eq!(row("good.txt", &["outcome", "records", "message"]), json!(["passed", 1, null]));
    assert_eq!(row("n.png", &["outcome"]), json!(["skipped"]));
    assert!(grid_in(&folder, "solve in/good.txt -o x --report ./x").err.contains("of its own"));
}

#[test]
fn resume_redoes_what_is_not_the_same_and_tells_of_the_whole_job() {
    let folder = folder(&[("in/a.txt", PUZZLE), ("in/b.txt", PUZZLE), ("in/u.txt", UNSOLVABLE)]);
    let resume = |call: &str| {
        let run = grid_in(&folder, &format!("{call} in --out-dir out --resume --report r.jsonl"));
        let resumed: Vec<_> =
            rows(&read(&folder, "r.jsonl")).iter().map(|row| row["resumed"] == true).collect();
        (run.code, resumed, run.err)
    };
    assert_eq!(resume("solve").1, [false; 3]);
    let (code, resumed, err) = resume("solve -j1");
    assert!(
        code == 1
            && resumed == [true; 3]
            && err.contains("u.txt:1: unsolvable")
            && err.contains("2 unique"),
        "{err}"
    );

    // Another puzzle of the same size and age, and a line of the journal that a kill has cut.
    shell(
        &folder,
        "tr 12 21 < in/b.txt > new; touch -r in/b.txt new; mv new in/b.txt; printf 'x\t1' >> out/.grid-journal",
    );
    assert_eq!(resume("solve").1, [true, false, true]);
    assert_eq!(resume("solve").1, [true; 3]);
    assert_eq!((resume("count").1, read(&folder, "out/a.txt")), (vec![false; 3], "1\n".into()));
    assert_eq!(resume("count --limit 1").1, [false; 3]);
    assert_eq!((resume("solve").1, read(&folder, "out/a.txt").trim()), (vec![false; 3], SOLUTION));

    fs::write(folder.path().join("out/.grid-journal"), "grid journal 2\n").unwrap();
    assert!(resume("solve").2.contains("later release"));
}

#[test]
fn resume_tries_again_what_timed_out_or_was_unreadable() {
    let folder = folder(&[
        ("in/a.txt", PUZZLE),
        ("in/bad.txt", &PUZZLE[1..]),
        ("in/slow.txt", &".".repeat(81)),
    ]);
    for done in [": 1 exact", "(1 already done)"] {
        let run = grid_in(&folder, "count in --limit 0 --timeout 0.05 --out-dir out --resume");
        assert!(
            run.code == 2 && run.err.contains("in/slow.txt:1: timeout") && run.err.contains(done),
            "{run:?}"
        );
    }
}

#[test]
fn a_folder_of_the_first_release_is_resumed_by_its_times() {
    let folder = folder(&[
        ("in/a.txt", PUZZLE),
        ("in/b.txt", PUZZLE),
        ("out/a.txt", "kept"),
        ("out/b.txt", "stale"),
    ]);
    shell(&folder, "touch out/a.txt; touch -t 200001010000 out/b.txt");
    for _ in 0..2 {
        assert_eq!(grid_in(&folder, "solve in --out-dir out --resume").code, 0);
        assert_eq!(
            (&*read(&folder, "out/a.txt"), read(&folder, "out/b.txt").trim()),
            ("kept", SOLUTION)
        );
    }
}

#[test]
fn an_input_that_cannot_be_opened_costs_no_result() {
    let folder = folder(&[("a.txt", PUZZLE), ("keep.txt", "earlier"), ("out/gone.txt", "earlier")]);
    for call in
        ["gone.txt -o keep.txt", "a.txt gone.txt -o keep.txt", "a.txt gone.txt --out-dir out"]
    {
        assert_eq!(grid_in(&folder, &format!("solve {call}")).code, 2);
    }
    assert_eq!(names(&folder), ["a.txt", "keep.txt", "keep.txt.partial", "out"]);
    assert_eq!([read(&folder, "keep.txt"), read(&folder, "out/gone.txt")], ["earlier"; 2]);
    assert_eq!(read(&folder, "keep.txt.partial"), format!("{SOLUTION}\nerror\n"));
}

#[test]
fn links_lead_no_result_onto_an_input_or_another_result() {
    let folder = folder(&[
        ("in/new/a.txt", PUZZLE),
        ("in/y.txt", PUZZLE),
        ("in/z.txt", UNSOLVABLE),
        ("out/other", ""),
    ]);
    symlink("new/../../in/y.txt", folder.path().join("out/y.txt")).unwrap();
    symlink("new/a.txt", folder.path().join("out/z.txt")).unwrap();
    assert_eq!(grid_in(&folder, "solve in --out-dir out").code, 2);
    assert_eq!(
        (&*read(&folder, "in/y.txt"), read(&folder, "out/new/a.txt").trim()),
        (PUZZLE, SOLUTION)
    );
}

#[test]
fn a_file_that_is_replaced_after_the_listing_is_read_whole() {
    let folder =
        folder(&[("b.txt", &format!("{PUZZLE}\n")), ("new", &format!("{PUZZLE}\n").repeat(3))]);
    // Opening the pipe for writing waits until the run has made its list, and opens it.
    let script =
        format!("mkfifo a; $GRID solve -j1 a b.txt & (mv new b.txt; echo {PUZZLE}) > a; wait");
    assert_eq!(shell(&folder, &script).out.lines().count(), 4);
}

#[test]
fn an_ignored_signal_stays_ignored_and_an_owner_stays_the_owner() {
    let folder = folder(&[("out.txt", "earlier")]);
    let _only_as_root =
        std::os::unix::fs::chown(folder.path().join("out.txt"), Some(1234), Some(1234));
    let owner = || folder.path().join("out.txt").metadata().map(|it| (it.uid(), it.gid())).unwrap();
    let before = owner();
    let feed = format!("(kill -INT $!; kill -HUP $!; sleep 0.2; echo {PUZZLE}) > a");
    let run = shell(
        &folder,
        &format!("mkfifo a; trap '' INT HUP; $GRID solve a -o out.txt & {feed}; wait $!"),
    );
    assert_eq!((run.code, read(&folder, "out.txt").trim(), owner()), (0, SOLUTION, before));
}

#[test]
fn globs_exclude_directories_by_name_or_path() {
    let folder = folder(&[
        ("a/old/x.txt", PUZZLE),
        ("a/x.txt", PUZZLE),
        ("b/old/x.txt", PUZZLE),
        ("old", PUZZLE),
    ]);
    for (glob, files) in [("!a/old", 3), ("!./a/old/", 3), ("!old/", 2), ("!old", 1), ("old/", 2)] {
        assert_eq!(
            grid_in(&folder, &format!("solve . --glob {glob}")).out.lines().count(),
            files,
            "{glob}"
        );
    }
}

#[test]
fn what_cannot_end_is_refused_or_stopped() {
    for call in ["--size 4 --level medium", "--clues 80 --level diabolical"] {
        assert!(grid(&format!("generate {call}"), "").err.contains("has that rating"));
    }
    // Singles solve this triangle, in steps whose pencil marks would take hundreds of megabytes.
    let row =
        |row| (0..64).map(|column| if row + column < 63 { row + column + 1 } else { 0 }).collect();
    let triangle = json!({"rules": "mudoku", "puzzle": (0..64).map(row).collect::<Vec<Vec<_>>>()});
    let run = grid("explain --candidates --timeout 0.5 -f json", triangle.to_string());
    assert_eq!((run.code, run.field("status")), (1, json!(["timeout"])));
}

#[test]
fn a_name_that_suggests_another_format_gets_a_note() {
    let folder = folder(&[("a.txt", PUZZLE)]);
    assert!(grid_in(&folder, "solve a.txt -o out.csv").err.contains("-f csv"));
    assert_eq!(read(&folder, "out.csv").trim(), SOLUTION);
}
