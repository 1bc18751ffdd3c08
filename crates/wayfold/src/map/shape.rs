//! What a filter's radius, height, climb and slope ask of a map.

use super::Map;
use crate::base::features::HAS_ANY_AGENT;
use crate::model::agent_shape::AgentShape;
use crate::{AgentSize, Error, Filter, MapKind};

impl Map {
    /// Triangles that cover the ground on which the centre of the agent of `filter` can be, whatever
    /// obstacles, links and areas there are. On a grid that is the cells in whose middle it has room. A
    /// graph has none.
    ///
    /// # Errors
    /// If the filter has a radius, height, climb or slope that this map cannot honour.
    #[cfg(feature = "any-agent")]
    pub fn ground_for(&self, filter: &Filter) -> Result<Vec<[crate::Point; 3]>, Error> {
        filter.check()?;
        let fitting = self.shape_for(filter)?.map(|shape| self.fitting(shape)).transpose()?;
        let ground = fitting.as_ref().map_or(self, |it| &it.map).data.fits().ground(filter.radius);
        Ok(ground.into_iter().map(|triangle| triangle.map(|spot| self.up().point(spot))).collect())
    }

    /// Does now what the agent of `filter` would otherwise get after it has been asked for often: a mesh of its
    /// own, with an index if this map has one. No answer changes, but none has to wait.
    ///
    /// # Errors
    /// As [`ground_for`](Self::ground_for).
    #[cfg(feature = "any-agent")]
    pub fn prepare_for(&self, filter: &Filter) -> Result<(), Error> {
        match self.shape_for(filter)? {
            Some(shape) if self.index().is_some() => self.index_for(shape),
            shape => shape.map_or(Ok(()), |shape| self.fitting(shape).map(drop)),
        }
    }

    /// The agent of `filter`, unless it can go wherever the map's own can. A grid takes any radius as it is.
    #[inline]
    pub(crate) fn shape_for(&self, filter: &Filter) -> Result<Option<AgentShape>, Error> {
        let radius = filter.radius.filter(|_| self.kind() == MapKind::NavMesh);
        if [radius, filter.height, filter.climb, filter.slope] == [None; 4] {
            return Ok(None);
        }
        if !HAS_ANY_AGENT {
            let is_own = [filter.height, filter.climb, filter.slope] == [None; 3]
                && !radius.is_some_and(|radius| radius > self.agent().radius);
            let refusal = || {
                Error::left_out("the query is for another agent than the map's own", "any-agent")
            };
            return is_own.then_some(None).ok_or_else(refusal);
        }
        filter.check()?;
        let (own, stricter) =
            (self.own_shape(), |asked: Option<f64>, own, pick: fn(f64, f64) -> f64| {
                asked.map_or(own, |asked| pick(asked, own) + 0.0)
            });
        let shape = AgentShape {
            size: AgentSize {
                radius: stricter(radius, own.size.radius, f64::max),
                height: stricter(filter.height, own.size.height, f64::max),
            },
            climb: stricter(filter.climb, own.climb, f64::min),
            slope: stricter(filter.slope, own.slope, f64::min),
        };
        let keys = [
            ("height", "headroom", filter.height, shape.size.height != own.size.height),
            ("climb", "steps", filter.climb, shape.climb != own.climb),
            ("slope", "slopes", filter.slope, shape.slope != own.slope),
        ];
        #[cfg(feature = "any-agent")]
        let knows_restrictions = self.knows_restrictions();
        #[cfg(not(feature = "any-agent"))]
        let knows_restrictions = false;
        for (key, knowledge, _, is_stricter) in keys.into_iter().filter(|it| it.2.is_some()) {
            let cause = if self.bake_settings().is_none() {
                format!("this {} was not baked, so it knows no {knowledge}", self.kind().name())
            } else if is_stricter && !knows_restrictions {
                format!("this map's file is too old to know its {knowledge}; bake it again")
            } else {
                continue;
            };
            return Err(Error::query(format!("{key} cannot be honoured: {cause}")));
        }
        if let Some(tallest) =
            self.bake_settings().map(|it| it.tallest()).filter(|&it| shape.size.height > it)
        {
            return Err(Error::query(format!(
                "height is {}, but a map knows headroom only up to {tallest}; bake it for that height",
                shape.size.height
            )));
        }
        Ok((shape != own).then_some(shape))
    }

    pub(crate) fn own_shape(&self) -> AgentShape {
        let [climb, slope] =
            self.bake_settings().map_or([f64::INFINITY; 2], |it| [it.climb, it.slope]);
        AgentShape { size: self.agent(), climb, slope }
    }
}
