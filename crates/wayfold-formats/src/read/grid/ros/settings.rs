//! The YAML file of a ROS map.

use std::collections::BTreeMap;

use serde_json::Value;
use serde_saphyr::{Spanned, UserMessageFormatter};

use crate::error::Fault;
use crate::notes::Notes;
use crate::read::grid::bit;
use crate::read::grid::value::{note_unread, number_in, shown};

pub(super) struct Settings {
    pub(super) image: String,
    pub(super) resolution: f64,
    /// The x and y of the image's bottom left corner, and its yaw.
    pub(super) origin: [f64; 3],
    pub(super) negate: bool,
    /// A cell is occupied from this chance on, unless it is free.
    pub(super) occupied: f64,
    /// A cell is free up to this chance.
    pub(super) free: f64,
    pub(super) mode: Mode,
}

#[derive(Clone, Copy)]
pub(super) enum Mode {
    /// Between the thresholds a cell is unknown.
    Trinary,
    /// Between the thresholds a cell is partly occupied.
    Scale,
    /// A pixel's value is its occupancy.
    Raw,
}

impl Settings {
    pub(super) fn read(text: &str, notes: &mut Notes) -> Result<Self, Fault> {
        let mut keys = Keys::of(text)?;
        let name = |value: &Value| value.as_str().map(|name| name.trim().to_owned());
        let length = |value: &Value| number_in(value).filter(|&length| length > 0.0);
        let flag = |value: &Value| bit(value.to_string().trim_matches('"'));
        let settings = Self {
            image: keys.required("image", "a file's name", name)?,
            resolution: keys.required("resolution", "a number above 0", length)?,
            origin: keys.required("origin", "[x, y, yaw], with decimal points", |value| {
                pose(value, notes)
            })?,
            negate: keys.optional("negate", "0 or 1", flag)?.unwrap_or(false),
            occupied: keys.threshold("occupied_thresh", 0.65, notes)?,
            free: keys.threshold("free_thresh", 0.196, notes)?,
            mode: keys.optional("mode", "trinary, scale or raw", mode)?.unwrap_or(Mode::Trinary),
        };
        note_unread(&keys.0.into_keys().collect(), notes);
        Ok(settings)
    }
}

fn pose(value: &Value, notes: &mut Notes) -> Option<[f64; 3]> {
    let [x, y, yaw] = &value.as_array()?[..] else { return None };
    // A map saver writes this when the map's orientation was never set.
    let is_unset = matches!(yaw.as_str(), Some("nan" | "-nan"));
    if is_unset {
        notes.push("the origin's yaw is not a number, so it is taken as 0");
    }
    Some([number_in(x)?, number_in(y)?, if is_unset { 0.0 } else { number_in(yaw)? }])
}

fn mode(value: &Value) -> Option<Mode> {
    match value.as_str()?.to_ascii_lowercase().as_str() {
        "trinary" => Some(Mode::Trinary),
        "scale" => Some(Mode::Scale),
        "raw" => Some(Mode::Raw),
        _ => None,
    }
}

/// The file's keys in lower case, which are taken out as they are read.
struct Keys(BTreeMap<String, Spanned<Value>>);

impl Keys {
    fn of(text: &str) -> Result<Self, Fault> {
        // Text copied from a web page brings fences and no-break spaces, which YAML does not know.
        let lines = text.trim_end_matches(crate::text::is_padding).split('\n');
        let lines = lines.map(|line| if line.starts_with("```") { "" } else { line });
        let text = &Vec::from_iter(lines).join("\n").replace(":\u{a0}", ": ");
        let keys: BTreeMap<String, _> = serde_saphyr::from_str(text).map_err(fault)?;
        Ok(Self(keys.into_iter().map(|(key, value)| (key.to_ascii_lowercase(), value)).collect()))
    }

    fn optional<T>(
        &mut self,
        key: &str,
        rule: &str,
        read: impl FnOnce(&Value) -> Option<T>,
    ) -> Result<Option<T>, Fault> {
        let Some(Spanned { value, referenced, .. }) = self.0.remove(key) else { return Ok(None) };
        let cause = || format!("{key} is {}, but must be {rule}", shown(&value));
        read(&value).map(Some).ok_or_else(|| Fault::at(referenced.line() as usize, cause()))
    }

    fn required<T>(
        &mut self,
        key: &str,
        rule: &str,
        read: impl FnOnce(&Value) -> Option<T>,
    ) -> Result<T, Fault> {
        let missing = || Fault::new(format!("a ROS map needs the key `{key}`: {rule}"));
        self.optional(key, rule, read)?.ok_or_else(missing)
    }

    fn threshold(&mut self, key: &str, usual: f64, notes: &mut Notes) -> Result<f64, Fault> {
        let chance = |value: &Value| number_in(value).filter(|chance| (0.0..=1.0).contains(chance));
        Ok(self.optional(key, "from 0 to 1", chance)?.unwrap_or_else(|| {
            notes.push(format!("{key} is missing, so it is taken as {usual}"));
            usual
        }))
    }
}

fn fault(error: serde_saphyr::Error) -> Fault {
    let message = error.without_snippet().render_with_formatter(&UserMessageFormatter);
    let cause =
        message.split(" at line ").next().unwrap_or_default().replace(char::is_control, " ");
    let fault = Fault::new(format!("invalid YAML: {cause}"));
    match error.location() {
        Some(place) => fault.on_line(place.line() as usize),
        None => fault,
    }
}
