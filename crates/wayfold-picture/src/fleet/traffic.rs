//! Which lanes a fleet has used, and where it has waited.

use wayfold::{FleetReport, LaneReport, World};

use super::duration;
use crate::labels::Label;
use crate::numbers::{count, grouped};
use crate::page::{Heading, Layer, Page, Swatch};
use crate::shapes::{Line, Shape, along};
use crate::sight::InPlainSight;
use crate::style::{self, Colour};
use crate::subject::Subject;
use crate::theme::Theme;
use crate::view::View;
use crate::{DEFAULT_SIZE, Error, ImageFormat, PictureOptions, backend, route};

/// Of the least used lane, and of the most.
const WIDTHS: [f64; 2] = [4.0, 17.0];
/// This many of the lanes with the most waiting say how much.
const NAMED: usize = 3;
/// Where no lane has had this many seconds of waiting, none is drawn in the strongest colour.
const LEAST_SCALE: f64 = 10.0;

/// Draws a graph as [`draw`](crate::draw) does, with each lane as wide as it has been used and as red as
/// it has been waited on.
///
/// # Errors
/// As `draw`.
pub fn draw_traffic(
    world: &World,
    report: &FleetReport,
    options: &PictureOptions,
    format: ImageFormat,
) -> Result<Vec<u8>, Error> {
    let subject = Subject::new(world, options)?;
    let waited = duration(report.vehicles.iter().map(|vehicle| vehicle.waiting).sum());
    let delivered = report.orders.iter().filter(|order| order.delivered.is_some()).count();
    let vehicles = count(report.vehicles.len(), "vehicle");
    let caption = match report.orders.len() {
        0 => format!("{vehicles} waited {waited} in all"),
        _ => format!(
            "{vehicles} delivered {}, and waited {waited} in all",
            count(delivered, "order")
        ),
    };
    let heading = Heading {
        title: &options.title,
        summary: subject.summary(),
        caption: Some((caption, style::ROUTE)),
    };
    let page = Page::new(
        &heading,
        subject.extent(),
        world.map().up(),
        options.size.unwrap_or(DEFAULT_SIZE),
    );

    let (mut layer, labels) = bands(&report.lanes, page.view());
    layer.merge(subject.draw(page.view(), Theme::Parts(options.colour_by, None), None)?);
    route::draw_labels(None, labels, page.view(), &InPlainSight, &mut layer);
    backend::encode(&page.finish(layer, subject.is_to_scale()), format)
}

/// `lanes` have the most waiting first, and are drawn with that on top.
fn bands(lanes: &[LaneReport], view: View) -> (Layer, Vec<Label>) {
    let most_passes = lanes.iter().map(|lane| lane.passes).max().unwrap_or(0).max(1);
    let most_waited = lanes.iter().map(|lane| lane.waited).fold(LEAST_SCALE, f64::max);
    let line = |lane: &LaneReport| Line::from_iter(lane.points.iter().map(|&it| view.spot(it).at));
    let width = |lane: &LaneReport| {
        WIDTHS[0] + (WIDTHS[1] - WIDTHS[0]) * lane.passes as f64 / most_passes as f64
    };
    let band =
        |lane| Shape::stroked(vec![line(lane)], heat(lane.waited / most_waited).pen(width(lane)));
    let mut layer = Layer { shapes: lanes.iter().rev().map(band).collect(), legend: Vec::new() };
    if !lanes.is_empty() {
        layer.explain(
            Swatch::Line(heat(0.0).pen(8.0)),
            format!("wider with use, up to {} passes", grouped(most_passes as usize)),
        );
        let shades = std::array::from_fn(|step| heat(step as f64 / 7.0));
        layer.explain(
            Swatch::Shades(shades),
            format!("waiting, from none to {}", duration(most_waited)),
        );
    }
    let label = |lane: &LaneReport| Label {
        at: along(&line(lane), 0.5).0,
        clearance: width(lane) / 2.0,
        text: format!("waited {}", duration(lane.waited)),
        colour: style::FAULT,
    };
    (layer, lanes.iter().take(NAMED).filter(|lane| lane.waited >= 1.0).map(label).collect())
}

fn heat(share: f64) -> Colour {
    match share {
        ..0.3 => style::FLOWING.towards(style::CLOSED_FIRST, share / 0.3),
        _ => style::CLOSED_FIRST.towards(style::CLOSED_LAST, (share - 0.3) / 0.7),
    }
}
