//! Readies a wasm module for JavaScript. It stands apart so that `xtask` stays quick to build.

use std::error::Error;
use std::fs;
use std::path::Path;

const OUTPUT: &str = "export interface InitOutput {";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, name] = &arguments[..] else {
        return Err("usage: xtask-bindgen MODULE FOLDER NAME".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true);
    bindgen.remove_name_section(true).remove_producers_section(true);
    bindgen.omit_default_module_path(true).generate(folder)?;
    let file = |ending: &str| Path::new(folder).join(format!("{name}{ending}"));
    fs::rename(file("_bg.wasm"), file(".wasm"))?;
    fs::remove_file(file("_bg.wasm.d.ts"))?;

    // The declarations are committed, so they lose the raw exports, which vary with the compiler.
    let path = file(".d.ts");
    // `Symbol.dispose` goes too, since users' compilers may not know it.
    let declarations = fs::read_to_string(&path)?.replace("    [Symbol.dispose](): void;\n", "");
    let (own, rest) = declarations.split_once(OUTPUT).ok_or("the glue has an unknown shape")?;
    let (_, rest) = rest.split_once("\n}").ok_or("the glue has an unknown shape")?;
    Ok(fs::write(
        path,
        format!("{own}{OUTPUT}\n    readonly memory: WebAssembly.Memory;\n}}{rest}"),
    )?)
}
