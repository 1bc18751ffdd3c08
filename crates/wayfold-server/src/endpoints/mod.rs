//! The table of endpoints, and the few that need no map. `openapi.json` describes them all.

mod batch;
mod change;
mod instances;
mod listing;
mod picture;
mod single;
mod target;
mod upload;

use std::sync::Arc;

use axum::http::{StatusCode, header};
use axum::routing::{MethodRouter, get, post};
use axum::{Router, middleware};
use wayfold_api::Request;

use crate::app::App;
use crate::guard::HEALTH;
use crate::refusal::{JSON, Refusal};
use crate::{media_type, observe};

const OPENAPI: &str = include_str!("../../openapi.json");
const MAP: &str = "/v1/maps/{name}";
const INSTANCE: &str = "/v1/maps/{name}/instances/{instance}";

pub(crate) fn router(app: &Arc<App>) -> Router {
    let endpoints = table().into_iter().fold(Router::new(), |all, (path, it)| all.route(&path, it));
    endpoints
        .fallback(async || {
            let message = "there is no such endpoint; /v1/openapi.json lists them";
            Refusal::new(StatusCode::NOT_FOUND, "unknown_endpoint", message)
        })
        .method_not_allowed_fallback(async || {
            let message = "this endpoint takes only the methods in the Allow header";
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "method_not_allowed", message)
        })
        .layer(middleware::from_fn(media_type::generalise))
        .layer(middleware::from_fn_with_state(Arc::clone(app), observe::watch))
        .with_state(Arc::clone(app))
}

fn table() -> Vec<(String, MethodRouter<Arc<App>>)> {
    let constant = |json: &'static str| get(async move || ([(header::CONTENT_TYPE, JSON)], json));
    let fixed = [
        (HEALTH, constant(r#"{"status":"ok"}"#)),
        ("/v1/openapi.json", constant(OPENAPI)),
        ("/v1/metrics", get(observe::metrics)),
        ("/v1/maps", get(listing::list)),
        (MAP, get(listing::report).put(upload::upload)),
        ("/v1/maps/{name}/instances", get(instances::list)),
        (INSTANCE, get(listing::report).put(instances::make).delete(instances::remove)),
    ];
    let of_worlds = [MAP, INSTANCE].into_iter().flat_map(|world| {
        of_a_world().map(move |(endpoint, it)| (format!("{world}/{endpoint}"), it))
    });
    fixed.into_iter().map(|(path, it)| (path.to_owned(), it)).chain(of_worlds).collect()
}

fn of_a_world() -> impl Iterator<Item = (&'static str, MethodRouter<Arc<App>>)> {
    let questions = Request::QUESTIONS.iter().map(|&name| {
        let ask = move |target, body| single::ask(name, target, body);
        let needs_no_body = matches!(name, "digest" | "world");
        (name, if needs_no_body { get(ask) } else { post(ask) })
    });
    questions.chain([
        ("edit", post(single::edit)),
        ("crowd", post(single::crowd)),
        ("batch", post(batch::batch)),
        ("picture", get(picture::of_map).post(picture::of_route)),
        ("distance_picture", post(picture::of_field)),
    ])
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_openapi_file_has_every_endpoint_and_no_other() {
        let document: serde_json::Value = serde_json::from_str(OPENAPI).unwrap();
        let described = BTreeSet::from_iter(document["paths"].as_object().unwrap().keys().cloned());
        assert_eq!(described, table().into_iter().map(|(path, _)| path).collect());
        assert_eq!(document["info"]["version"], env!("CARGO_PKG_VERSION"));
    }
}
