//! Adding or replacing a map. It is read, given what the old one had, and saved, in that order, and
//! only then served: a failure at any point leaves the old map serving, now and after a restart.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;
use serde::Deserialize;
use tokio::runtime::Handle;
use wayfold::{ErrorCode, IndexOptions, World};
use wayfold_api::Session;
use wayfold_formats::{LoadOptions, Loaded, Message};

use super::listing::summary;
use super::target::{Expected, reply};
use crate::app::App;
use crate::folder::{MapFile, bad_name};
use crate::maps::{Snapshot, Writer};
use crate::refusal::{JSON, Refusal};
use crate::takeover::take_over;

const MAX_MAPS: usize = 1000;
/// How many times the usual timeout a map has to arrive in.
const PATIENCE: u32 = 10;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Options {
    index: Option<bool>,
    reset: bool,
    encoding: Option<String>,
    vehicle_type: Option<String>,
    drop: Option<f64>,
    jump: Option<f64>,
}

struct Upload {
    app: Arc<App>,
    name: String,
    file: MapFile,
    options: Options,
    expected: Expected,
}

pub(super) async fn upload(
    State(app): State<Arc<App>>,
    name: Result<Path<String>, PathRejection>,
    options: Result<Query<Options>, QueryRejection>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Refusal> {
    let (Path(name), Query(options), expected) = (name?, options?, Expected::new(&headers)?);
    let message = "this server takes no uploads; start it with --folder";
    let folder = app.folder.as_ref();
    let file =
        folder.ok_or(Refusal::new(StatusCode::FORBIDDEN, "read_only", message))?.file(&name)?;

    let turn = Arc::clone(&app.upload_turn).try_acquire_owned();
    let turn = turn.map_err(|_| Refusal::busy("another map is being uploaded"))?;
    check_room(&app, &name)?;
    let body =
        app.bodies.read(body, app.options.max_upload, app.options.timeout * PATIENCE).await?;
    let upload = Upload { app, name, file, options, expected };
    // Baking and indexing can take minutes, so they keep off the search threads too.
    let job = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        upload.install(upload.read(&body)?)
    });
    job.await.map_err(Refusal::internal)?
}

fn check_room(app: &App, name: &str) -> Result<(), Refusal> {
    let maps = app.maps.all();
    if maps.contains_key(name) {
        return Ok(());
    }
    // Some file systems would keep both in one file.
    if let Some(other) = maps.keys().find(|other| other.eq_ignore_ascii_case(name)) {
        return Err(bad_name(name, &format!("differs only in case from the map {other:?}")));
    }
    if maps.len() >= MAX_MAPS {
        return Err(Refusal::too_large(format!("the server is at its limit of {MAX_MAPS} maps")));
    }
    Ok(())
}

impl Upload {
    fn read(&self, bytes: &[u8]) -> Result<Loaded, Refusal> {
        let invalid =
            |message: String| Refusal::new(StatusCode::BAD_REQUEST, "invalid_map", message);
        let mut options = LoadOptions::default();
        options.expects_pieces = true;
        options.encoding.clone_from(&self.options.encoding);
        options.vehicle_type.clone_from(&self.options.vehicle_type);
        (options.scene.drop, options.scene.jump) = (self.options.drop, self.options.jump);
        let mut loaded = wayfold_formats::read(&self.name, bytes, &options).map_err(|error| {
            let message = spell(&error.message());
            match error.code() {
                ErrorCode::TooLarge => Refusal::too_large(message),
                _ => invalid(message),
            }
        })?;
        if self.options.index == Some(true) && loaded.map.index().is_none() {
            let indexed = loaded.map.with_index(&IndexOptions::default());
            loaded.map = indexed.map_err(|error| invalid(format!("{}: {error}", self.name)))?;
        } else if self.options.index.is_none() && self.app.options.index {
            loaded.map = loaded.map.with_suitable_index(|_| {});
        }
        Ok(loaded)
    }

    fn install(&self, Loaded { map, notes, .. }: Loaded) -> Result<Response, Refusal> {
        let mut notes = Vec::from_iter(notes.iter().map(spell));
        // The slow part is done before edits are held up, and again only if the map gains something.
        let (mut bytes, mut snapshot) = (map.to_bytes(), Snapshot::new(map.clone()));
        let slot = self.app.maps.get(&self.name);
        let writer = slot.as_ref().map(|slot| Handle::current().block_on(slot.writer()));
        let old = slot.map(|slot| slot.snapshot());
        self.expected.check(old.as_deref())?;
        if let Some(old) = old.as_ref().filter(|_| !self.options.reset) {
            let (world, remarks) = take_over(&old.world, map.clone()).map_err(edits_do_not_fit)?;
            let map_digest = World::new(world.first_map().clone()).digest();
            if map_digest != snapshot.map_digest {
                bytes = world.first_map().to_bytes();
            }
            snapshot = Snapshot { world, map_digest };
            notes.extend(remarks);
            if let Some(session) = writer.as_ref().and_then(Writer::session) {
                session.check_world(&snapshot.world).map_err(edits_do_not_fit)?;
            }
        }
        self.file.save(&bytes)?;

        let mut json = summary(&self.name, &snapshot);
        json["notes"] = notes.into();
        let mut response = reply(&snapshot, JSON, json.to_string());
        tracing::info!(map = self.name, map_digest = %snapshot.map_digest, "uploaded");
        match writer {
            Some(writer) if self.options.reset => {
                writer.publish(Session::new(snapshot.world), snapshot.map_digest);
            }
            Some(mut writer) => {
                let mut session = writer.take_session();
                session.set_world(snapshot.world).map_err(Refusal::internal)?;
                writer.publish(session, snapshot.map_digest);
            }
            None => {
                self.app.maps.insert(&self.name, map);
                *response.status_mut() = StatusCode::CREATED;
            }
        }
        Ok(response)
    }
}

/// Calls an option by its key, if an upload takes it.
fn spell(message: &Message) -> String {
    message.spell(|option| option.as_key_among(&["encoding", "vehicle_type", "drop", "jump"]))
}

fn edits_do_not_fit(error: wayfold::Error) -> Refusal {
    let message = format!(
        "the old map's pieces, obstacles, links or agents do not fit the new one: {error}; remove them \
         first, or add ?reset=true to drop them all"
    );
    Refusal::new(StatusCode::CONFLICT, "edits_do_not_fit", message)
}
