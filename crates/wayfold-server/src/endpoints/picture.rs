//! A picture of a world, or of a route or a distance field in it.

use axum::extract::Query;
use axum::extract::rejection::QueryRejection;
use axum::http::{HeaderValue, header};
use axum::response::Response;
use serde::Deserialize;
use wayfold::{DistanceField, Goal, MapKind, Reason, Route, Samples, Searcher, World};
use wayfold_api::Request;
use wayfold_picture::{ColourBy, FIELD_SAMPLES, ImageFormat, MIN_SIZE, PictureOptions};

use super::target::{Target, reply};
use crate::body::Received;
use crate::refusal::Refusal;

/// A square of it is 67 MB of pixels, and every thread may be drawing one.
const MAX_SIZE: u32 = 4096;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Options {
    format: Option<Format>,
    colour_by: Option<Colours>,
    size: Option<u32>,
    floor: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Format {
    Png,
    Svg,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Colours {
    Islands,
    Areas,
}

type Given = Result<Query<Options>, QueryRejection>;

/// What is drawn on the world. Each holds the question, as JSON.
enum Overlay {
    Nothing,
    Route(Received),
    Field(Received),
}

pub(super) async fn of_map(target: Target, options: Given) -> Result<Response, Refusal> {
    draw(target, options?.0, Overlay::Nothing).await
}

pub(super) async fn of_route(
    target: Target,
    options: Given,
    body: Received,
) -> Result<Response, Refusal> {
    draw(target, options?.0, Overlay::Route(body)).await
}

pub(super) async fn of_field(
    target: Target,
    options: Given,
    body: Received,
) -> Result<Response, Refusal> {
    draw(target, options?.0, Overlay::Field(body)).await
}

async fn draw(target: Target, given: Options, overlay: Overlay) -> Result<Response, Refusal> {
    let options = given.for_title(target.name.last())?;
    let (format, kind) = match given.format {
        Some(Format::Svg) => (ImageFormat::Svg, "image/svg+xml"),
        Some(Format::Png) | None => (ImageFormat::Png, "image/png"),
    };
    let ticket = target.admit()?;
    let job = ticket.ask(move |searcher, share| {
        let snapshot = target.snapshot()?;
        let world = &snapshot.world;
        let is_wanted = || if share.is_stopped() { Err(Refusal::client_gone()) } else { Ok(()) };
        let picture = match &overlay {
            Overlay::Nothing => wayfold_picture::draw(world, None, &options, format),
            Overlay::Route(json) => {
                let (query, route) = find(&target, json, world, searcher)?;
                is_wanted()?;
                wayfold_picture::draw(world, Some((&query, &route)), &options, format)
            }
            Overlay::Field(json) => {
                let (goals, field) = measure(&target, json, world, searcher)?;
                is_wanted()?;
                let field = field.map_err(Refusal::invalid_request)?;
                wayfold_picture::draw_field(world, &goals, &field, &options, format)
            }
        };
        Ok(reply(&snapshot, kind, picture.map_err(Refusal::invalid_request)?))
    });
    let mut response = job.await?;
    let policy = HeaderValue::from_static("script-src 'none'");
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    Ok(response)
}

fn find(
    target: &Target,
    json: &[u8],
    world: &World,
    searcher: &mut Searcher,
) -> Result<(wayfold::Query, Route), Refusal> {
    let request = target.accept(Request::question_from_json("path", json)?);
    let mut query = request.query_for(world)?.clone();
    query.polygons |= world.map().kind() == MapKind::NavMesh;
    query.explain = true;
    let route = searcher.find_path(world, &query).map_err(wayfold_api::Error::from)?;
    Ok((query, route))
}

fn measure(
    target: &Target,
    json: &[u8],
    world: &World,
    searcher: &mut Searcher,
) -> Result<(Vec<Goal>, Result<DistanceField, Reason>), Refusal> {
    let request = target.accept(Request::question_from_json("distance_field", json)?);
    request.check_digest(world)?;
    let (goals, samples, filter) = request.field().expect("it was read as that question");
    let samples = match samples {
        Samples::Everywhere(_) => &FIELD_SAMPLES,
        Samples::Spaced(_) => samples,
        _ => {
            return Err(Refusal::invalid_request(
                r#"a picture shows everywhere, so it takes no "points""#,
            ));
        }
    };
    let field = searcher.distance_field(world, goals, samples, filter);
    Ok((goals.to_vec(), field.map_err(wayfold_api::Error::from)?))
}

impl Options {
    fn for_title(&self, title: &str) -> Result<PictureOptions, Refusal> {
        if let Some(size) = self.size.filter(|size| !(MIN_SIZE..=MAX_SIZE).contains(size)) {
            return Err(Refusal::invalid_request(format_args!(
                "the picture's size is {size}, but must be from {MIN_SIZE} to {MAX_SIZE} pixels"
            )));
        }
        let mut options = PictureOptions::default();
        (options.title, options.size, options.floor) = (title.to_owned(), self.size, self.floor);
        if let Some(Colours::Areas) = self.colour_by {
            options.colour_by = ColourBy::Areas;
        }
        Ok(options)
    }
}
