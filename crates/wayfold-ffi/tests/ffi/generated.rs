//! The C header and the C# declarations are those of today's source.

use std::path::Path;
use std::{env, fs};

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

fn check(path: &str, fresh: &str) {
    let path = Path::new(CRATE).join(path);
    if env::var_os("WAYFOLD_GENERATE").is_some() {
        fs::write(&path, fresh).unwrap();
    }
    let is_fresh = fs::read_to_string(&path).unwrap().lines().eq(fresh.lines());
    assert!(is_fresh, "{} is stale; run `cargo xtask generate-bindings`", path.display());
}

#[test]
fn the_header_is_not_stale() {
    let config = cbindgen::Config::from_file(format!("{CRATE}/cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config);
    let mut header = Vec::new();
    builder.with_src(format!("{CRATE}/src/lib.rs")).generate().unwrap().write(&mut header);
    check("include/wayfold.h", str::from_utf8(&header).unwrap());
}

#[test]
fn the_csharp_declarations_are_not_stale() {
    let sources = fs::read_dir(format!("{CRATE}/src")).unwrap();
    let mut sources: Vec<_> = sources.map(|entry| entry.unwrap().path()).collect();
    sources.retain(|path| path.is_file());
    sources.sort();
    let fresh = tempfile::NamedTempFile::new().unwrap();
    (sources.iter().fold(csbindgen::Builder::new(), csbindgen::Builder::input_extern_file))
        .csharp_namespace("Wayfold")
        .csharp_class_name("Native")
        .csharp_dll_name("wayfold_ffi")
        .csharp_dll_name_if("UNITY_IOS && !UNITY_EDITOR", "__Internal")
        .generate_csharp_file(fresh.path())
        .unwrap();
    check("../../packages/unity/Runtime/Binding/Native.g.cs", &fs::read_to_string(fresh).unwrap());
}
