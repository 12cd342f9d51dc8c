//! The crate's tests, in one program, since each further program would be built and linked anew.

mod audit;
mod families;
mod generate;
mod tiny;
mod variants;
