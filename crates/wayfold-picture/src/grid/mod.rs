//! The layer that shows a grid: its cells as one image, and lines between them if they are large.

mod blocks;
mod floor;

use wayfold::{Grid, Up};

use self::floor::Floor;
use crate::explored::{self, Explored};
use crate::numbers::{count, decimal, grouped};
use crate::page::{Layer, Swatch};
use crate::shapes::{Line, Shape};
use crate::style::{self, Stroke};
use crate::theme::Theme;
use crate::view::{Extent, View};

const CELL_LINE: Stroke = style::WALL.faded(38).pen(0.6);
/// Pixels. Lines between cells that are smaller than this would only grey the picture.
const MIN_LINED_CELL: f64 = 9.0;
/// Page units. Lone cells smaller than this are lost, so a search that touched few gets dots.
const DOT: f64 = 3.6;
const MAX_DOTS: usize = 1500;

/// The line under the title.
pub(crate) fn summary(grid: &Grid) -> String {
    let free: usize = grid.islands().iter().map(|island| island.size).sum();
    format!(
        "{} × {} cells of {} m · {}% free · {}",
        grouped(grid.columns()),
        grouped(grid.rows()),
        decimal(grid.cell_size(), 4),
        decimal(100.0 * free as f64 / (grid.columns() * grid.rows()) as f64, 1),
        count(grid.islands().len(), "island"),
    )
}

/// The box round all the cells, free or not.
pub(crate) fn extent(grid: &Grid, up: Up) -> Extent {
    Extent::around(corners(grid).map(|corner| up.plan(grid.corner(corner))))
}

pub(crate) fn draw(grid: &Grid, view: View, theme: Theme<'_>, layer: &mut Layer) {
    let (image, blocked) = match theme {
        Theme::Parts(colour_by, route) => {
            let floor = Floor::new(grid, view.up, colour_by, route);
            floor.explain(layer);
            blocks::image(grid, view, |cell| floor.colour(cell))
        }
        Theme::Search(search) => blocks::image(grid, view, |[column, row]| {
            explored::colour(search.stage(row * grid.columns() + column))
        }),
    };
    layer.shapes.push(Shape::Image(image));
    if blocked {
        layer.explain(Swatch::Fill(style::BLOCKED), "blocked");
    }
    let side = grid.cell_size() * view.scale;
    if side / view.pixel >= MIN_LINED_CELL {
        layer.shapes.push(Shape::stroked(cell_lines(grid, view), CELL_LINE));
    }
    let edge = corners(grid).map(|corner| view.spot(grid.corner(corner)).at);
    layer.shapes.push(Shape::stroked(vec![edge.to_vec()], style::BLOCKED.pen(1.0)));
    if let (Theme::Search(search), ..DOT) = (theme, side) {
        layer.shapes.extend(dots(grid, view, search));
    }
}

/// Once round the grid, ending where it starts.
fn corners(grid: &Grid) -> [[usize; 2]; 5] {
    let (columns, rows) = (grid.columns(), grid.rows());
    [[0, 0], [columns, 0], [columns, rows], [0, rows], [0, 0]]
}

fn cell_lines(grid: &Grid, view: View) -> Vec<Line> {
    let (columns, rows) = (grid.columns(), grid.rows());
    let along = (1..columns).map(|column| [[column, 0], [column, rows]]);
    let across = (1..rows).map(|row| [[0, row], [columns, row]]);
    along
        .chain(across)
        .map(|ends| ends.map(|end| view.spot(grid.corner(end)).at).to_vec())
        .collect()
}

fn dots(grid: &Grid, view: View, search: &Explored) -> Vec<Shape> {
    if search.touched().nth(MAX_DOTS).is_some() {
        return Vec::new();
    }
    let cells = search.touched().filter(|(node, _)| node / grid.columns() < grid.rows());
    let dot = |(node, colour)| {
        let centre = view.spot(grid.center([node % grid.columns(), node / grid.columns()])).at;
        Shape::Disc { centre, radius: DOT / 2.0, fill: Some(colour), stroke: None }
    };
    cells.map(dot).collect()
}
