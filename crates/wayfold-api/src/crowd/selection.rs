//! Which agents an answer is to have.

use wayfold::{Agent, Crowd, ErrorCode};

use crate::error::Error;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Selection {
    /// `None` for all.
    pub(super) ids: Option<Vec<String>>,
    pub(super) only_changed: bool,
}

impl Selection {
    /// Refuses an id that `crowd` lacks.
    pub(super) fn check(&self, crowd: &Crowd) -> Result<(), Error> {
        self.ids.iter().flatten().try_for_each(|id| named(crowd, id).map(drop))
    }

    /// In the order of their ids, if those were given.
    pub(super) fn of<'a>(&self, crowd: &'a Crowd) -> Result<Vec<&'a Agent>, Error> {
        let mut agents = match &self.ids {
            Some(ids) => ids.iter().map(|id| named(crowd, id)).collect::<Result<_, _>>()?,
            None => Vec::from_iter(crowd.agents()),
        };
        agents.retain(|agent| !self.only_changed || agent.has_changed());
        Ok(agents)
    }
}

fn named<'a>(crowd: &'a Crowd, id: &str) -> Result<&'a Agent, Error> {
    crowd
        .agent(id)
        .ok_or_else(|| Error::new(ErrorCode::InvalidQuery, format!("there is no agent {id:?}")))
}
