//! Files that are given by mistake, and what to do about each.

use crate::text;

const FBX: &str = "an FBX file, which is not supported; export it as glTF, GLB or OBJ";
const WEB_PAGE: &str = "a web page; its download probably failed, so fetch the raw file";
const ARCHIVE: &str = "a compressed archive; unpack it first";
const PICTURE: &str = "a kind of picture that is not read; save a floor plan as PNG";
const BIG_ENDIAN: &str = "big-endian Detour data; save it in little-endian byte order";

/// How files start that are mistaken for maps, and what each one is.
const STRANGERS: [(&str, &str); 18] = [
    ("version https://git-lfs", "a Git LFS pointer, not the file itself; run `git lfs pull`"),
    ("<!doctype html", WEB_PAGE),
    ("<html", WEB_PAGE),
    ("<head", WEB_PAGE),
    ("Kaydara FBX", FBX),
    ("; FBX", FBX),
    ("BLENDER-", "a Blender file; export it as glTF, GLB or OBJ"),
    ("%TAG !u!", "a Unity asset; export the result of NavMesh.CalculateTriangulation instead"),
    ("PK\u{3}\u{4}", ARCHIVE),
    // Gzip's two bytes, as Windows-1252 decodes them.
    ("\u{1f}\u{2039}", ARCHIVE),
    // JPEG, GIF, and TIFF in both byte orders.
    ("\u{ff}\u{d8}\u{ff}", PICTURE),
    ("GIF87a", PICTURE),
    ("GIF89a", PICTURE),
    ("II*\0", PICTURE),
    ("MM\0*", PICTURE),
    ("TEST\u{1}\0", "a Detour tile cache; build its tiles and save them as a tile set (MSET)"),
    ("MSET\0", BIG_ENDIAN),
    ("DNAV\0", BIG_ENDIAN),
];

/// What the file that starts with `text` is instead, and what to do, if it is a usual mistake.
pub fn stranger(text: &str) -> Option<&'static str> {
    let text = text.trim_start_matches(text::is_padding);
    // Any YAML file may start so. It is the next line that tells.
    let text = text::after(text, "%YAML 1.1").map_or(text, str::trim_start);
    STRANGERS.iter().find(|(start, _)| text::after(text, start).is_some()).map(|(_, what)| *what)
}
