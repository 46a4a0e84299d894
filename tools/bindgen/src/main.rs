//! `bindgen MODULE FOLDER` writes a WebAssembly module and its JavaScript bindings to a folder.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?;
    bindgen.omit_default_module_path(true).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
