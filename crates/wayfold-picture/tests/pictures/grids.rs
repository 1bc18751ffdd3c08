//! Grids: cells in their places, at any scale and angle.

use wayfold::Up;
use wayfold_picture::{ColourBy, ImageFormat, draw};

use crate::reading::{Picture, VOID, brightness, options};
use crate::scenes::{cells, grid};

#[test]
fn islands_and_walls_have_the_colours_that_the_legend_gives() {
    let picture = Picture::of(&grid(&cells(10, |column, _| column == 6)));
    assert_eq!(picture.at(2.5, 4.5), picture.swatch("island 0"));
    assert_eq!(picture.at(6.5, 4.5), picture.swatch("blocked"));
    assert_eq!(picture.at(8.5, 4.5), picture.swatch("island 1"));
}

#[test]
fn a_turned_grid_is_drawn_where_it_lies() {
    let mut cells = cells(10, |column, row| [column, row] == [8, 1]);
    (cells.up, cells.yaw, cells.origin, cells.cell_size) = (Up::Z, 0.6, [30.0, -20.0, 0.0], 2.0);
    let world = grid(&cells);
    let picture = Picture::of(&world);
    let colour_of = |cell| {
        let [x, y, _] = world.map().grid().unwrap().center(cell);
        picture.at(x, y)
    };
    assert_eq!(colour_of([8, 1]), picture.swatch("blocked"));
    assert_eq!(colour_of([1, 8]), picture.swatch("island 0"));
    assert_eq!(picture.at(43.0, -18.0), VOID);
}

#[test]
fn walls_and_passages_one_cell_thick_outlast_scaling_down() {
    let small = options(|options| options.size = Some(400));
    let is_line = |column, row| column == 401 && row > 5;
    let walled = Picture::new(&grid(&cells(900, is_line)), None, &small);
    let darkest = walled.along([380.0, 420.0], 300.0).into_iter().map(brightness).min().unwrap();
    assert!(darkest + 100 < brightness(walled.swatch("island 0")));

    let pierced =
        Picture::new(&grid(&cells(900, |column, row| !is_line(column, row))), None, &small);
    let palest = pierced.along([380.0, 420.0], 300.0).into_iter().map(brightness).max().unwrap();
    assert!(palest > brightness(pierced.swatch("blocked")) + 50);
    assert!(pierced.svg.len() < 20_000);
}

#[test]
fn areas_get_colours_and_heights_get_shades() {
    let mut cells = cells(4, |_, _| false);
    cells.areas = [0, 0, 0, 7].repeat(4);
    let by_area = options(|options| options.colour_by = ColourBy::Areas);
    let picture = Picture::new(&grid(&cells), None, &by_area);
    assert_eq!(picture.at(3.4, 1.4), picture.swatch("area 7"));

    cells.heights = [0.0, 0.25, 0.5, 0.75].repeat(4);
    let picture = Picture::of(&grid(&cells));
    assert!(picture.says("height 0 to 0.75"));
    assert!(brightness(picture.at(0.4, 1.4)) > brightness(picture.at(3.4, 1.4)));
}

#[test]
fn a_storey_is_refused_and_not_ignored() {
    let upstairs = options(|options| options.floor = Some(3.0));
    let error = draw(&grid(&cells(2, |_, _| false)), None, &upstairs, ImageFormat::Svg);
    assert!(error.unwrap_err().to_string().contains("a grid has no storeys"));
}
