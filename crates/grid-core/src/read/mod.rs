//! Reading, in layers. Each layer imports only lower ones.
//!
//! ```text
//! reader     streams records
//! router     hands the text to the parser of its format
//! detect     chooses that format, once
//! formats/   one parser for each format
//! records/   what parsers are told and what they yield; the choice of rules
//! cells/     marks, alphabets, and the one place that says what a line could be
//! bytes/     signatures, gzip, encodings and lines
//! ```
//!
//! Every layer keeps to these rules:
//!
//! - Nothing vanishes. A line ends up in a record, in an error, or passed over for a named reason.
//! - What the input states beats a guess, and doubt is an error.
//! - The records do not depend on how the bytes arrive, and each is out as soon as its end is certain.

// Each layer serves all the formats, whichever of them are compiled.
#![cfg_attr(
    not(all(feature = "csv", feature = "json", feature = "xml")),
    allow(dead_code, unused_imports)
)]

mod bytes;
mod cells;
mod detect;
mod formats;
mod reader;
mod records;
mod router;

#[cfg(feature = "encodings")]
pub use bytes::TextEncoding;
pub use cells::Symbols;
pub use formats::variants::iss::ISS_BASE_64;
pub use reader::Reader;
pub use records::{InputFormat, ReadOptions, Record, Rules};
