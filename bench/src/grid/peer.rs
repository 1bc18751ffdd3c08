//! The `pathfinding` crate's A*, set up as a careful user would: a node is one integer, costs are
//! integers, the map is a padded array, and listing a node's successors allocates nothing.

use wayfold::Grid;

/// 13860 and 19601 are in the ratio of 1 to √2 to nine digits.
const STRAIGHT: u32 = 13_860;
const DIAGONAL: u32 = 19_601;

pub struct Peer {
    stride: i32,
    is_free: Vec<bool>,
}

impl Peer {
    pub fn new(grid: &Grid) -> Self {
        let cells = (0..grid.rows() + 2)
            .flat_map(|row| (0..grid.columns() + 2).map(move |column| [column, row]));
        let is_free = cells.map(|cell| grid.is_free(cell.map(|at| at.wrapping_sub(1)))).collect();
        Self { stride: grid.columns() as i32 + 2, is_free }
    }

    /// The cost of the route. `expanding` is called for each node that is expanded.
    pub fn find_path(&self, ends: [[i32; 2]; 2], mut expanding: impl FnMut()) -> Option<f64> {
        let stride = self.stride;
        let [start, goal] = ends.map(|[x, y]| (y + 1) * stride + x + 1);
        let is_free = |cell: i32| self.is_free[cell as usize];
        let successors = |&cell: &i32| {
            expanding();
            let steps = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
            steps.into_iter().filter_map(move |(x, y)| {
                let (next, is_straight) = (cell + y * stride + x, x == 0 || y == 0);
                let is_open = is_free(next)
                    && (is_straight || (is_free(cell + x) && is_free(cell + y * stride)));
                is_open.then_some((next, if is_straight { STRAIGHT } else { DIAGONAL }))
            })
        };
        let estimate = |&cell: &i32| {
            let (across, along) = (
                (cell % stride).abs_diff(ends[1][0] + 1),
                (cell / stride).abs_diff(ends[1][1] + 1),
            );
            STRAIGHT * across.max(along) + (DIAGONAL - STRAIGHT) * across.min(along)
        };
        let (_, cost) =
            pathfinding::prelude::astar(&start, successors, estimate, |&cell| cell == goal)?;
        Some(f64::from(cost) / f64::from(STRAIGHT))
    }
}
