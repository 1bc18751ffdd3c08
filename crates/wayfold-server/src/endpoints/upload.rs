//! Adding or replacing a map. It is read, given what the old one had, and saved, in that order, and
//! only then served: a failure at any point leaves the old map serving, now and after a restart.

use std::fmt::Display;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use tokio::runtime::Handle;
use wayfold::{ErrorCode, IndexOptions, World};
use wayfold_api::Session;
use wayfold_formats::{LoadOptions, Loaded, Message};

use super::listing::summary;
use super::target::{Expected, reply};
use crate::app::App;
use crate::folder::MapFile;
use crate::keeper;
use crate::maps::Served;
use crate::names::bad_name;
use crate::refusal::{JSON, Refusal};
use crate::slot::{Snapshot, WorldName, Writer};
use crate::takeover::{inherit, take_over};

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
        let (bytes, bare) = (map.to_bytes(), Snapshot::new(map));
        let (status, snapshot) = match self.app.maps.get(&self.name) {
            Some(served) => (StatusCode::OK, self.replace(&served, bytes, bare, &mut notes)?),
            None => (StatusCode::CREATED, self.add(&bytes, bare)?),
        };
        tracing::info!(map = self.name, map_digest = %snapshot.map_digest, "uploaded");
        let mut json = summary(&self.name, &snapshot);
        json["notes"] = notes.into();
        Ok((status, reply(&snapshot, JSON, json.to_string())).into_response())
    }

    /// Worlds may have been kept for a map of this name that has since gone unserved.
    fn add(&self, bytes: &[u8], bare: Snapshot) -> Result<Arc<Snapshot>, Refusal> {
        self.expected.check(None)?;
        let mut saved = self.app.store.read(&self.name)?;
        if self.options.reset {
            saved.reset();
        }
        let sessions = saved.restore(&self.name, &bare).map_err(edits_do_not_fit)?;
        self.save(bytes, &bare, sessions.iter().map(keeper::with_its_world))?;
        let served = Served::new(&self.name, bare, sessions);
        let snapshot = served.own.snapshot();
        self.app.maps.insert(served);
        Ok(snapshot)
    }

    /// Moves all the worlds of the old map to the new one, or none.
    fn replace(
        &self,
        served: &Arc<Served>,
        mut bytes: Vec<u8>,
        mut bare: Snapshot,
        notes: &mut Vec<String>,
    ) -> Result<Arc<Snapshot>, Refusal> {
        let (runtime, resets) = (Handle::current(), self.options.reset);
        let roll = runtime.block_on(served.roll());
        let writers = Vec::from_iter(served.slots().iter().map(|it| runtime.block_on(it.writer())));
        let old = served.own.snapshot();
        self.expected.check(Some(&old))?;
        if !resets {
            let (map, remarks) =
                inherit(&old.world, bare.world.map().clone()).map_err(edits_do_not_fit)?;
            let heir = Snapshot::new(map);
            if heir.map_digest != bare.map_digest {
                (bytes, bare) = (heir.world.map().to_bytes(), heir);
            }
            notes.extend(remarks);
        }
        let world_after =
            |writer| if resets { Ok(bare.world.clone()) } else { moved(writer, &bare) };
        let worlds: Vec<_> = writers.iter().map(world_after).collect::<Result<_, _>>()?;
        let kept = writers.iter().zip(&worlds);
        self.save(
            &bytes,
            &bare,
            kept.map(|(it, world)| (&it.slot.name, world, it.session().filter(|_| !resets))),
        )?;

        roll.set_bare(bare.clone());
        let mut outcome = Ok(());
        for (mut writer, world) in writers.into_iter().zip(worlds) {
            let mut session = writer.take_session();
            if resets {
                *session = Session::new(world);
            } else {
                outcome = outcome.and(session.set_world(world));
            }
            // Agents may have moved to get onto the new map.
            writer.crowd_use().is_unsaved = true;
            writer.publish(session, bare.map_digest);
        }
        outcome.map(|()| served.own.snapshot()).map_err(Refusal::internal)
    }

    /// The file comes first. If nothing follows, the next start moves the worlds to it, as was just tried.
    fn save<'a>(
        &self,
        bytes: &[u8],
        bare: &Snapshot,
        worlds: impl Iterator<Item = (&'a WorldName, &'a World, Option<&'a Session>)>,
    ) -> Result<(), Refusal> {
        let (store, name) = (&self.app.store, &*self.name);
        if self.options.reset {
            store.keep(|rows| rows.expect_reset(name, Some(bare.map_digest)))?;
        }
        if let Err(refusal) = self.file.save(bytes) {
            store.keep(|rows| rows.expect_reset(name, None))?;
            return Err(refusal);
        }
        Ok(store.keep(|rows| rows.replace_map(name, bare.map_digest, worlds))?)
    }
}

/// The writer's world on the new map, if that and its agents fit there.
fn moved(writer: &Writer, bare: &Snapshot) -> Result<World, Refusal> {
    let world = take_over(&writer.slot.snapshot().world, &bare.world).and_then(|world| {
        writer.session().map_or(Ok(()), |session| session.check_world(&world)).map(|()| world)
    });
    world.map_err(|error| match &writer.slot.name.instance {
        Some(instance) => edits_do_not_fit(format_args!("in the instance {instance:?}, {error}")),
        None => edits_do_not_fit(error),
    })
}

/// Calls an option by its key, if an upload takes it.
fn spell(message: &Message) -> String {
    message.spell(|option| option.as_key_among(&["encoding", "vehicle_type", "drop", "jump"]))
}

fn edits_do_not_fit(error: impl Display) -> Refusal {
    let message = format!(
        "the old map's pieces, obstacles, links or agents do not fit the new one: {error}; remove them \
         first, or add ?reset=true to drop them all"
    );
    Refusal::new(StatusCode::CONFLICT, "edits_do_not_fit", message)
}
