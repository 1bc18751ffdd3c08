//! Files that are given by mistake, and what to do about each.

const FBX: &str = "an FBX file, which is not supported; export it as glTF, GLB or OBJ";
const WEB_PAGE: &str = "a web page; its download probably failed, so fetch the raw file";
const ARCHIVE: &str = "a compressed archive; unpack it first";
const PICTURE: &str = "a kind of picture that is not read; save a floor plan as PNG";
const BIG_ENDIAN: &str = "big-endian Detour data; save it in little-endian byte order";

/// How files start that are mistaken for maps, and what each one is.
const SIGNATURES: [(&[u8], &str); 18] = [
    (b"version https://git-lfs", "a Git LFS pointer, not the file itself; run `git lfs pull`"),
    (b"<!doctype html", WEB_PAGE),
    (b"<html", WEB_PAGE),
    (b"<head", WEB_PAGE),
    (b"Kaydara FBX", FBX),
    (b"; FBX", FBX),
    (b"BLENDER-", "a Blender file; export it as glTF, GLB or OBJ"),
    (b"%TAG !u!", "a Unity asset; export the result of NavMesh.CalculateTriangulation instead"),
    (b"PK\x03\x04", ARCHIVE),
    // Gzip.
    (b"\x1f\x8b", ARCHIVE),
    // JPEG, GIF, and TIFF in both byte orders.
    (b"\xff\xd8\xff", PICTURE),
    (b"GIF87a", PICTURE),
    (b"GIF89a", PICTURE),
    (b"II*\0", PICTURE),
    (b"MM\0*", PICTURE),
    (b"TEST\x01\0", "a Detour tile cache; build its tiles and save them as a tile set (MSET)"),
    (b"MSET\0", BIG_ENDIAN),
    (b"DNAV\0", BIG_ENDIAN),
];

/// If a file with this `start` is a usual mistake, such as a Git LFS pointer: what it is and what to
/// do, in words that follow "this is".
pub fn wrong_file_kind(start: &[u8]) -> Option<&'static str> {
    let start = after(start, "\u{feff}".as_bytes()).unwrap_or(start).trim_ascii_start();
    // Any YAML file may start so. It is the next line that tells.
    let start = after(start, b"%YAML 1.1").map_or(start, <[u8]>::trim_ascii_start);
    SIGNATURES.iter().find(|(sign, _)| after(start, sign).is_some()).map(|(_, what)| *what)
}

fn after<'a>(bytes: &'a [u8], prefix: &[u8]) -> Option<&'a [u8]> {
    let (start, rest) = bytes.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
