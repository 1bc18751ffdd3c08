//! Lends the engine JavaScript's Unicode tables, so that a page need not download any.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = ["String", "prototype", "normalize"], js_name = call)]
    fn normalize(text: &str) -> String;
}

/// To be called before a graph is made.
pub(super) fn install() {
    // Native builds, which only run tests, have no JavaScript to call.
    if cfg!(target_family = "wasm") {
        wayfold::set_id_normalizer(normalize);
    }
}
