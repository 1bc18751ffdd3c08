//! Compiles Recast and Detour as a game would ship them, with the shims over them.

use std::error::Error;

const SHIMS: [&str; 3] = ["src/detour/shim.cpp", "src/detour/crowd.cpp", "src/recast/shim.cpp"];

fn main() -> Result<(), Box<dyn Error>> {
    let packages = cargo_metadata::MetadataCommand::new().exec()?.packages;
    let carrier = packages.iter().find(|it| it.name == "recastnavigation-sys");
    let root = carrier
        .ok_or("no crate has Recast's source")?
        .manifest_path
        .with_file_name("recastnavigation");

    let mut build = cc::Build::new();
    build.cpp(true).std("c++17").opt_level(3).warnings(false).files(SHIMS);
    build.define("NDEBUG", None).define("RC_DISABLE_ASSERTS", None);
    // Position-independent code must not pay for calls that another library could take over.
    build.flag_if_supported("-fno-semantic-interposition");
    for library in ["Recast", "Detour", "DetourCrowd"].map(|name| root.join(name)) {
        build.include(library.join("Include"));
        for source in library.join("Source").read_dir()? {
            build.file(source?.path());
        }
    }
    build.compile("shims");
    SHIMS.iter().for_each(|shim| println!("cargo::rerun-if-changed={shim}"));
    Ok(())
}
