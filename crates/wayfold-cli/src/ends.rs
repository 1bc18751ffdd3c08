//! The flags that say where a route starts, stops and ends.

use std::path::{Path, PathBuf};

use wayfold::{Map, Order, Place, Point, Query};

use crate::load::{self, LoadFlags, one_of};
use crate::{Result, sample, values};

#[derive(clap::Args)]
pub struct EndFlags {
    /// A map file, or `sample` for a built-in two-storey house
    #[arg(default_value = sample::NAME)]
    map: PathBuf,
    /// The start: x,y,z, or on a graph a node id
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    from: Option<String>,
    /// The goal
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    to: Option<String>,
    /// A stop on the way; repeat it for more, in order
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    via: Vec<String>,
    /// The order of the stops: as given, the best, or the best with the goal as one more stop
    /// [default: given]
    #[arg(long, value_name = "WHICH", ignore_case = true,
        value_parser = one_of([("given", Order::Given), ("best", Order::Best), ("best-open", Order::BestOpen)]))]
    order: Option<Order>,
    /// Another goal that would do as well; the route goes to whichever costs least
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    other_goal: Vec<String>,
}

impl EndFlags {
    pub fn map(&self) -> &Path {
        &self.map
    }

    /// Refuses a missing end now, and not after a long load. Only the sample has ends of its own.
    pub fn check(&self) -> Result<()> {
        let ends = [("--from", &self.from), ("--to", &self.to)];
        match ends.into_iter().find(|(_, end)| end.is_none() && !load::is_sample(&self.map)) {
            Some((flag, _)) => Err(format!(
                "give {flag} X,Y,Z, or on a graph a node id; `wayfold inspect {}` shows places \
                 that are on the map",
                self.map.display()
            )
            .into()),
            None => Ok(()),
        }
    }

    /// The query between these places on `map`, with every option at its default.
    pub fn query(&self, map: &Map, load: &LoadFlags) -> Result<Query> {
        let end = |flag, given: Option<&str>, in_sample: Point| match given {
            Some(text) => place(flag, text, map),
            None => Ok(load.place(in_sample).into()),
        };
        let mut query = Query::new(
            end("--from", self.from.as_deref(), sample::START)?,
            end("--to", self.to.as_deref(), sample::GOAL)?,
        );
        let places = |flag, texts: &[String]| -> Result<Vec<Place>> {
            texts.iter().map(|text| place(flag, text, map)).collect()
        };
        query.via = places("--via", &self.via)?;
        query.order = self.order.unwrap_or_default();
        query.other_goals = places("--other-goal", &self.other_goal)?;
        Ok(query)
    }
}

/// A node's id comes first, since any text can be one, even `1,2,3`. An id that the graph lacks
/// goes on to the engine, which suggests the nearest ones.
pub fn place(flag: &str, text: &str, map: &Map) -> Result<Place> {
    match (map.graph(), values::point(text)) {
        (Some(graph), _) if graph.find(text).is_some() => Ok(text.into()),
        (_, Some(point)) => Ok(point.into()),
        (Some(_), None) => Ok(text.into()),
        (None, None) => Err(format!(
            "{flag} {text:?} is not a point; a {} needs three numbers, such as 1.5,0,-3 or, with \
             decimal commas, \"1,5;0;-3\"",
            map.kind().name()
        )
        .into()),
    }
}
