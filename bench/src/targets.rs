//! The closing table: what was aimed at, what was measured, and whether that meets it.

use crate::table::Table;

/// The bound that a figure must keep to.
#[derive(Clone, Copy)]
pub enum Goal {
    AtLeast(f64),
    AtMost(f64),
}

/// One aim of the project, with this run's figure for it.
pub struct Target {
    pub name: &'static str,
    pub goal: Goal,
    /// `None` if this run left out what it needs.
    pub measured: Option<f64>,
    /// Speed counts for nothing if the routes were wrong.
    pub is_sound: bool,
    /// Writes the bound and the figure with their unit.
    pub show: fn(f64) -> String,
}

/// The targets that were measured, if any were.
pub fn table(targets: &[Target]) -> Option<Table> {
    let mut table = None;
    for &Target { name, goal, measured, is_sound, show } in targets {
        let Some(measured) = measured else { continue };
        let (goal, met) = match goal {
            Goal::AtLeast(bound) => (format!("at least {}", show(bound)), measured >= bound),
            Goal::AtMost(bound) => (format!("at most {}", show(bound)), measured <= bound),
        };
        let verdict = match (is_sound, met) {
            (false, _) => "**not met: wrong routes**",
            (true, false) => "**not met**",
            (true, true) => "met",
        };
        table.get_or_insert_with(|| Table::new(&["Case", "Target", "Measured", "Result"])).row([
            name.to_owned(),
            goal,
            show(measured),
            verdict.to_owned(),
        ]);
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::times;

    fn result(measured: Option<f64>, is_sound: bool) -> Option<String> {
        let target =
            Target { name: "speed", goal: Goal::AtLeast(3.0), measured, is_sound, show: times };
        Some(table(&[target])?.to_string().rsplit('|').nth(1)?.trim().to_owned())
    }

    #[test]
    fn a_target_is_met_only_by_a_good_figure_from_sound_routes() {
        assert_eq!(result(Some(3.0), true).unwrap(), "met");
        assert_eq!(result(Some(2.9), true).unwrap(), "**not met**");
        assert_eq!(result(Some(9.0), false).unwrap(), "**not met: wrong routes**");
        assert_eq!(result(None, true), None);
    }
}
