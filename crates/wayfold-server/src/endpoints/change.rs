//! Requests carried out in a session that no one else sees, whose world is then published whole.

use wayfold::{Digest, Searcher};
use wayfold_api::{Answer, Request, Session};

use super::target::Target;
use crate::maps::{Snapshot, Writer};
use crate::refusal::Refusal;

pub(super) struct Change {
    /// It is too large to be moved about in futures.
    session: Box<Session>,
    map_digest: Digest,
    writer: Option<Writer>,
}

impl Change {
    /// Questions alone need no `writer`, and get a session of their own.
    pub(super) fn start(target: &Target, mut writer: Option<Writer>) -> Result<Self, Refusal> {
        let snapshot = target.snapshot()?;
        let session = match &mut writer {
            Some(writer) => writer.take_session(),
            None => Session::new(snapshot.world.clone()),
        };
        Ok(Self { session: Box::new(session), map_digest: snapshot.map_digest, writer })
    }

    /// A request that fails changes nothing.
    pub(super) fn perform(
        &mut self,
        request: &Request,
        searcher: &mut Searcher,
    ) -> Result<Answer, Refusal> {
        Ok(self.session.perform_with(request, searcher)?)
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        Snapshot { world: self.session.world().clone(), map_digest: self.map_digest }
    }

    /// Gives the world as it was left.
    pub(super) fn finish(self) -> Snapshot {
        let snapshot = self.snapshot();
        if let Some(writer) = self.writer {
            writer.publish(*self.session, self.map_digest);
        }
        snapshot
    }
}
