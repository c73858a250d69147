//! `wasm-bindgen --target web`, without the test runner and web server that its package brings.
//!
//! Takes a folder to write to, and then the modules.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let folder = arguments.next().ok_or("usage: FOLDER MODULE.wasm...")?;
    for module in arguments {
        Bindgen::new()
            .input_path(module)
            .web(true)?
            .omit_default_module_path(false)
            .typescript(true)
            .remove_name_section(true)
            .generate(&folder)?;
    }
    Ok(())
}
