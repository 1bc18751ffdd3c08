//! Requests carried out on a private copy of a world, which is then published whole.

use wayfold::{Crowd, Searcher};
use wayfold_api::{Answer, Request};

use super::target::Target;
use crate::maps::{Snapshot, Writer};
use crate::refusal::Refusal;

/// It bounds the work of a step, which no search budget does.
const MAX_AGENTS: usize = 10_000;

pub(super) struct Change {
    snapshot: Snapshot,
    crowd: Option<Crowd>,
    writer: Option<Writer>,
}

impl Change {
    /// Questions alone need no `writer`.
    pub(super) fn start(target: &Target, mut writer: Option<Writer>) -> Result<Self, Refusal> {
        let snapshot = Snapshot::clone(&*target.snapshot()?);
        Ok(Self { snapshot, crowd: writer.as_mut().and_then(Writer::take_crowd), writer })
    }

    /// A request that fails changes nothing.
    pub(super) fn perform(
        &mut self,
        request: &Request,
        searcher: &mut Searcher,
    ) -> Result<Answer, Refusal> {
        let answer =
            request.perform_with_crowd(&mut self.snapshot.world, &mut self.crowd, searcher)?;
        if let Some(crowd) = &mut self.crowd
            && let Some(extra) = crowd.agents().get(MAX_AGENTS).map(|it| it.id().to_owned())
        {
            crowd.remove_agent(&extra).map_err(Refusal::internal)?;
            let message = format!("the crowd is at its limit of {MAX_AGENTS} agents");
            return Err(Refusal::too_large(message));
        }
        Ok(answer)
    }

    /// Gives the world as it was left.
    pub(super) fn finish(self) -> Snapshot {
        if let Some(writer) = self.writer {
            writer.publish(self.snapshot.clone(), self.crowd);
        }
        self.snapshot
    }
}
