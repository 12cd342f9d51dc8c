//! `bind FIRST WHOLE FOLDER` writes the two WebAssembly modules into a folder, with the JavaScript
//! binding that serves both, and the PDF font.

use std::path::Path;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [first, whole, folder] = &std::env::args_os().skip(1).collect::<Vec<_>>()[..] else {
        bail!("usage: bind FIRST WHOLE FOLDER");
    };
    let folder = Path::new(folder);
    // The whole module imports all that the first does, so its binding is the one that stays.
    for (module, name) in [(first, "first.wasm"), (whole, "whole.wasm")] {
        Bindgen::new()
            .input_path(module)
            .out_name("binding")
            .web(true)?
            .typescript(true)
            .omit_default_module_path(true)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(folder)?;
        std::fs::rename(folder.join("binding_bg.wasm"), folder.join(name))?;
    }
    Ok(std::fs::write(folder.join("font.ttf"), dejavu::sans::regular())?)
}
