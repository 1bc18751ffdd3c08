//! What messages call each option: its key, or the label that a page has for it.

use std::collections::BTreeMap;

use serde::Deserialize;
use wayfold::ErrorCode;
use wayfold_bake::Message;

use crate::failure::Failure;

/// By key.
#[derive(Deserialize)]
pub struct Labels(BTreeMap<String, String>);

impl Labels {
    pub fn spell(&self, message: &Message) -> String {
        message.spell(|option| match (self.0.get(option.key()), option.value()) {
            (Some(label), Some(value)) => format!("“{label} {value}”"),
            (Some(label), None) => format!("“{label}”"),
            (None, _) => option.as_key(),
        })
    }

    pub fn spell_all(&self, notes: &[Message]) -> Vec<String> {
        notes.iter().map(|note| self.spell(note)).collect()
    }

    pub fn failure(&self, code: ErrorCode, message: &Message) -> Failure {
        Failure::new(code.name(), &self.spell(message))
    }
}

#[cfg(test)]
mod tests {
    use wayfold::Up;
    use wayfold_bake::{NamedOption, message};

    use super::*;

    #[test]
    fn an_option_is_called_by_its_label_or_else_by_its_key() {
        let advice =
            message!("`up` --up: ", NamedOption::new("cell"), ", ", NamedOption::up(Up::Z));
        let spelt = |json| serde_json::from_str::<Labels>(json).unwrap().spell(&advice);
        assert_eq!(spelt("{}"), r#"`up` --up: `cell`, `up: "z"`"#);
        assert_eq!(spelt(r#"{"cell": "Voxel", "up": "Up"}"#), "`up` --up: “Voxel”, “Up z”");
    }
}
