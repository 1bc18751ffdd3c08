//! XML whose faults name their line.

use std::borrow::Cow;

use roxmltree::{Document, Error, Node};

use super::words::{is_same, yes_or_no};
use crate::error::{Fault, quoted};

/// The parser recurses into each element, so a deeper file could overflow the stack.
const MAX_DEPTH: usize = 64;

pub(crate) fn is_xml(text: &str) -> bool {
    let name = text.trim_start().strip_prefix('<');
    name.is_some_and(|name| name.starts_with(['?', '!']) || name.starts_with(char::is_alphabetic))
        && (text.contains("</") || text.contains("/>") || text.contains("?>"))
}

/// `text` with its declaration first, as XML demands. All else stays on its line.
pub(super) fn declaration_first(text: &str) -> Cow<'_, str> {
    let start = text.len() - text.trim_start().len();
    match text[start..].split_once("?>") {
        Some((declaration, rest)) if start > 0 && declaration.starts_with("<?xml") => {
            format!("{declaration}?>{}{rest}", &text[..start]).into()
        }
        _ => text.into(),
    }
}

pub(super) fn parse(text: &str) -> Result<Document<'_>, Fault> {
    if is_too_deep(text) {
        return Err(Fault::new(format!("the XML is nested more than {MAX_DEPTH} deep")));
    }
    Document::parse(text).map_err(|error| match error {
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream | Error::NoRootNode => {
            Fault::new("the file is cut short: its XML does not end")
        }
        Error::DtdDetected => Fault::new("XML with a DOCTYPE is not read; remove that line"),
        _ => {
            let place = error.pos();
            let cause = error.to_string().replace(&format!(" at {place}"), "");
            let cause = cause.replace(char::is_control, " ");
            Fault::at(place.row as usize, format!("invalid XML at column {}: {cause}", place.col))
        }
    })
}

fn is_too_deep(mut rest: &str) -> bool {
    const PLAIN_TEXT: [(&str, &str); 3] = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
    let mut depth = 0_usize;
    while let Some((_, tag)) = rest.split_once('<').filter(|_| depth <= MAX_DEPTH) {
        rest = tag;
        let inside = |(start, end)| Some((tag.strip_prefix(start)?, end));
        if let Some((text, end)) = PLAIN_TEXT.into_iter().find_map(inside) {
            rest = text.split_once(end).map_or("", |(_, after)| after);
        } else if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else {
            let end = tag_length(tag);
            depth += usize::from(!tag[..end].ends_with('/'));
            rest = &tag[end..];
        }
    }
    depth > MAX_DEPTH
}

/// The length of `tag` before the first `>` that is not in quotes.
fn tag_length(tag: &str) -> usize {
    let mut quote = None;
    let end = tag.bytes().position(|byte| {
        match quote {
            None if matches!(byte, b'"' | b'\'') => quote = Some(byte),
            Some(open) if open == byte => quote = None,
            _ => {}
        }
        quote.is_none() && byte == b'>'
    });
    end.unwrap_or(tag.len())
}

/// An element, whose name and attributes may be in either letter case.
#[derive(Clone, Copy)]
pub(super) struct Element<'a>(pub(super) Node<'a, 'a>);

impl<'a> Element<'a> {
    pub(super) fn name(self) -> &'a str {
        self.0.tag_name().name()
    }

    pub(super) fn children(self, name: &str) -> impl Iterator<Item = Self> {
        let elements = self.0.children().filter(Node::is_element).map(Self);
        elements.filter(move |child| is_same(child.name(), name))
    }

    /// The attribute that has any of `names`.
    pub(super) fn get(self, names: &[&str]) -> Option<&'a str> {
        let mut attributes = self.0.attributes();
        let found = attributes.find(|found| names.iter().any(|name| is_same(found.name(), name)));
        found.map(|attribute| attribute.value().trim())
    }

    pub(super) fn require(self, names: &[&str]) -> Result<&'a str, Fault> {
        let missing = || Fault::new(format!("this <{}> has no {}", self.name(), names[0]));
        self.get(names).ok_or_else(missing)
    }

    pub(super) fn number(self, names: &[&str]) -> Result<Option<f64>, Fault> {
        let read = |word: &str| {
            // XML Schema has no decimal comma, so one here may as well separate thousands.
            let number = word.parse().ok().filter(|number: &f64| number.is_finite());
            number.ok_or_else(|| {
                Fault::new(format!("{} is {}, not a finite number", names[0], quoted(word)))
            })
        };
        self.get(names).map(read).transpose()
    }

    pub(super) fn flag(self, name: &str) -> Result<bool, Fault> {
        let word = self.get(&[name]).unwrap_or("false");
        yes_or_no(word)
            .ok_or_else(|| Fault::new(format!("{name} is {}, not true or false", quoted(word))))
    }

    /// Gives `fault` the line of this element.
    pub(super) fn place(self, fault: Fault) -> Fault {
        fault.on_line(self.0.document().text_pos_at(self.0.range().start).row as usize)
    }
}
