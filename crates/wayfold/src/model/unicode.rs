//! One form for an id that Unicode can spell in several, such as `é` as one code point or as two.

use std::borrow::Cow;
use std::sync::OnceLock;

static NORMALIZER: OnceLock<fn(&str) -> String> = OnceLock::new();

/// Lends the engine the host's own conversion to Unicode's form NFC, such as JavaScript's
/// `String.prototype.normalize`. Call it before making any graph; only the first call counts.
///
/// It is for a build without the `unicode` feature, whose tables are large. With neither, node ids
/// are compared byte for byte.
pub fn set_id_normalizer(to_nfc: fn(&str) -> String) {
    NORMALIZER.get_or_init(|| to_nfc);
}

pub(super) fn composed(id: &str) -> Cow<'_, str> {
    match NORMALIZER.get() {
        _ if id.is_ascii() => id.into(),
        Some(to_nfc) => to_nfc(id).into(),
        #[cfg(feature = "unicode")]
        None => unicode_normalization::UnicodeNormalization::nfc(id).collect(),
        #[cfg(not(feature = "unicode"))]
        None => id.into(),
    }
}
