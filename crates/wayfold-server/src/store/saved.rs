//! What is kept for one map, and the worlds that it makes again.

use std::collections::BTreeMap;

use rusqlite::{Connection, OptionalExtension, Result};
use wayfold_api::{Error, Session, replay};

use crate::slot::{Snapshot, WorldName};

#[derive(Default)]
pub(crate) struct Saved {
    /// That of the map on which the worlds were kept.
    digest: Option<String>,
    /// That of an upload that resets them, and may have been cut short.
    reset_by: Option<String>,
    /// By instance.
    worlds: BTreeMap<String, SavedWorld>,
}

#[derive(Default)]
struct SavedWorld {
    edits: Vec<String>,
    crowd: Option<String>,
}

impl Saved {
    pub(super) fn read(connection: &Connection, map: &str) -> Result<Self> {
        let marks = "SELECT digest, reset_by FROM maps WHERE map = ?";
        let marks = connection.query_row(marks, [map], |row| row.try_into()).optional()?;
        let ((digest, reset_by), mut worlds) = (marks.unwrap_or_default(), BTreeMap::new());
        let mut all = connection.prepare(
            "SELECT instance, NULL, NULL FROM instances WHERE map = ?1
             UNION ALL SELECT instance, request, NULL FROM edits WHERE map = ?1
             UNION ALL SELECT instance, NULL, crowd FROM crowds WHERE map = ?1",
        )?;
        for row in all.query_map([map], |row| row.try_into())? {
            let (instance, edit, crowd): (String, Option<String>, Option<String>) = row?;
            let world: &mut SavedWorld = worlds.entry(instance).or_default();
            world.edits.extend(edit);
            world.crowd = crowd.or(world.crowd.take());
        }
        Ok(Self { digest, reset_by, worlds })
    }

    /// Whether the rows are those of worlds on this very map.
    pub(crate) fn is_for(&self, bare: &Snapshot) -> bool {
        self.digest == Some(bare.map_digest.to_string()) && self.reset_by.is_none()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.worlds.is_empty()
    }

    /// Leaves the instances, with nothing in them.
    pub(crate) fn reset(&mut self) {
        self.worlds.values_mut().for_each(|world| *world = SavedWorld::default());
    }

    /// The worlds on `bare`, which may be another map than theirs; or the first that does not fit it.
    pub(crate) fn restore(
        mut self,
        map: &str,
        bare: &Snapshot,
    ) -> std::result::Result<Vec<(WorldName, Session)>, String> {
        let digest = Some(bare.map_digest.to_string());
        if self.reset_by == digest {
            self.reset();
        }
        let restore = |(instance, world): (String, SavedWorld)| {
            let name = WorldName::new(map, Some(&*instance).filter(|it| !it.is_empty()));
            match world.restore(bare, self.digest == digest) {
                Ok(session) => Ok((name, session)),
                Err(error) => Err(format!("what is kept for {name} does not fit it: {error}")),
            }
        };
        self.worlds.into_iter().map(restore).collect()
    }
}

impl SavedWorld {
    fn restore(self, bare: &Snapshot, is_same_map: bool) -> std::result::Result<Session, Error> {
        let (mut world, edits) = (bare.world.clone(), self.edits.iter().map(String::as_str));
        let make = if is_same_map { replay::restore } else { replay::carry_over };
        make(&mut world, &replay::from_json(edits)?)?;
        let mut session = Session::new(world);
        if let Some(crowd) = &self.crowd {
            replay::restore_crowd(&mut session, crowd)?;
            if !is_same_map {
                session.check_world(session.world())?;
            }
        }
        Ok(session)
    }
}
