//! The flags that set the defaults which a map stores for its areas.

use wayfold::Map;

use crate::{Result, values};

#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Area defaults to store")]
pub struct AreaFlags {
    /// What a metre costs in an area unless a query says, such as 3=10; repeat it for more areas
    #[arg(long, value_name = "AREA=COST", value_parser = values::area_cost)]
    area_cost: Vec<(u8, f64)>,
    /// An area that routes keep off, unless a query gives it a cost
    #[arg(long, value_name = "AREA", value_delimiter = ',')]
    exclude_area: Vec<u8>,
    /// What people call an area, such as 3=mud
    #[arg(long, value_name = "AREA=NAME", value_parser = values::area_name)]
    area_name: Vec<(u8, String)>,
    /// What a walker's speed is multiplied by in an area, such as 3=0.5
    #[arg(long, value_name = "AREA=FACTOR", value_parser = values::area_speed)]
    area_speed: Vec<(u8, f64)>,
}

impl AreaFlags {
    pub fn are_given(&self) -> bool {
        *self != Self::default()
    }

    /// Refuses flags that contradict each other.
    pub fn check(&self) -> Result<()> {
        check_once("--area-cost", &self.area_cost)?;
        check_once("--area-speed", &self.area_speed)?;
        check_once("--area-name", &self.area_name)
    }

    /// `map` with these defaults over its own.
    pub fn store_in(&self, map: &Map) -> Result<Map> {
        if self.are_given() && map.graph().is_some() {
            return Err(
                "a graph has no areas; leave out --area-cost, --exclude-area, --area-name and --area-speed"
                    .into(),
            );
        }
        let mut areas = map.areas().clone();
        for &(number, cost) in &self.area_cost {
            let area = areas.entry(number).or_default();
            (area.cost, area.excluded) = (cost, false);
        }
        for &number in &self.exclude_area {
            areas.entry(number).or_default().excluded = true;
        }
        for (number, name) in &self.area_name {
            areas.entry(*number).or_default().name.clone_from(name);
        }
        for &(number, speed) in &self.area_speed {
            areas.entry(number).or_default().speed = speed;
        }
        Ok(map.with_areas(areas)?)
    }
}

/// Refuses a `flag` that gives one area two values.
pub fn check_once<T>(flag: &str, values: &[(u8, T)]) -> Result<()> {
    let mut areas: Vec<u8> = values.iter().map(|(area, _)| *area).collect();
    areas.sort_unstable();
    match areas.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(format!("{flag} gives the area {} twice", pair[0]).into()),
        None => Ok(()),
    }
}
