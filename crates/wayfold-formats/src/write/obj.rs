//! Writes a navmesh as OBJ, with every digit of its coordinates.
//!
//! Colours go on the vertices, because a material file would be a second file to overwrite.

use std::fmt;

use super::model::Model;

pub(super) fn write(model: &Model) -> Vec<u8> {
    fmt::from_fn(|out| statements(model, out)).to_string().into_bytes()
}

fn statements(model: &Model, out: &mut fmt::Formatter) -> fmt::Result {
    writeln!(out, "# {}", model.stamp)?;
    let mut first_vertex = 1;
    for patch in &model.patches {
        writeln!(out, "g {}\nusemtl {}", patch.group_name(), patch.material_name())?;
        let [red, green, blue] = patch.colour;
        let colour = format!("{red:.2} {green:.2} {blue:.2}");
        for [x, y, z] in &patch.vertices {
            writeln!(out, "v {x} {y} {z} {colour}")?;
        }
        for triangle in &patch.triangles {
            let [a, b, c] = triangle.map(|vertex| first_vertex + vertex as usize);
            writeln!(out, "f {a} {b} {c}")?;
        }
        first_vertex += patch.vertices.len();
    }
    Ok(())
}
