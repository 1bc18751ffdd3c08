//! Requests carried out in a session that no one else sees, whose world is then kept and published whole.

use std::sync::Arc;
use std::time::Instant;

use wayfold::{Edit, Searcher};
use wayfold_api::{Answer, Request, Session};

use super::target::Target;
use crate::keeper;
use crate::refusal::Refusal;
use crate::slot::{Snapshot, Writer};
use crate::store::Store;

pub(super) struct Change {
    /// It is too large to be moved about in futures.
    session: Box<Session>,
    before: Arc<Snapshot>,
    writer: Option<Writer>,
    edits: Vec<Edit>,
}

impl Change {
    /// Questions alone need no `writer`, and get a session of their own.
    pub(super) fn start(target: &Target, mut writer: Option<Writer>) -> Result<Self, Refusal> {
        let before = target.snapshot()?;
        let session = match &mut writer {
            Some(writer) => writer.take_session(),
            None => Box::new(Session::new(before.world.clone())),
        };
        Ok(Self { session, before, writer, edits: Vec::new() })
    }

    /// A request that fails changes nothing.
    pub(super) fn perform(
        &mut self,
        request: &Request,
        searcher: &mut Searcher,
    ) -> Result<Answer, Refusal> {
        let answer = self.session.perform_with(request, searcher)?;
        self.edits.extend_from_slice(request.edits().unwrap_or_default());
        if let Some(writer) = self.writer.as_mut().filter(|_| request.is_for_crowd()) {
            let crowd = writer.crowd_use();
            (crowd.is_unsaved, crowd.last_used) = (true, Some(Instant::now()));
        }
        Ok(answer)
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        Snapshot { world: self.session.world().clone(), map_digest: self.before.map_digest }
    }

    /// Gives the world as it was left. Edits that cannot be kept are taken back.
    pub(super) fn finish(mut self, store: &Store) -> Result<Snapshot, Refusal> {
        let snapshot = self.snapshot();
        let Some(mut writer) = self.writer else { return Ok(snapshot) };
        let slot = Arc::clone(&writer.slot);
        let kept = keeper::keep(store, &slot.name, &self.session, &self.edits, writer.crowd_use());
        if kept.is_err() {
            self.session.world_mut().clone_from(&self.before.world);
        }
        writer.publish(self.session, snapshot.map_digest);
        match kept {
            // The crowd has moved, so its answer stands. The keeper tries again, and logs the cause.
            Err(failure) if !self.edits.is_empty() => Err(failure.into()),
            _ => Ok(snapshot),
        }
    }
}
