//! What loading assumed or left out, gathered for the user.

use wayfold_bake::Message;

#[derive(Default)]
pub(crate) struct Notes(Vec<Message>);

impl Notes {
    pub(crate) fn push(&mut self, note: impl Into<Message>) {
        self.0.push(note.into());
    }

    pub(crate) fn extend(&mut self, notes: impl IntoIterator<Item = impl Into<Message>>) {
        self.0.extend(notes.into_iter().map(Into::into));
    }

    pub(crate) fn into_vec(self) -> Vec<Message> {
        self.0
    }
}
