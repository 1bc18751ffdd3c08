//! Readies a wasm module for JavaScript. It stands apart so that `xtask` stays quick to build.

mod order;
mod panics;

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;

const OUTPUT: &str = "export interface InitOutput {";
/// Its inlining takes bytes off the module, but adds them to the gzipped one.
const SHRINK: [&str; 2] = ["-Oz", "--skip-pass=inlining-optimizing"];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, name, wasm_opt @ ..] = &arguments[..] else {
        return Err("usage: xtask-bindgen MODULE FOLDER NAME [WASM-OPT]".into());
    };
    let mut module = walrus::Module::from_file(module)?;
    panics::strip(&mut module);
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_bytes(name, module.emit_wasm()).web(true)?.typescript(true);
    // Functions' names are for a profiler.
    bindgen
        .remove_name_section(std::env::var_os("WAYFOLD_WASM_NAMES").is_none())
        .remove_producers_section(true);
    bindgen.omit_default_module_path(true).generate(folder)?;
    let file = |ending: &str| Path::new(folder).join(format!("{name}{ending}"));
    if let [wasm_opt] = wasm_opt {
        let mut command = Command::new("node");
        command.arg(wasm_opt).args(SHRINK).arg(file("_bg.wasm")).arg("-o").arg(file("_bg.wasm"));
        if !command.status()?.success() {
            return Err("wasm-opt failed".into());
        }
    }
    fs::write(file(".wasm"), order::for_gzip(&fs::read(file("_bg.wasm"))?)?)?;
    fs::remove_file(file("_bg.wasm"))?;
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
