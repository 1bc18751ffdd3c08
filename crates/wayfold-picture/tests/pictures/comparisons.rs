//! Searches side by side.

use wayfold::{Algorithm, Map, MeshOptions, Query, Searcher, Triangles, World};
use wayfold_picture::{ImageFormat, Panel, draw_comparison};

use crate::reading::{Picture, Rgb, options};
use crate::scenes::{cells, graph, grid};

const CLOSED_FIRST: Rgb = [0xff, 0xd9, 0x5e];

fn compare(world: &World, query: &Query, algorithms: &[Algorithm]) -> Picture {
    let panel = |algorithm: &Algorithm| {
        let mut query = query.clone();
        query.algorithm = *algorithm;
        let (route, steps) = Searcher::new().trace_path(world, &query).unwrap();
        let mut panel = Panel::new(&algorithm.to_string(), route, &steps);
        panel.figures = "<figures>".to_owned();
        panel
    };
    let panels: Vec<_> = algorithms.iter().map(panel).collect();
    Picture::read(|format| {
        draw_comparison(world, query, &panels, &options(|_| {}), format).unwrap()
    })
}

#[test]
fn dijkstra_leaves_less_of_a_grid_unexplored_than_a_star() {
    let world = grid(&cells(30, |_, _| false));
    let query = Query::new([5.5, 0.0, 15.5], [25.5, 0.0, 15.5]);
    let unexplored = |algorithm| {
        let picture = compare(&world, &query, &[algorithm]);
        picture.count(picture.swatch("not looked at"))
    };
    assert!(2 * unexplored(Algorithm::Dijkstra) < unexplored(Algorithm::AStar));
}

#[test]
fn each_search_of_a_graph_has_a_panel_and_the_legend_comes_once() {
    let world = graph(&["a", "b", "c"], &[], &[[0, 1], [1, 2]]);
    let picture = compare(&world, &Query::new("a", "c"), &[Algorithm::Bfs, Algorithm::Dfs]);
    let times = |text: &str| picture.texts.iter().filter(|line| *line == text).count();
    assert_eq!(["bfs", "dfs", "<figures>", "start: a", "route"].map(times), [1, 1, 2, 2, 1]);
}

#[test]
fn closed_polygons_of_a_navmesh_are_filled() {
    let corners = [[0, 0], [4, 0], [4, 1], [1, 1], [1, 4], [0, 4]];
    let corners = corners.map(|[x, z]| [f64::from(x), 0.0, f64::from(z)]);
    let ell = Triangles::new(corners.into(), vec![[0, 2, 1], [0, 3, 2], [0, 4, 3], [0, 5, 4]]);
    let world = World::new(Map::from_triangles(&ell, &MeshOptions::default()).unwrap());
    let query = Query::new([3.5, 0.0, 0.5], [0.5, 0.0, 3.5]);
    assert!(compare(&world, &query, &[Algorithm::Funnel]).count(CLOSED_FIRST) > 10_000);
    assert!(draw_comparison(&world, &query, &[], &options(|_| {}), ImageFormat::Svg).is_err());
}
