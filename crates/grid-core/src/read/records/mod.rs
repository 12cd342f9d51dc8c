//! What parsers are told, and what they yield.

mod keeper;
mod options;
mod record;
mod rules;
mod sink;

pub use options::{InputFormat, ReadOptions};
pub use record::Record;
pub use rules::Rules;
pub(super) use sink::{Form, Sink, Square};
