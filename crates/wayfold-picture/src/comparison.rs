//! Several searches of one map, side by side.

use wayfold::{Query, Route, Step, World};

use crate::explored::{self, Explored};
use crate::page::{Heading, Layer, Sheet};
use crate::route::DrawnRoute;
use crate::subject::Subject;
use crate::theme::Theme;
use crate::view::Extent;
use crate::{ColourBy, DEFAULT_SIZE, Error, ImageFormat, PictureOptions, backend};

/// More would each be too small to read.
const MAX_PANELS: usize = 16;

/// One search in a comparison.
#[derive(Clone, Debug)]
pub struct Panel {
    /// Its heading, such as the algorithm's name. Any text is safe.
    pub title: String,
    /// A line under the heading, such as its cost and time. It is empty at first.
    pub figures: String,
    route: Route,
    explored: Explored,
}

impl Panel {
    /// The panel for what [`Searcher::trace_path`](wayfold::Searcher::trace_path) gave. It keeps a
    /// byte a node, and not the steps.
    pub fn new(title: &str, route: Route, steps: &[Step]) -> Self {
        let explored = Explored::new(steps);
        Self { title: title.to_owned(), figures: String::new(), route, explored }
    }
}

/// Draws `world` once for each of `panels`, which answer `query` in different ways, with the nodes
/// that each opened and closed, and gives the content of the file.
///
/// # Errors
/// As [`draw`](crate::draw), and if there are no panels or more than 16, or `options` ask for
/// colours by area.
pub fn draw_comparison(
    world: &World,
    query: &Query,
    panels: &[Panel],
    options: &PictureOptions,
    format: ImageFormat,
) -> Result<Vec<u8>, Error> {
    check(panels, options)?;
    let subject = Subject::new(world, options)?;
    let drawn_routes: Vec<_> =
        panels.iter().map(|panel| subject.route(query, &panel.route)).collect();
    let places = drawn_routes.iter().flat_map(DrawnRoute::positions);
    let extent = places.fold(subject.extent(), Extent::including);

    let all_failed = panels.iter().all(|panel| panel.route.reason().is_some());
    let heading = Heading {
        title: &options.title,
        summary: subject.summary(),
        caption: all_failed.then(|| drawn_routes[0].caption()),
    };
    let size = options.size.unwrap_or(DEFAULT_SIZE);
    let mut sheet = Sheet::new(&heading, panels.len(), extent, world.map().up(), size);

    let mut whole = Layer::default();
    explored::explain(&mut whole);
    for (panel, drawn_route) in panels.iter().zip(&drawn_routes) {
        let view = sheet.add_frame(&panel.title, &panel.figures);
        whole.merge(subject.draw(view, Theme::Search(&panel.explored), Some(drawn_route))?);
    }
    backend::encode(&sheet.finish(whole), format)
}

fn check(panels: &[Panel], options: &PictureOptions) -> Result<(), Error> {
    if !(1..=MAX_PANELS).contains(&panels.len()) {
        let count = panels.len();
        return Err(Error::new(format!("a comparison has 1 to {MAX_PANELS} panels, not {count}")));
    }
    if options.colour_by == ColourBy::Areas {
        let message = "a comparison's colours show the searches, so they cannot show areas";
        return Err(Error::new(message.to_owned()));
    }
    Ok(())
}
