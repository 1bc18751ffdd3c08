//! The engine's types from JavaScript's flat arrays.

use wayfold::Triangles;

use crate::failure::{Failure, Result};

pub fn triples<T: Copy>(name: &str, flat: &[T]) -> Result<Vec<[T; 3]>> {
    match flat.as_chunks() {
        (whole, []) => Ok(whole.to_vec()),
        _ => {
            let count = flat.len();
            let fault = format_args!("{name} has {count} numbers, which is not a multiple of 3");
            Err(Failure::new("invalid_map", &fault))
        }
    }
}

pub fn triangles(positions: &[f64], indices: &[u32], areas: Vec<u8>) -> Result<Triangles> {
    let mut triangles =
        Triangles::new(triples("positions", positions)?, triples("indices", indices)?);
    triangles.areas = areas;
    Ok(triangles)
}
