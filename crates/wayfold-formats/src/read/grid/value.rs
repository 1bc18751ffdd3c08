//! Single values in JSON and YAML, and what messages say of them.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::error::quoted;
use crate::notes::Notes;
use crate::text;

/// The finite number that `value` holds, perhaps in quotes.
pub(super) fn number_in(value: &Value) -> Option<f64> {
    let number = value.as_f64().or_else(|| text::number(value.as_str()?.trim()));
    number.filter(|number| number.is_finite())
}

pub(super) fn shown(value: &Value) -> String {
    match value {
        Value::String(text) => quoted(text),
        Value::Array(items) => format!("a list of {}", items.len()),
        Value::Object(_) => "an object".to_owned(),
        _ => value.to_string(),
    }
}

/// A misspelt key would otherwise change the map in silence.
pub(super) fn note_unread(keys: &BTreeSet<String>, notes: &mut Notes) {
    if !keys.is_empty() {
        let keys = Vec::from_iter(keys.iter().map(String::as_str)).join(", ");
        notes.push(format!("these keys were not read: {}", quoted(&keys)));
    }
}
