//! Compiles the shims over the system's Detour and Recast.

fn main() {
    const SHIMS: [&str; 3] = ["src/detour/shim.cpp", "src/detour/crowd.cpp", "src/recast/shim.cpp"];
    for shim in SHIMS {
        println!("cargo::rerun-if-changed={shim}");
    }
    cc::Build::new().cpp(true).std("c++17").files(SHIMS).compile("shims");
    println!("cargo::rustc-link-lib=DetourCrowd");
    println!("cargo::rustc-link-lib=Detour");
    println!("cargo::rustc-link-lib=Recast");
}
