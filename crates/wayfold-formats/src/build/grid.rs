//! Makes a map of a grid's file, honouring each load option or refusing it.

use wayfold::{Cells, Map, Up};

use super::refuse;
use crate::LoadOptions;
use crate::error::Fault;
use crate::read::grid::Layout;

pub(super) fn map(
    layout: Layout,
    options: &LoadOptions,
    notes: &mut Vec<String>,
) -> Result<Map, Fault> {
    let for_meshes = [
        (options.treat_as.is_some(), "--as"),
        (options.weld.is_some(), "--weld"),
        (options.seam_height.is_some(), "--seam-height"),
        (options.exact_heights, "--exact-heights"),
    ];
    refuse(&for_meshes, "this file holds a grid, not triangles")?;
    refuse(&[(options.rescales(), "--scale")], "a grid's scale is its --cell-size")?;
    let mut cells = placed(layout, options, notes)?;
    cells.agent.radius = options.agent_radius.unwrap_or(cells.agent.radius);
    cells.agent.height = options.agent_height.unwrap_or(cells.agent.height);
    if options.mirror_x {
        mirror(&mut cells);
    }
    Ok(Map::from_cells(&cells)?)
}

/// The cells, with their size and their up axis.
fn placed(layout: Layout, options: &LoadOptions, notes: &mut Vec<String>) -> Result<Cells, Fault> {
    let cell_size = |stated: f64| match options.cell_size.unwrap_or(stated) {
        size if size > 0.0 && size.is_finite() => Ok(size),
        size => Err(Fault::new(format!("the cell size is {size}, but must be a number above 0"))),
    };
    if matches!(layout, Layout::Pixels(_)) && options.cell_size.is_none() {
        notes.push("each pixel is taken as 1 m; `--cell-size` sets the scale".into());
    }
    match layout {
        Layout::Rows(mut cells) | Layout::Pixels(mut cells) => {
            cells.cell_size = cell_size(cells.cell_size)?;
            cells.up = options.up.unwrap_or(cells.up);
            Ok(cells)
        }
        Layout::Surveyed(cells) => {
            refuse(&[(options.up == Some(Up::Y), "--up y")], "Z is always up in a ROS map")?;
            let rescales = options.cell_size.is_some_and(|size| size != cells.cell_size);
            refuse(&[(rescales, "--cell-size")], "a ROS map states its resolution")?;
            Ok(cells)
        }
        Layout::GroundAndBoxes(ground) => {
            refuse(&[(options.up == Some(Up::Z), "--up z")], "the boxes are placed by x and z")?;
            let stated = ground.cell_size.or(options.cell_size).ok_or_else(|| {
                Fault::new("\"gridSize\" is missing; add it, or give `--cell-size`")
            })?;
            ground.cells(cell_size(stated)?, notes)
        }
    }
}

/// Negates every x. Columns still have to run toward +x, so the last becomes the first.
fn mirror(cells: &mut Cells) {
    cells.blocked.chunks_mut(cells.columns).for_each(<[bool]>::reverse);
    cells.areas.chunks_mut(cells.columns).for_each(<[u8]>::reverse);
    cells.heights.chunks_mut(cells.columns).for_each(<[f32]>::reverse);
    let width = cells.columns as f64 * cells.cell_size;
    let (along, aside) = (width * libm::cos(cells.yaw), width * libm::sin(cells.yaw));
    let [x, y, z] = cells.origin;
    cells.origin = match cells.up {
        Up::Y => [-(x + along), y, z - aside],
        Up::Z => [-(x + along), y + aside, z],
    };
    cells.yaw = 0.0 - cells.yaw;
}
