//! The native half of the Python package. `grid_sudoku/_native.pyi` describes what it offers, and
//! the Python half turns that into arrays and records.
#![cfg(feature = "python")]

mod bare;
mod batch;
mod class;
mod columns;
mod custom;
mod grid;
mod input;
mod making;
mod printing;
mod running;
mod single;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::{Batch, status_names};
    #[pymodule_export]
    use crate::class::PyGrid;
    #[pymodule_export]
    use crate::custom::{automaton, table};
    #[pymodule_export]
    use crate::grid::restore;
    #[pymodule_export]
    use crate::making::{generate, grids, read};
    #[pymodule_export]
    use crate::printing::{booklet, picture};
    #[pymodule_export]
    use crate::single::{
        Solved, audit, canonical, check, count, explain, hint, rate, score, shuffle, solve,
    };
}
