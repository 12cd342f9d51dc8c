//! From stored bytes to text, as lines or as a stream. Nothing here knows of puzzles.

mod decode;
#[cfg(feature = "gzip")]
mod gzip;
mod lines;
mod signature;
mod utf16;
mod window;

pub(super) use decode::Decoder;
pub(super) use lines::{Extent, Line, MAX_LINE, Splitter, offset_in, to_text, without_bom};
pub(super) use window::{Margin, Window};
