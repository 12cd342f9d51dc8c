//! What the name of a column or a key says about the kind of value under it.

use crate::Doubts;
use crate::rules::words;

/// Words for remarks, for our own results, and for a player's or a model's progress. Such a field
/// may list cells or mention a variant, and still states no rule.
const NOTES: [&str; 51] = [
    "note",
    "comment",
    "remark",
    "description",
    "source",
    "author",
    "url",
    "link",
    "file",
    "difficulty",
    "level",
    "rating",
    "symmetry",
    "technique",
    "strategy",
    "message",
    "violation",
    "where",
    "step",
    "mistake",
    "struck",
    "canonical",
    "candidate",
    "hint",
    "move",
    "action",
    "history",
    "trace",
    "trajectory",
    "reasoning",
    "explanation",
    "thought",
    "prompt",
    "instruction",
    "conversation",
    "content",
    "text",
    "error",
    "given",
    "fixed",
    "empty",
    "blank",
    "hole",
    "missing",
    "removed",
    "pencilmark",
    "backdoor",
    "example",
    "original",
    "transformation",
    "permutation",
];

/// The fields of an audit. They are common words, so they count only as a whole name.
const AUDIT_FIELDS: [&str; 6] = ["conflict", "suspects", "corrections", "open", "add", "needless"];

/// Like [`NOTES`], unless the name also has a word for clues, as `thermo_path` does.
const WEAK_NOTES: [&str; 2] = ["path", "mark"];

/// Words for what was measured, whose pairs of numbers are no cells. They count only at the end of a name.
const MEASURES: [&str; 13] = [
    "time",
    "timing",
    "timestamp",
    "duration",
    "elapsed",
    "latency",
    "latencie",
    "ms",
    "date",
    "score",
    "reward",
    "logprob",
    "embedding",
];

/// Words for the data of a variant.
const CLUES: [&str; 28] = [
    "cage",
    "region",
    "area",
    "zone",
    "constraint",
    "inequality",
    "inequalitie",
    "sign",
    "gt",
    "dot",
    "thermo",
    "thermometer",
    "arrow",
    "kropki",
    "sandwich",
    "skyscraper",
    "renban",
    "whisper",
    "palindrome",
    "parity",
    "odd",
    "even",
    "sum",
    "op",
    "top",
    "bottom",
    "left",
    "right",
];

/// The columns of our own results that a kept column of the same name is renamed for.
const OWN_COLUMNS: [&str; 4] = ["puzzle", "rule", "box", "constraint"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Topic {
    Note,
    /// A title or a category, which may say what variant the puzzle is.
    Label,
    /// `variant`: it names the puzzle's variants.
    Variants,
    /// `type` or `mode`: it may name a variant, or anything else.
    Kind,
    /// The name is a variant's own, as in `"diagonal": true`.
    Variant(Doubts),
    /// `box_width` or `block_height`.
    BlockSide {
        is_height: bool,
    },
    /// `cages`, `regions` and the like.
    Clues,
    /// `mask`: it may list the blanks or the givens, but it may also be a map of regions.
    Mask,
    Other,
}

impl Topic {
    pub(in crate::read) fn of(name: &str) -> Self {
        let words: Vec<_> = words(name).collect();
        let is_among = |word: &String, list: &[&str]| {
            list.contains(&&**word) || word.strip_suffix('s').is_some_and(|it| list.contains(&it))
        };
        let has = |list: &[&str]| words.iter().any(|word| is_among(word, list));
        let ends_with = |list: &[&str]| words.last().is_some_and(|word| is_among(word, list));
        let was_kept = words.len() > 1 && words[0] == "input" && ends_with(&OWN_COLUMNS);
        if was_kept || AUDIT_FIELDS.contains(&name) || ends_with(&NOTES) {
            Self::Note
        } else if ends_with(&["title", "name", "tag", "category", "style", "genre"]) {
            Self::Label
        } else if has(&["box", "block", "subgrid"]) && ends_with(&["width", "height"]) {
            Self::BlockSide { is_height: ends_with(&["height"]) }
        } else if has(&CLUES) {
            Self::Clues
        } else if has(&["mask"]) {
            Self::Mask
        } else if has(&NOTES) || has(&WEAK_NOTES) || ends_with(&MEASURES) {
            Self::Note
        } else if ends_with(&["variant", "variation"]) {
            Self::Variants
        } else if ends_with(&["type", "kind", "mode", "game", "rule", "ruleset"]) {
            Self::Kind
        } else {
            Doubts::of_name(name).map_or(Self::Other, Self::Variant)
        }
    }
}
