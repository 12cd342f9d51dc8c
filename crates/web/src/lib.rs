//! The libraries behind the page and the npm package. `package/src/protocol.ts` describes each
//! request and its answer.
#![cfg(target_family = "wasm")]

mod answer;
mod making;
mod playing;
mod position;
#[cfg(feature = "whole")]
mod whole;

use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::answer::{Answer, Progress};
use crate::making::Kind;
use crate::position::Position;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Describe {
        puzzle: Position,
    },
    Judge {
        puzzle: Position,
    },
    Audit {
        puzzle: Position,
    },
    Rate {
        puzzle: Position,
        quick: bool,
    },
    Explain {
        puzzle: Position,
        position: Option<Position>,
    },
    Check {
        puzzle: Option<Position>,
        position: Position,
    },
    Fill {
        puzzle: Position,
        position: Position,
    },
    Hint {
        puzzle: Option<Position>,
        position: Position,
    },
    Blank {
        kind: Kind,
    },
    Generate {
        kind: Kind,
        seed: u64,
    },
    #[cfg(feature = "whole")]
    Solve {
        puzzle: Option<Position>,
    },
    #[cfg(feature = "whole")]
    Count {
        puzzle: Position,
        limit: u64,
    },
    #[cfg(feature = "whole")]
    Svg {
        puzzle: Position,
    },
    #[cfg(feature = "whole")]
    Parse {
        source: whole::Source,
    },
    #[cfg(feature = "whole")]
    Read {
        source: whole::Source,
        nth: usize,
    },
    #[cfg(feature = "whole")]
    Survey {
        source: whole::Source,
        part: usize,
        parts: usize,
    },
    #[cfg(feature = "whole")]
    Sheet {
        puzzle: Position,
        design: whole::Design,
    },
    #[cfg(feature = "whole")]
    Booklet {
        kind: Kind,
        seed: u64,
        count: usize,
        design: whole::Design,
    },
}

/// Answers a `request` in JSON, or with a PDF. Reading comes with its `file`, and printing with a font.
///
/// # Errors
/// With a sentence for the user.
#[wasm_bindgen]
pub fn run(request: &str, file: &[u8], progress: &Progress) -> Result<Vec<u8>, String> {
    dispatch(request, file, progress).map_err(|error| error.to_string())
}

#[cfg_attr(
    not(feature = "whole"),
    expect(unused_variables, reason = "only the whole module uses them")
)]
fn dispatch(request: &str, file: &[u8], progress: &Progress) -> Answer {
    match serde_json::from_str(request)? {
        Request::Describe { puzzle } => playing::describe(puzzle.0.shape()),
        Request::Judge { puzzle } => playing::judge(&puzzle.0),
        Request::Audit { puzzle } => playing::audit(&puzzle.0),
        Request::Rate { puzzle, quick } => playing::rate(&puzzle.0, quick),
        Request::Explain { puzzle, position } => {
            playing::explain(puzzle.0, position.map(|it| it.0))
        }
        Request::Check { puzzle, position } => playing::check(puzzle.map(|it| it.0), &position.0),
        Request::Fill { puzzle, position } => playing::fill(&puzzle.0, position.0),
        Request::Hint { puzzle, position } => playing::hint(puzzle.map(|it| it.0), &position.0),
        Request::Blank { kind } => making::blank(&kind),
        Request::Generate { kind, seed } => making::generate(&kind, seed),
        #[cfg(feature = "whole")]
        Request::Solve { puzzle } => whole::solve(puzzle.map(|it| it.0), file),
        #[cfg(feature = "whole")]
        Request::Count { puzzle, limit } => whole::count(&puzzle.0, limit),
        #[cfg(feature = "whole")]
        Request::Svg { puzzle } => whole::svg(puzzle.0),
        #[cfg(feature = "whole")]
        Request::Parse { source } => whole::parse(&source, file),
        #[cfg(feature = "whole")]
        Request::Read { source, nth } => whole::read(&source, file, nth),
        #[cfg(feature = "whole")]
        Request::Survey { source, part, parts } => {
            whole::survey(&source, file, (part, parts), progress)
        }
        #[cfg(feature = "whole")]
        Request::Sheet { puzzle, design } => whole::sheet(&puzzle.0, &design, file),
        #[cfg(feature = "whole")]
        Request::Booklet { kind, seed, count, design } => {
            whole::booklet(kind.generator(seed)?, count, &design, file, progress)
        }
    }
}
