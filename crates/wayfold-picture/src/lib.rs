//! Pictures of a map, and of a route on it, as PNG or SVG. They need no screen and no fonts.
//!
//! ```
//! use wayfold::{Map, MeshOptions, Query, Searcher, Triangles, World};
//! use wayfold_picture::{ImageFormat, PictureOptions, draw};
//!
//! let floor = Triangles::new(vec![[0.0; 3], [0.0, 0.0, 9.0], [9.0, 0.0, 0.0]], vec![[0, 1, 2]]);
//! let world = World::new(Map::from_triangles(&floor, &MeshOptions::default())?);
//!
//! let mut query = Query::new([1.0, 0.0, 1.0], [2.0, 0.0, 5.0]);
//! query.polygons = true;
//! query.explain = true;
//! let route = Searcher::new().find_path(&world, &query)?;
//!
//! let png = draw(&world, Some((&query, &route)), &PictureOptions::default(), ImageFormat::Png)?;
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each subject (`navmesh`, `grid`, `graph`, `changes`, `route`) fills a `Layer` with shapes and
// legend entries, `page` puts the furniture round them, and a back end turns the shapes into bytes.
mod backend;
mod changes;
mod comparison;
mod error;
mod explored;
mod field;
mod fleet;
mod graph;
mod graph_layout;
mod grid;
mod labels;
mod navmesh;
mod numbers;
mod options;
mod outline;
mod page;
mod palette;
mod room;
mod route;
mod shapes;
mod sight;
mod style;
mod subject;
mod text;
mod theme;
mod trails;
mod view;

pub use comparison::{Panel, draw_comparison};
pub use error::Error;
pub use fleet::{Timeline, draw_timelines, draw_traffic};
pub use options::{ColourBy, DEFAULT_SIZE, ImageFormat, MAX_SIZE, MIN_SIZE, PictureOptions};
pub use trails::Trail;
use wayfold::{DistanceField, Goal, Query, Route, Samples, World};

use crate::explored::Explored;
use crate::field::DrawnField;
use crate::page::{Heading, Page};
use crate::route::DrawnRoute;
use crate::subject::Subject;
use crate::theme::Theme;
use crate::view::Extent;

/// Draws `world` from above, with its obstacles and links, and a query and its answer if there is
/// one, and gives the content of the file. The same input gives the same bytes.
///
/// The corridor is drawn if the query asked for [`polygons`](Query::polygons), and the gap between
/// two islands if it asked to [`explain`](Query::explain). If it is for a larger or less nimble agent than
/// the map's own, the ground on which that has no room is tinted.
///
/// # Errors
/// If the size is out of range, the map has no floor at the chosen height or no areas to colour, or
/// it is a graph of over 500 nodes that have no positions.
pub fn draw(
    world: &World,
    route: Option<(&Query, &Route)>,
    options: &PictureOptions,
    format: ImageFormat,
) -> Result<Vec<u8>, Error> {
    let subject = Subject::new(world, options)?.for_agent(route.map(|(query, _)| &query.filter));
    let drawn_route = route.map(|(query, route)| subject.route(query, route));
    let places = drawn_route.iter().flat_map(DrawnRoute::positions);
    let extent = places.fold(subject.extent(), Extent::including);

    let heading = Heading {
        title: &options.title,
        summary: subject.summary(),
        caption: drawn_route.as_ref().map(DrawnRoute::caption),
    };
    let page = Page::new(&heading, extent, world.map().up(), options.size.unwrap_or(DEFAULT_SIZE));

    let theme = Theme::Parts(options.colour_by, route.map(|(_, route)| route));
    let layer = subject.draw(page.view(), theme, drawn_route.as_ref())?;
    backend::encode(&page.finish(layer, subject.is_to_scale()), format)
}

/// Draws `world` as [`draw`] does, with where agents have walked in it.
///
/// # Errors
/// As `draw`.
pub fn draw_trails(
    world: &World,
    trails: &[Trail],
    options: &PictureOptions,
    format: ImageFormat,
) -> Result<Vec<u8>, Error> {
    let subject = Subject::new(world, options)?.with_trails(trails);
    draw_whole(&subject, trails::caption(trails), Theme::Parts(options.colour_by, None), format)
}

/// Enough for a picture of a distance field to look smooth.
pub const FIELD_SAMPLES: Samples = Samples::Everywhere(250_000);

/// Draws `world` as [`draw`] does, coloured by how far everywhere is from the nearest of `goals`.
///
/// # Errors
/// As `draw`.
pub fn draw_field(
    world: &World,
    goals: &[Goal],
    field: &DistanceField,
    options: &PictureOptions,
    format: ImageFormat,
) -> Result<Vec<u8>, Error> {
    let field = DrawnField { goals, field };
    // Ground that no search has been over is plain.
    let plain = Theme::Search(&Explored::new(&[]));
    draw_whole(&Subject::new(world, options)?.with_field(field), field.caption(), plain, format)
}

fn draw_whole(
    subject: &Subject<'_>,
    caption: (String, style::Colour),
    theme: Theme<'_>,
    format: ImageFormat,
) -> Result<Vec<u8>, Error> {
    let Subject { world, options, .. } = subject;
    let heading =
        Heading { title: &options.title, summary: subject.summary(), caption: Some(caption) };
    let size = options.size.unwrap_or(DEFAULT_SIZE);
    let page = Page::new(&heading, subject.extent(), world.map().up(), size);
    let layer = subject.draw(page.view(), theme, None)?;
    backend::encode(&page.finish(layer, subject.is_to_scale()), format)
}
