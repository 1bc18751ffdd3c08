//! The libraries' errors and notes, with each option called by its flag.

use std::error::Error;

use wayfold_formats::Message;

pub fn spell(message: &Message) -> String {
    message.spell(|option| match option.key() {
        // Every command takes `--index`, but only this one keeps what it builds.
        "index" => "`convert --index`".to_owned(),
        _ => option.as_flag(),
    })
}

pub fn spell_error(error: &(dyn Error + 'static)) -> String {
    let of_file = error.downcast_ref::<wayfold_formats::Error>();
    of_file.map_or_else(|| error.to_string(), |error| spell(&error.message()))
}
