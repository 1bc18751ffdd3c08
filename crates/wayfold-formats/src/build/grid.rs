//! Makes a map of a grid's file, honouring each load option or refusing it.

use wayfold::{Cells, Map, Up};
use wayfold_bake::{NamedOption, message};

use super::refuse;
use crate::error::Fault;
use crate::notes::Notes;
use crate::read::grid::Layout;
use crate::{LoadOptions, MeshRole};

const CELL_SIZE: NamedOption = NamedOption::new("cell_size");

pub(super) fn map(layout: Layout, options: &LoadOptions, notes: &mut Notes) -> Result<Map, Fault> {
    let for_meshes = [
        (options.treat_as.is_some(), MeshRole::OPTION),
        (options.weld.is_some(), NamedOption::new("weld")),
        (options.seam_height.is_some(), NamedOption::new("seam_height")),
        (options.exact_heights, NamedOption::new("exact_heights")),
    ];
    refuse(&for_meshes, "this file holds a grid, not triangles")?;
    refuse(&[(options.rescales(), "scale")], message!("a grid's scale is its ", CELL_SIZE))?;
    let mut cells = placed(layout, options, notes)?;
    cells.agent.radius = options.agent_radius.unwrap_or(cells.agent.radius);
    cells.agent.height = options.agent_height.unwrap_or(cells.agent.height);
    if options.mirror_x {
        mirror(&mut cells);
    }
    Ok(Map::from_cells(&cells)?)
}

/// The cells, with their size and their up axis.
fn placed(layout: Layout, options: &LoadOptions, notes: &mut Notes) -> Result<Cells, Fault> {
    let cell_size = |stated: f64| match options.cell_size.unwrap_or(stated) {
        size if size > 0.0 && size.is_finite() => Ok(size),
        size => Err(Fault::new(format!("the cell size is {size}, but must be a number above 0"))),
    };
    if matches!(layout, Layout::Pixels(_)) && options.cell_size.is_none() {
        notes.push(message!("each pixel is taken as 1 m; ", CELL_SIZE.quoted(), " sets the scale"));
    }
    match layout {
        Layout::Rows(mut cells) | Layout::Pixels(mut cells) => {
            cells.cell_size = cell_size(cells.cell_size)?;
            cells.up = options.up.unwrap_or(cells.up);
            Ok(cells)
        }
        Layout::Surveyed(cells) => {
            refuse(
                &[(options.up == Some(Up::Y), NamedOption::up(Up::Y))],
                "Z is always up in a ROS map",
            )?;
            let rescales = options.cell_size.is_some_and(|size| size != cells.cell_size);
            refuse(&[(rescales, CELL_SIZE)], "a ROS map states its resolution")?;
            Ok(cells)
        }
        Layout::GroundAndBoxes(ground) => {
            refuse(
                &[(options.up == Some(Up::Z), NamedOption::up(Up::Z))],
                "the boxes are placed by x and z",
            )?;
            let stated = ground.cell_size.or(options.cell_size).ok_or_else(|| {
                Fault::new(message!(
                    "\"gridSize\" is missing; add it, or give ",
                    CELL_SIZE.quoted()
                ))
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
