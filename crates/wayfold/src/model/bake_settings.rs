//! What a baked map remembers of how it was made.

use crate::Error;
use crate::base::codec::{Reader, Writer};
use crate::limits;

/// The settings that a map was baked with, in metres and degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BakeSettings {
    /// The agent's radius.
    pub radius: f64,
    /// The headroom that the agent needs.
    pub height: f64,
    /// The highest step that the agent takes.
    pub climb: f64,
    /// The steepest slope that the agent walks.
    pub slope: f64,
    /// The side of a voxel.
    pub cell: f64,
    /// The greatest fall for which links were made down from ledges, or 0.
    pub drop: f64,
    /// The widest gap that links were made across, or 0.
    pub jump: f64,
}

impl BakeSettings {
    /// The tallest agent for which the map knows the headroom: 8 m, or twice its own agent's height
    /// if that is more.
    pub fn tallest(&self) -> f64 {
        (2.0 * self.height).max(8.0)
    }

    fn values(&self) -> [f64; 7] {
        [self.radius, self.height, self.climb, self.slope, self.cell, self.drop, self.jump]
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        let mut named = ["radius", "height", "climb", "slope", "cell", "drop", "jump"]
            .into_iter()
            .zip(self.values());
        named
            .find_map(|(name, value)| limits::distance_fault(name, value))
            .map_or(Ok(()), |fault| Err(Error::map(fault)))
    }

    pub(crate) fn write(settings: Option<&Self>, out: &mut Writer) {
        out.list(settings, |out, settings| out.f64s(settings.values()));
    }

    pub(crate) fn read(input: &mut Reader) -> Result<Option<Self>, Error> {
        let stored = input.list(40, |input| {
            let [radius, height, climb, slope, cell] = input.coordinates()?;
            let [drop, jump] = if input.version >= 3 { input.coordinates()? } else { [0.0; 2] };
            Ok(Self { radius, height, climb, slope, cell, drop, jump })
        })?;
        Ok(stored.first().copied())
    }
}
