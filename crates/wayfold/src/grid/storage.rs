//! A grid in a `.wayfold` file: its placement, a bit for each cell, areas, heights and index.

use super::{Cells, Grid, Indexes};
use crate::base::codec::{Reader, Writer};
use crate::limits::MAX_CELLS;
use crate::{AgentSize, Error, Up};

pub(crate) fn write(grid: &Grid, indexes: &Indexes, out: &mut Writer) {
    let cells = grid.to_cells();
    out.u8(u8::from(cells.up == Up::Z));
    out.f64s([cells.agent.radius, cells.agent.height, cells.cell_size, cells.yaw]);
    out.f64s(cells.origin);
    out.u32s([grid.columns() as u32, grid.rows() as u32]);
    out.list(cells.blocked.chunks(8), |out, eight| {
        out.u8(eight.iter().rev().fold(0, |byte, &blocked| byte << 1 | u8::from(blocked)));
    });
    out.list(cells.areas, Writer::u8);
    out.list(cells.heights, |out, height| out.u32s([(height + 0.0).to_bits()]));
    indexes.write(out);
}

pub(crate) fn read(input: &mut Reader) -> Result<(Grid, Indexes), Error> {
    let up = if input.u8()? == 0 { Up::Y } else { Up::Z };
    let ([radius, height, cell_size, yaw], origin) = (input.f64s()?, input.f64s()?);
    let [columns, rows] = input.u32s()?.map(|count| count as usize);
    let bytes = input.list(1, Reader::u8)?;
    let count = columns
        .checked_mul(rows)
        .filter(|&count| count <= MAX_CELLS && count.div_ceil(8) == bytes.len());
    let count = count.ok_or_else(|| Error::damaged("its cells do not fill its rows"))?;
    let cells = Cells {
        columns,
        blocked: (0..count).map(|cell| bytes[cell / 8] >> (cell % 8) & 1 != 0).collect(),
        areas: input.list(1, Reader::u8)?,
        heights: input.list(4, |input| input.u32s().map(|[bits]| f32::from_bits(bits)))?,
        cell_size,
        origin,
        yaw,
        up,
        agent: AgentSize { radius, height },
    };
    let grid = Grid::new(&cells).map_err(Error::damaged)?;
    let indexes = Indexes::read(input, &grid)?;
    Ok((grid, indexes))
}
