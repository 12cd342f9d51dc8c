//! What ends up on the pages.

use grid_core::Shape;
use grid_print::{Backdrop, Booklet, Grid, PrintError, Puzzle};

fn pdf_text(booklet: &Booklet) -> String {
    String::from_utf8_lossy(&booklet.to_pdf().unwrap()).into_owned()
}

fn answered() -> Puzzle {
    Puzzle::new(Grid::from_rows([[1, 0], [0, 0]]).unwrap())
        .solution(Grid::from_rows([[1, 2], [2, 1]]).unwrap())
}

#[test]
fn pages_hold_as_many_as_asked_and_answers_follow() {
    for (per_page, pages) in [(1, 7), (2, 4), (4, 2), (6, 2)] {
        let booklet = Booklet::new(vec![answered(); 7])
            .per_page(per_page)
            .unwrap()
            .sheet("letter".parse().unwrap());
        assert_eq!(pdf_text(&booklet).matches("/MediaBox [0 0 612 792]").count(), pages + 2);
        assert_eq!(booklet.to_svg().unwrap().matches("<g ").count(), pages + 2);
    }
    assert_eq!(pdf_text(&Booklet::new([])).matches("/MediaBox").count(), 1);
}

#[test]
fn only_a_sudoku_has_heavy_lines_inside() {
    let heavy_lines = |shape: Result<Shape, _>| {
        let svg = Booklet::new([Puzzle::new(Grid::empty(shape.unwrap()))]).to_svg().unwrap();
        svg.lines().filter(|line| line.starts_with("<rect") && line.contains("#000000")).count()
    };
    assert_eq!(
        [Shape::mudoku(6), Shape::sudoku(2, 3), Shape::sudoku(3, 3)].map(heavy_lines),
        [4, 7, 8]
    );
}

#[test]
fn givens_stand_out_among_the_answers() {
    let svg = Booklet::new([answered()]).to_svg().unwrap();
    let answers = svg.split("<g ").last().unwrap();
    assert_eq!(answers.matches("font-weight=\"bold\" text-anchor=\"middle\">1<").count(), 1);
    assert_eq!(answers.matches("text-anchor").count(), 4 + 1);
}

#[test]
fn titles_stay_text() {
    let titled = |title: &str| Booklet::new([answered()]).title(title);
    assert!(titled("<script>&").to_svg().unwrap().contains(">&lt;script&gt;&amp;<"));
    assert!(pdf_text(&titled("Łódź, Ελλάδα, Київ")).contains("/FontFile2"));
    for (title, first) in [("שלום", 'ש'), ("数独", '数')] {
        let error = titled(title).to_pdf().unwrap_err();
        assert!(matches!(error, PrintError::Character(it) if it.character() == first));
    }
    assert!(titled("数独").to_svg().is_ok() && titled("a\u{1b}").to_svg().is_err());
}

#[test]
fn the_pieces_of_a_scattered_area_share_a_letter() {
    let letters = |rules: &str| {
        let empty = Grid::empty(format!("sudoku 2x2; {rules}").parse().unwrap());
        let svg = Booklet::new([Puzzle::new(empty)]).to_svg().unwrap();
        [">(a)<", ">(b)<", "brackets"].map(|it| svg.matches(it).count())
    };
    assert_eq!(letters("cage 6 r1c1 r2c1 r2c2"), [0, 0, 0]);
    assert_eq!(letters("cage 6 r1c1 r2c2 r3c3; cage 3 r1c2 r2c3"), [3, 2, 1]);
    assert_eq!(letters("extra-region r1c1 r1c2 r4c3 r4c4"), [4, 0, 1]);
}

#[test]
fn the_cells_of_a_custom_rule_have_the_key_of_its_sentence() {
    let rules = "2x2; table 1:2 r1c1 r1c2; table 1:2 r3c1 r3c2; any-of odd r1c1 or even r4c4 end";
    let backdrop = Backdrop::new(rules.parse().unwrap());
    let svg = backdrop.to_svg();
    assert_eq!([">[1]<", ">[2]<", ">[1,2]<"].map(|it| svg.matches(it).count()), [3, 1, 1]);
    assert!(backdrop.legend().ends_with(
        "[1]\u{a0}r1c1 and r1c2 are, in that order, 1-2. Likewise r3c1 r3c2. \
         [2]\u{a0}Either r1c1 is odd, or r4c4 is even."
    ));
}

/// The numbers after each `attribute` in `svg`.
fn numbers(svg: &str, attribute: &str) -> Vec<f32> {
    let number = |rest: &str| rest.split('"').nth(1).unwrap().parse().unwrap();
    svg.split(&format!(" {attribute}=")).skip(1).map(number).collect()
}

#[test]
fn overlapping_cages_and_outside_clues_stay_apart() {
    let rules = "sudoku 2x2; cage 3 r1c1 r1c2; cage 7 r1c1 r2c1; sandwich 5 r1c1 r1c2 r1c3 r1c4; skyscraper 4 r1c1 r1c2 r1c3 r1c4";
    let svg = Backdrop::new(rules.parse().unwrap()).to_svg();
    let places = Vec::from_iter(numbers(&svg, "x").into_iter().zip(numbers(&svg, "y")));
    let (texts, sizes) = (&places[places.len() - 4..], numbers(&svg, "font-size"));
    for (nth, one) in texts.iter().enumerate() {
        assert!(
            texts[..nth].iter().all(|it| (it.0 - one.0).hypot(it.1 - one.1) >= sizes[0] * 0.99),
            "{texts:?}"
        );
    }
    let starts =
        svg.lines().filter(|it| it.contains("dasharray")).map(|it| it.split(['"', ' ']).nth(2));
    assert_eq!(std::collections::BTreeSet::from_iter(starts).len(), 2);
}

#[test]
fn each_kind_opens_with_its_rules_once() {
    let puzzle = |rules: &str| Puzzle::new(Grid::empty(rules.parse().unwrap()));
    let (killer, knight) = (puzzle("3x3; cage 3 r1c1 r1c2"), puzzle("3x3; anti-knight"));
    let svg = Booklet::new([killer.clone(), knight, killer]).instructions(true).to_svg().unwrap();
    let pages = Vec::from_iter(svg.split("<g ").skip(1));
    assert_eq!(
        Vec::from_iter(pages.iter().map(|it| it.contains("How to solve"))),
        [true, false, true, false]
    );
    assert!(
        pages[0].contains("dashed cage")
            && pages[2].contains("knight")
            && !pages[3].contains("cage")
    );
}
