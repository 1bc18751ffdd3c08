//! The writes of one transaction.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rusqlite::{Connection, Params, Result};
use wayfold::{Digest, Edit, World};
use wayfold_api::{Session, replay};

use crate::slot::WorldName;

pub(crate) struct Rows<'a>(pub(super) &'a Connection);

impl Rows<'_> {
    pub(crate) fn add_instance(&self, name: &WorldName) -> Result<()> {
        self.run("INSERT INTO instances VALUES (?, ?)", key(name))
    }

    pub(crate) fn drop_instance(&self, name: &WorldName) -> Result<()> {
        ["instances", "edits", "crowds"].into_iter().try_for_each(|table| {
            self.run(&format!("DELETE FROM {table} WHERE map = ? AND instance = ?"), key(name))
        })
    }

    /// `edits` are those that have made `world` of the one that was last kept.
    pub(crate) fn edit(&self, name: &WorldName, edits: &[Edit], world: &World) -> Result<()> {
        let mut since_reset = edits.rsplitn(2, |edit| *edit == Edit::Reset);
        let edits = since_reset.next().unwrap_or_default();
        if since_reset.next().is_some() {
            self.run("DELETE FROM edits WHERE map = ? AND instance = ?", key(name))?;
        }
        self.put_edits(name, edits, world)?;
        if edits.iter().any(Edit::is_of_a_piece) {
            self.run(
                "DELETE FROM edits WHERE map = ? AND instance = ? AND kind = 'link'",
                key(name),
            )?;
            self.put_edits(name, &replay::link_edits_of(world), world)?;
        }
        Ok(())
    }

    /// `crowd` is from [`replay::crowd_to_json`].
    pub(crate) fn put_crowd(&self, name: &WorldName, crowd: &str) -> Result<()> {
        let [map, instance] = key(name);
        self.run("REPLACE INTO crowds VALUES (?, ?, ?)", [map, instance, crowd])
    }

    /// Makes these all that is kept for `map`. Each session is there for its crowd alone.
    pub(crate) fn replace_map<'a>(
        &self,
        map: &str,
        digest: Digest,
        worlds: impl IntoIterator<Item = (&'a WorldName, &'a World, Option<&'a Session>)>,
    ) -> Result<()> {
        self.forget_map(map)?;
        self.run("INSERT INTO maps VALUES (?, ?, NULL)", [map, &digest.to_string()])?;
        for (name, world, session) in worlds {
            if name.instance.is_some() {
                self.add_instance(name)?;
            }
            self.put_edits(name, &replay::edits_of(world), world)?;
            session
                .and_then(replay::crowd_to_json)
                .iter()
                .try_for_each(|it| self.put_crowd(name, it))?;
        }
        Ok(())
    }

    pub(crate) fn forget_map(&self, map: &str) -> Result<()> {
        ["maps", "instances", "edits", "crowds"]
            .into_iter()
            .try_for_each(|table| self.run(&format!("DELETE FROM {table} WHERE map = ?"), [map]))
    }

    /// The map's file and these rows cannot change as one. So an upload that resets the worlds first says
    /// so here, and a server that finds that upload's map at its start knows to finish the job.
    pub(crate) fn expect_reset(&self, map: &str, by: Option<Digest>) -> Result<()> {
        self.run("UPDATE maps SET reset_by = ? WHERE map = ?", (by.map(|it| it.to_string()), map))
    }

    fn put_edits(&self, name: &WorldName, edits: &[Edit], world: &World) -> Result<()> {
        let [map, instance] = key(name);
        let last_of_each = BTreeMap::from_iter(edits.iter().map(|it| (subject(it), it)));
        last_of_each.into_iter().try_for_each(|((kind, id), edit)| match row_of(edit, world) {
            Some(request) => {
                let sql = "INSERT INTO edits VALUES (?, ?, ?, ?, ?)
                           ON CONFLICT DO UPDATE SET request = excluded.request";
                self.run(sql, [map, instance, kind, &id, &request])
            }
            None => {
                let sql =
                    "DELETE FROM edits WHERE map = ? AND instance = ? AND kind = ? AND id = ?";
                self.run(sql, [map, instance, kind, &id])
            }
        })
    }

    fn run(&self, sql: &str, values: impl Params) -> Result<()> {
        self.0.prepare_cached(sql)?.execute(values).map(drop)
    }
}

fn key(name: &WorldName) -> [&str; 2] {
    [&name.map, name.instance.as_deref().unwrap_or_default()]
}

/// The kind and the id of what it changes. It is no reset.
fn subject(edit: &Edit) -> (&'static str, Cow<'_, str>) {
    match edit {
        Edit::PutObstacle(id, _) | Edit::RemoveObstacle(id) | Edit::SwitchObstacle(id, _) => {
            ("obstacle", id.into())
        }
        Edit::PutLink(id, _) | Edit::RemoveLink(id) => ("link", id.into()),
        Edit::PutPiece(id, _) | Edit::RemovePiece(id) => ("piece", id.into()),
        Edit::PutArea(number, _) => ("area", number.to_string().into()),
        // To pass over it would lose it in silence.
        _ => unreachable!("{edit:?} has no row"),
    }
}

/// The request that stands for all edits of one thing, of which `edit` is the last. `None` if that
/// removes what the map never had.
fn row_of(edit: &Edit, world: &World) -> Option<String> {
    match edit {
        Edit::RemoveObstacle(id) => _ = world.map().obstacle(id)?,
        Edit::RemoveLink(id) => _ = world.map().link(id)?,
        Edit::RemovePiece(id) => _ = world.first_map().pieces()?.get(id)?,
        Edit::SwitchObstacle(id, _) => {
            return Some(replay::to_json(&Edit::PutObstacle(
                id.clone(),
                world.obstacle(id)?.clone(),
            )));
        }
        _ => {}
    }
    Some(replay::to_json(edit))
}
