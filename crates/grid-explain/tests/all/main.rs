//! The crate's tests, in one program, since each further program would be built and linked anew.

mod links;
mod paths;
mod variants;
