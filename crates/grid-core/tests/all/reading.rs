//! Other files of the kinds in `fixtures/formats`, and faults in them.
#![cfg(all(feature = "csv", feature = "json", feature = "xml"))]

use grid_core::{ErrorKind, Grid, InputFormat, Layout, ReadOptions, Reader};

const A: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const B: &str = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// Each record as one line, or as `!` and the line of its error.
fn read_with(text: &str, options: ReadOptions) -> Vec<String> {
    let records = Reader::with_options(text.as_bytes(), options);
    records
        .map(|r| {
            r.map_or_else(
                |e| format!("!{}", e.span().unwrap().line()),
                |r| r.grid().to_text(Layout::Line),
            )
        })
        .collect()
}

#[track_caller]
fn assert_reads(text: &str, expected: &[&str]) {
    assert_eq!(read_with(text, ReadOptions::new()), expected, "\n{text}");
}

/// The rows of `puzzle`, with each `#` of `pattern` replaced by a cell.
fn rows(puzzle: &str, pattern: &str, blank: &str) -> Vec<String> {
    let fill = |row: &[u8]| {
        let cells = row.iter().map(|&cell| {
            if cell == b'.' { blank.to_owned() } else { char::from(cell).to_string() }
        });
        cells.fold(pattern.to_owned(), |line, cell| line.replacen('#', &cell, 1)) + "\n"
    };
    puzzle.as_bytes().chunks(9).map(fill).collect()
}

fn bands(rows: &[String], between: &str) -> String {
    rows.chunks(3).map(<[_]>::concat).collect::<Vec<_>>().join(between)
}

#[test]
fn one_line_puzzles_with_any_blank_among_any_notes() {
    let sha = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08";
    for blank in ["0", "_", "-", "*", "x", "X", "?", "·"] {
        let puzzle = A.replace('.', blank);
        for line in [
            "{}",
            "12) {}",
            "1234567890123456,{},2.5",
            "\"{}\"",
            "easy|{}|x",
            "p = '{}'",
            &format!("{sha} {{}}"),
            &format!("{{}};{SOLVED}"),
        ] {
            assert_reads(&format!("My puzzles\n{}\n", line.replace("{}", &puzzle)), &[A]);
        }
    }
    assert_reads(&A.replace('.', " "), &[A]);
    for row in ["######### ", "#,#,#,#,#,#,#,#,#,", "# # # # # # # # # ", "#########|"] {
        assert_reads(&(rows(A, row, "0").concat().replace('\n', "") + "\n").repeat(90), &[A; 90]);
    }
    assert_reads(
        &format!("{} {SOLVED}\n{B}\nNumber of Givens: 32\nPuzzle 3\n{A}x\n", &A[3..]),
        &["!1", B, "!5"],
    );
}

#[test]
fn grids_however_they_are_drawn() {
    let styles = [
        ("#########", "", ""),
        ("### ### ###", "\n", ""),
        ("#\t#\t#\t#\t#\t#\t#\t#\t#", "", ""),
        ("\"#\",\"#\",\"#\",\"#\",\"#\",\"#\",\"#\",\"#\",\"#\"", "", ""),
        ("#, #, #, #, #, #, #, #, #,", "", ""),
        ("# # # | # # # | # # #", "------+-------+------\n", ""),
        ("# # #  | # # #  | # # #", "- - - - - - - - - - - -\n", ""),
        ("###!###!###", "---!---!---\n", ""),
        ("| # # # : # # # : # # # |", ":-------+-------+-------:\n", ".-------.-------.-------.\n"),
        (
            "| #  #  # | #  #  # | #  #  # |",
            "|---------+---------+---------|\n",
            "+---------+---------+---------+\n",
        ),
        ("|###|###|###|", "+---+---+---+\n", "+---+---+---+\n"),
        (
            "║ # │ # │ # ║ # │ # │ # ║ # │ # │ # ║",
            "╠═══╪═══╪═══╬═══╪═══╪═══╬═══╪═══╪═══╣\n",
            "╔═══╤═══╤═══╦═══╤═══╤═══╦═══╤═══╤═══╗\n",
        ),
        (
            "|| # | # | # || # | # | # || # | # | # ||",
            "=========================================\n",
            "",
        ),
    ];
    let sparse = &format!("{:.<81}", "..3.2.6...........9.......1");
    for (row, rule, frame) in styles {
        let shows_places = row.contains(['|', '║', ',', '\t', '!']) && !row.contains("#  |");
        for blank in
            ["0", ".", "_", "-", "x", " "].into_iter().filter(|&blank| blank != " " || shows_places)
        {
            if rule.trim().chars().all(|c| blank.contains(c) || "!|".contains(c))
                && !rule.trim().is_empty()
            {
                continue;
            }
            let draw = |puzzle| format!("{frame}{}{frame}", bands(&rows(puzzle, row, blank), rule));
            for between in ["", "\n", "Puzzle 2\n", "\n2.\n", "2024-05-17\n\n"]
                .into_iter()
                .skip(usize::from(rule == "\n"))
            {
                assert_reads(&[draw(A), draw(sparse), draw(B)].join(between), &[A, sparse, B]);
            }
        }
    }
}

#[test]
fn spreadsheets_pad_and_label() {
    let grid = rows(A, "#,#,#,#,#,#,#,#,#", "0");
    assert_reads(&format!("Sudoku,hard,,,,,,,\n,,,,,,,,\n{}", bands(&grid, ",,,,,,,,\n")), &[A]);
    assert_reads(&rows(A, ",#,#,#,#,#,#,#,#,#,,", "0").concat(), &[A]);
    assert_reads(&format!("0,1,2,3,4,5,6,7,8\n{}", grid.concat()), &[A]);
    let indexed: String =
        grid.iter().enumerate().map(|(index, row)| format!("{index},{row}")).collect();
    assert_reads(&format!(",0,1,2,3,4,5,6,7,8\n{indexed}"), &[A]);
    assert_reads(&rows(A, "#.0 #.0 #.0 #.0 #.0 #.0 #.0 #.0 #.0", "0").concat(), &[A]);
}

#[test]
fn a_short_grid_borrows_no_rows() {
    let (a, b) = (rows(A, "#########", "."), rows(B, "#########", "."));
    for missing in 1..=8 {
        for between in ["", "\n", "Grid 2\n"] {
            let text =
                [b.concat(), a[..9 - missing].concat(), b.concat(), a.concat()].join(between);
            let read = read_with(&text, ReadOptions::new());
            assert!(
                read.len() == 4
                    && read[1].starts_with('!')
                    && [&read[0], &read[2], &read[3]] == [B, B, A],
                "{text}{read:?}"
            );
        }
    }
    assert_reads(&format!("{}\n{}", bands(&a[..8], "\n"), bands(&b, "\n")), &["!10", B]);
    assert_reads(&format!("{}\n\n{}", bands(&a[..6], "\n"), bands(&b, "\n")), &["!7", B]);
    let long = read_with(&(a[..8].concat() + &b.concat().repeat(5000)), ReadOptions::new());
    assert!(long[0] == "!8" && long[1..] == [B; 5000]);
}

#[test]
fn a_grid_whose_rows_are_in_doubt_is_an_error() {
    // The first row of the second grid would also complete the first.
    let (a, b) = (rows(A, "#########", "."), rows(B, "#########", "."));
    let text = [a[..8].concat(), ".........\n".into(), b[1..].concat(), a.concat()].concat();
    assert_reads(&text, &["!1", "!17", A]);
}

#[test]
fn the_bands_of_a_damaged_grid_are_no_small_grids() {
    let grid = bands(&rows(SOLVED, "### ### ###", ""), "\n");
    assert_reads(&grid.replace("567", "56"), &["!3"]);
}

#[test]
fn tables_name_their_puzzle_column() {
    for delimiter in [",", ";", "\t"] {
        let table = format!(
            "Export\n\nSolution,Id,Puzzle\n{SOLVED},1,{A}\n,,\n{SOLVED},2,\n{SOLVED},\"a\nb\",\"{B}\"\n{SOLVED},4,5.3E+80\n"
        );
        assert_reads(&table.replace(',', delimiter), &[A, "!6", B, "!9"]);
    }
    assert_reads(&format!("puzzle,data\n1,{A}\n2,{B}\n"), &[A, B]);
    assert_reads(&format!("id,puzzle\n1,{A}\n\"2,{A}\n3,{B}\n"), &[A, "!3", B]);
    assert_reads("id,board\n1,\"[[1, 0], [0, 1]]\"\n", &["1,./.,1"]);
    assert_eq!(read_with(&format!("a,b\n{A},{B}\n"), ReadOptions::new().column("B")), [B]);
    assert_eq!(read_with(&format!("a,b\n{A},{B}\n"), ReadOptions::new().column("c")), ["!1"]);
}

#[test]
fn lists_in_every_dialect() {
    let list = |row: &str, blank| rows(A, row, blank).concat();
    let json =
        format!("[{}]", list("[#,#,#,#,#,#,#,#,#],", "0").replace('\n', "").trim_end_matches(','));
    for text in [
        format!(
            "import numpy as np\n\nboard = np.array([{}], dtype=int)\nsolve(board)\n",
            list("[#, #, #, #, #, #, #, #, #],", "None")
        ),
        format!("[{}]", list(" [# # # # # # # # #]", "0")),
        format!("int board[9][9] = {{\n{}}};", list("  {#,#,#,#,#,#,#,#,#},", "0")),
        format!("({})", list("(#, #, #, #, #, #, #, #, #),", "0")),
        format!("[{}]", list(r##"["#","#","#","#","#","#","#","#","#"],"##, ".")),
        format!("[{}]", list("'#########',", ".")),
        format!("[{}]", list("#,#,#,#,#,#,#,#,#,", "0")),
        list("[#, #, #, #, #, #, #, #, #]", "0"),
        format!(r#"{{"solution": "{SOLVED}", "scores": [1,2,3,4], "quiz": "{A}"}}"#),
        format!(
            r#"{{"newboard": {{"grids": [{{"value": {json}, "solution": {json}}}], "results": 1}}}}"#
        ),
        format!(r#"{{"puzzles": ["{A}"], "solutions": ["{SOLVED}"]}}"#),
    ] {
        assert_reads(&text, &[A]);
    }
    let line = format!("{{\"puzzle\": {json}}}\n");
    assert_reads(
        &format!("{line}{}\n{line}oops\n{{\"id\": 1}}\n{line}", &line[..50]),
        &[A, "!2", A, "!4", "!5", A],
    );
    assert_reads(
        &format!("{{\"data\": [{}", format!("{json},\n").repeat(3000)),
        &[[A; 3000].as_slice(), &["!1"]].concat(),
    );
}

#[test]
fn flags_settle_what_content_cannot() {
    let line = format!("{:.<256}", "12AF");
    assert_eq!(line.parse::<Grid>().unwrap_err().kind(), ErrorKind::Ambiguous);
    for (symbols, values) in [("0-f", [2, 3, 11, 16]), ("1-9A-G", [1, 2, 10, 15])] {
        let mut reader = Reader::with_options(
            line.as_bytes(),
            ReadOptions::new().symbols(symbols.parse().unwrap()),
        );
        assert_eq!(reader.next().unwrap().unwrap().grid().to_rows()[0][..4], values);
    }
    assert_eq!(read_with("0 -1\n-1 0\n", ReadOptions::new().format(InputFormat::Pls)), ["1,./.,1"]);
}

#[test]
fn a_wrong_count_warns() {
    for (count, warnings) in [(2, 0), (3, 1)] {
        let text = format!("{count}\n{A}\n{B}\n");
        let mut reader = Reader::new(text.as_bytes());
        assert_eq!(reader.by_ref().flatten().count(), 2);
        assert_eq!(reader.take_warnings().len(), warnings);
    }
}

#[test]
fn limits_are_refusals_and_reading_goes_on() {
    let row = (1..=200).map(|value| format!("{value} ")).collect::<String>() + "\n";
    for (text, next) in
        [("1".repeat(3 << 20), A), (row.repeat(200), A), ("[".repeat(100), &*format!("[\"{A}\"]"))]
    {
        let text = format!("{text}\n{next}\n");
        let records: Vec<_> = Reader::new(text.as_bytes()).collect();
        assert_eq!(records[0].as_ref().unwrap_err().kind(), ErrorKind::Limit);
        assert!(records.len() == 2 && records[1].is_ok());
    }
}

#[test]
fn a_solution_never_stands_in_for_its_puzzle() {
    assert_reads(
        &format!(
            "1,{A},{SOLVED}\n2,,{SOLVED}\n3,{},{SOLVED}\n{SOLVED},{A}\n{SOLVED} 4.2\n",
            &A[..12]
        ),
        &[A, "!2", "!3", A, SOLVED],
    );
    assert_reads(&format!(r#"{{"columns": ["a", "b"], "data": [["{A}", "{SOLVED}"]]}}"#), &[A]);
    assert_reads(&format!(r#"{{"full": "{SOLVED}", "masked": "{A}"}}"#), &[A]);
}

#[test]
fn empty_and_damaged_records_keep_their_places() {
    let (grid, spaced) =
        (rows(A, "#########", ".").concat(), rows(A, "# # # # # # # # #", "0").concat());
    assert_reads(&format!("[\"{A}\"]\n[]\n[\"{B}\"]\n"), &[A, "!2", B]);
    assert_reads(&format!("[Puzzle]\n{grid}[Puzzle]\n[Puzzle]\n{grid}"), &[A, "!11", A]);
    assert_reads(&format!("{A}\n{}\n{B}\n", "-".repeat(81)), &[A, &".".repeat(81), B]);
    assert_reads(
        &format!("{spaced}{}{spaced}", spaced.replacen("6 0 0 1", "oops 0 0 1", 1)),
        &[A, "!11", A],
    );

    assert_reads(&format!("{grid}{}{grid}", grid.replacen("6..195...", "oops", 1)), &[A, "!11", A]);
    assert_reads(&format!("Puzzle,Time\n{A},1,\n1 puzzle generated in 0.01 seconds.\n"), &[A]);

    assert_reads(&format!("{A}\n{}\n", &A[..64]), &[A, "!2"]);
    let text = format!("{A}\n{}\n", &A[..64].replace('9', "."));
    let mut reader = Reader::new(text.as_bytes());
    assert_eq!((reader.by_ref().flatten().count(), reader.take_warnings().len()), (2, 1));
}

#[test]
fn words_and_labels_around_puzzles_are_no_cells() {
    let grid = rows(A, "#########", ".").concat();
    assert_reads(
        &format!("9 9\n{grid}9 9\n{grid}2 puzzles generated in 0.01411 seconds.\n"),
        &[A, A],
    );
    assert_reads(
        &format!(
            "Puzzle,Givens,Singles,Hidden Singles,Naked Pairs,Hidden Pairs,Pointing Pairs/Triples,Guesses\n{A},30,\n"
        ),
        &[A],
    );
    let names: String = (0..81).map(|cell| format!(",c{cell}")).collect();
    assert_reads(
        &format!("id{names}\n7{}\n", rows(A, ",#,#,#,#,#,#,#,#,#", "0").concat().replace('\n', "")),
        &[A],
    );
    assert_reads(
        "file,status,rules,puzzle\nx,ok,mudoku,\"5,1,1,.,.,.,.,.,.,.,.,.,.,.,.,.\"\n",
        &["5,1,1,.,.,.,.,.,.,.,.,.,.,.,.,."],
    );
}

#[test]
fn a_solution_never_stands_in_for_a_missing_puzzle() {
    for missing in ["NA", "null", "-", "\"\"", "N/A"] {
        assert_reads(&format!("{A},{SOLVED}\n{missing},{SOLVED}\n"), &[A, "!2"]);
    }
    assert_reads(
        &format!(r#"{{"prompt": "Solve puzzle 12", "model_output": "{SOLVED}"}}"#),
        &["!1"],
    );
    let turn = |from, text| format!(r#"{{"from": "{from}", "value": "{text}"}}"#);
    assert_reads(&format!(r#"{{"chat": [{}, {}]}}"#, turn("human", A), turn("gpt", SOLVED)), &[A]);
    assert_reads(&format!("puzzle,solution\n{B},\nsolution,puzzle\n{SOLVED},{A}\n"), &[B, A]);
}

#[test]
fn every_puzzle_on_a_line_is_a_record_and_remains_make_none() {
    assert_reads(&format!("{A} {B}\n{A}{B}\nPuzzle #3 {B}\n"), &[A, B, "!2", B]);
    assert_reads(&format!("{}\n{B}\n", &A[..64]), &["!1", B]);
    let (a, b) = (rows(A, "#########", "."), rows(B, "#########", "."));
    assert_reads(&format!("{}\n{}", a[..4].concat(), b[..5].concat()), &["!4", "!10"]);
    assert_reads(&format!("{}\n53\n\n{}", a.concat(), b.concat()), &[A, "!11", B]);
    assert_reads(&format!("Puzzle: {A}\nRating: 3\nPuzzle: 53\nPuzzle: {B}\n"), &[A, "!3", B]);
}

#[test]
fn what_other_programs_print() {
    let with_numbers = |pattern: &str| -> String {
        (1..)
            .zip(rows(A, pattern, "0"))
            .map(|(nth, row)| row.replace('N', &nth.to_string()))
            .collect()
    };
    let names = |name: fn(usize) -> String, count| (0..count).map(name).collect::<Vec<_>>();
    for text in [
        with_numbers(&"#.000000000000000000e+00 ".repeat(9)),
        names(|nth| format!(" [,{}]", nth + 1), 9).concat()
            + "\n"
            + &with_numbers("[N,] # # # # # # # # #"),
        with_numbers("Row N: # # # # # # # # #"),
        names(|nth| nth.to_string(), 81).join(",")
            + "\n"
            + &with_numbers("#,#,#,#,#,#,#,#,#,").replace('\n', ""),
        format!("A = [{}];", with_numbers("# # # # # # # # #;")),
        format!("let a: [[u8; 9]; 9] = [\n{}];", with_numbers("  [#, #, #, #, #, #, #, #, #],")),
        format!(
            "char[][] a = {{{}}};",
            rows(A, "{'#','#','#','#','#','#','#','#','#'},", ".").concat()
        ),
        format!("initial_board,solved_board\n{A},{SOLVED}\n"),
        format!("| id | puzzle |\n|---|---|\n| 1 | `{A}` |\n"),
        format!("Try **{A}**."),
        format!("Code:\n{}", with_numbers("###|###|###")),
    ] {
        assert_reads(&text, &[A]);
    }
}

#[test]
fn a_grid_above_the_limit_and_a_foreign_file_get_one_refusal() {
    let rows = |row: String| format!("{row}\n").repeat(129) + A;
    assert_reads(&rows("1 ".repeat(129)), &["!1", A]);
    // Cells that are run together could be a damaged puzzle on each line.
    let records = read_with(&rows("0".repeat(129)), ReadOptions::new());
    assert!(records.len() == 130 && records[128] == "!129" && records[129] == A);
    let errors: Vec<_> =
        Reader::new(&b"PK\x03\x04\x14\0\n\n"[..]).map(Result::unwrap_err).collect();
    assert!(errors.len() == 1 && ["zip", "xlsx"].iter().all(|it| errors[0].message().contains(it)));
}

#[test]
fn a_first_row_may_open_its_quotes_on_a_line_without_words() {
    for note in ["\nb", "\n", " \n", "+---+---+\nb", "-----\n"] {
        let table = format!("id,puzzle,rules\n\"{note}\",{A},mudoku\n2,{B},mudoku\n");
        let read: Vec<_> = (Reader::new(table.as_bytes()).map(Result::unwrap))
            .map(|it| (it.line(), it.grid().shape().rules_name()))
            .collect();
        assert_eq!(read, [(2, "mudoku"), (4, "mudoku")], "{table}");
    }
}

#[test]
fn an_empty_row_is_passed_over_in_quotes_too() {
    assert_reads(&format!("id,puzzle\n1,{A}\n,\n\"\",\"\"\n2,{B}\n"), &[A, B]);
}

#[test]
fn a_cut_line_of_json_is_blamed_though_the_next_is_damaged_too() {
    for cut in [r#"{"puzzle":"#, r#"{"id":1,"notes":["#, r#"{"a":{"b":"#] {
        for damaged in [r#"{"puzzle":"00"#, r#"{"puzzle":x"}"#, r#"{"id":1,"a":]"#] {
            let lines =
                format!("{{\"puzzle\":\"{A}\"}}\n{cut}\n{damaged}\n{{\"puzzle\":\"{B}\"}}\n");
            assert_reads(&lines, &[A, "!2", "!3", B]);
        }
    }
}

#[test]
fn an_input_that_is_cut_short_is_damaged_but_one_with_a_bad_record_is_not() {
    let is_damaged = |text: &str| {
        let mut reader = grid_core::Reader::new(text.as_bytes());
        let has_error = reader.by_ref().filter(Result::is_err).count() > 0;
        assert!(has_error || !reader.is_damaged(), "{text}");
        reader.is_damaged()
    };
    let good = format!("1{}", "0".repeat(80));
    let bad = &good[..50];
    for document in [
        format!(r#"[{{"puzzle":"{good}"}},{{"puzzle":"{bad}"}}]"#),
        format!(r#"{{"puzzles":["{good}","{good}"]}}"#),
        "[[[1,0],[0,0]],[[1,0],[0]]]".into(),
        format!(r#"<opensudoku><game data="{good}"/><game data="{bad}"/></opensudoku>"#),
    ] {
        assert!(!is_damaged(&document), "{document}");
        (0..document.len())
            .for_each(|end| assert!(is_damaged(&document[..end]), "{document} {end}"));
    }
    for cut in [
        format!("{good}\n{bad}"),
        format!("id,puzzle\n1,{good}\n2,{bad}"),
        format!("{{\"puzzle\":\"{good}\"}}\n{{\"puzzle\":\"{bad}"),
        "\0\u{1}\0\0\u{2}\u{3}\0\n".into(),
    ] {
        assert!(is_damaged(&cut), "{cut}");
    }
    for whole in [format!("{good}\n{bad}\n"), format!("{bad}\n{good}")] {
        assert!(!is_damaged(&whole), "{whole}");
    }
}

#[cfg(feature = "encodings")]
#[test]
fn the_records_before_damaged_utf_16_are_read() {
    const LONE_SURROGATE: u16 = 0xDC00;
    let text = "\u{feff}1..............2\n2..............1\n";
    let bytes: Vec<_> =
        text.encode_utf16().chain([LONE_SURROGATE]).flat_map(u16::to_be_bytes).collect();
    let records: Vec<_> = Reader::new(&bytes[..]).collect();
    let [Ok(_), Ok(_), Err(error)] = &records[..] else { panic!("{records:?}") };
    assert_eq!(error.span().unwrap().line(), 3);
}
