//! Compiles the shim over the system's Detour.

fn main() {
    const SHIM: &str = "src/detour/shim.cpp";
    println!("cargo::rerun-if-changed={SHIM}");
    cc::Build::new().cpp(true).std("c++17").file(SHIM).compile("detour_shim");
    println!("cargo::rustc-link-lib=Detour");
}
