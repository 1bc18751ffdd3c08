//! The text of errors and notes, with the options that it names kept apart from its words.
//!
//! Each front end has its own name for an option. It is handed just those parts to spell, so a
//! file or a node whose name looks like an option is never touched.

use std::fmt::{self, Display};

use wayfold::Up;

/// A sentence for people. Its `Display` calls each option by its field in Rust, and
/// [`spell`](Self::spell) in any other way.
///
/// ```
/// use wayfold_bake::{NamedOption, message};
///
/// let advice = message!("--odd.obj: try ", NamedOption::new("cell_size").number(2.0));
/// assert_eq!(advice.to_string(), "--odd.obj: try `cell_size: 2`");
/// assert_eq!(advice.spell(NamedOption::as_flag), "--odd.obj: try --cell-size 2");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Option(NamedOption),
}

/// Joins texts, [`NamedOption`]s and [`Message`]s into one message.
#[macro_export]
macro_rules! message {
    ($($part:expr),+ $(,)?) => { $crate::Message::default()$(.then($part))+ };
}

impl Message {
    /// This message, followed by `more`.
    #[must_use]
    pub fn then(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    /// The text, with each option as `spelling` gives it.
    pub fn spell(&self, spelling: impl Fn(&NamedOption) -> String) -> String {
        let spell = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Option(option) => spelling(option),
        };
        self.0.iter().map(spell).collect()
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spell(NamedOption::as_field))
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Part::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<NamedOption> for Message {
    fn from(option: NamedOption) -> Self {
        Self(vec![Part::Option(option)])
    }
}

/// An option as a [`Message`] names it, perhaps with a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedOption {
    field: &'static str,
    key: &'static str,
    value: Option<Value>,
    is_quoted: bool,
    /// Whether `field` is a whole command, which every program calls the same.
    is_command: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Value {
    Number(String),
    Choice { variant: &'static str, word: &'static str },
}

impl From<&'static str> for NamedOption {
    fn from(name: &'static str) -> Self {
        Self::new(name)
    }
}

impl NamedOption {
    /// The option whose field in Rust and key in JSON are both `name`.
    pub const fn new(name: &'static str) -> Self {
        Self::renamed(name, name)
    }

    /// An option that Rust calls `field`, and JSON `key`.
    pub const fn renamed(field: &'static str, key: &'static str) -> Self {
        Self { field, key, value: None, is_quoted: false, is_command: false }
    }

    /// A command to type, such as `wayfold bake`. A page that has a control for it knows that by `key`.
    pub const fn command(command: &'static str, key: &'static str) -> Self {
        Self { field: command, key, value: None, is_quoted: false, is_command: true }
    }

    /// The option `up`, set to `axis`.
    pub fn up(axis: Up) -> Self {
        let (variant, word) = if axis == Up::Y { ("Up::Y", "y") } else { ("Up::Z", "z") };
        Self::new("up").choice(variant, word)
    }

    /// This option, set to `value`.
    #[must_use]
    pub fn number(self, value: f64) -> Self {
        Self { value: Some(Value::Number(value.to_string())), ..self }
    }

    /// This option, set to what Rust calls `variant`, and all others `word`.
    #[must_use]
    pub fn choice(self, variant: &'static str, word: &'static str) -> Self {
        Self { value: Some(Value::Choice { variant, word }), ..self }
    }

    /// Sets it off with backticks even as a flag, where that would run into the words round it.
    #[must_use]
    pub fn quoted(self) -> Self {
        Self { is_quoted: true, ..self }
    }

    /// Its key in an object of options, such as `agent_radius`.
    pub fn key(&self) -> &'static str {
        self.key
    }

    /// Its value as it would be typed into a form, such as `0.3` or `navmesh`.
    pub fn value(&self) -> Option<&str> {
        self.value.as_ref().map(|value| match value {
            Value::Number(number) => number.as_str(),
            Value::Choice { word, .. } => word,
        })
    }

    /// For Rust: `` `treat_as: MeshRole::Scene` ``.
    pub fn as_field(&self) -> String {
        self.as_entry(self.field, |variant, _| variant.to_owned())
    }

    /// For JSON and JavaScript: `` `as: "scene"` ``.
    pub fn as_key(&self) -> String {
        self.as_entry(self.key, |_, word| format!("\"{word}\""))
    }

    /// For the command line: `--as scene`.
    pub fn as_flag(&self) -> String {
        if self.is_command {
            return self.as_field();
        }
        if self.is_quoted { format!("`{}`", self.arguments()) } else { self.arguments() }
    }

    /// For a front end that takes only these `keys`. Any other option is given by converting the
    /// file first: `` `wayfold convert --as scene` ``.
    pub fn as_key_among(&self, keys: &[&str]) -> String {
        if self.is_command || keys.contains(&self.key) {
            self.as_key()
        } else {
            format!("`wayfold convert {}`", self.arguments())
        }
    }

    fn as_entry(&self, name: &str, choice: fn(&str, &str) -> String) -> String {
        match &self.value {
            None if self.is_command => format!("`{}`", self.field),
            None => format!("`{name}`"),
            Some(Value::Number(number)) => format!("`{name}: {number}`"),
            Some(Value::Choice { variant, word }) => format!("`{name}: {}`", choice(variant, word)),
        }
    }

    fn arguments(&self) -> String {
        let flag = format!("--{}", self.key.replace('_', "-"));
        self.value().map_or_else(|| flag.clone(), |value| format!("{flag} {value}"))
    }
}
