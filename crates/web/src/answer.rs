//! What goes back to JavaScript.

use grid_sudoku::report::Finding;
use serde::Serialize;
use serde_json::value::RawValue;
use wasm_bindgen::prelude::*;

pub(crate) type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// JSON, or a PDF.
pub(crate) type Answer = Result<Vec<u8>>;

#[wasm_bindgen]
extern "C" {
    /// A function that takes the JSON of each report on long work.
    #[wasm_bindgen(typescript_type = "(json: string) => void")]
    pub type Progress;

    #[wasm_bindgen(method)]
    fn call(this: &Progress, receiver: &JsValue, json: &str);
}

#[cfg(feature = "whole")]
impl Progress {
    pub(crate) fn report(&self, value: &impl Serialize) -> Result<()> {
        self.call(&JsValue::NULL, &serde_json::to_string(value)?);
        Ok(())
    }
}

pub(crate) fn answer(value: &impl Serialize) -> Answer {
    Ok(serde_json::to_vec(value)?)
}

/// Answers with the command's JSON.
pub(crate) fn as_record(finding: &impl Finding) -> Answer {
    Ok(finding.to_json().into_bytes())
}

/// The same, as part of a larger answer.
pub(crate) fn record(finding: &impl Finding) -> Result<Box<RawValue>> {
    Ok(RawValue::from_string(finding.to_json())?)
}
