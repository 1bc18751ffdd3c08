//! How bytes become text. Names show it best, but it is the same for every format.

use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::*;

fn encoded(label: &str) -> LoadOptions {
    options(|options| options.encoding = Some(label.into()))
}

#[test]
fn a_code_page_is_read_when_it_is_named_and_never_guessed() {
    let tables = [
        (GBK, "起点,终点,距离,双向\n仓库,装配车间,5,否\n", "仓库>装配车间:5", 1),
        (WINDOWS_1252, "Von;Nach;Länge\nBüro;Halle Süd;5\n", "Büro>Halle Süd:5", 1),
        (WINDOWS_1251, "from,to\r\rСклад,Сборочный цех\r", "Склад>Сборочный цех:1", 3),
        (SHIFT_JIS, "from,to\r\n倉庫,組立\r\n", "倉庫>組立:1", 2),
    ];
    for (encoding, table, expected, line) in tables {
        let bytes = encoding.encode(table).0;
        assert_eq!(edges_of(&load_with(&bytes, &encoded(encoding.name())).map), expected);
        assert_refused(&bytes, &format!("map:{line}: this line is not valid UTF-8"));
        assert_refused(&bytes, "with `encoding`");
    }
}

#[test]
fn bytes_that_do_not_fit_are_refused_with_their_line_in_any_format() {
    let far_down = ["from,to\n", &"Dock,Büro\n".repeat(3000)].concat();
    assert_refused([far_down.as_bytes(), b"B\xfcro,Halle\n"].concat(), "map:3002: this line");
    assert_refused(b"v 0 0 0\nv 0 0 1\nv 1 0 0\no T\xfcr\nf 1 2 3\n", "map:4: this line is not");
    let refusal = refusal_with(b"from,to\na,b\nb,\x81\n", &encoded("gbk"));
    assert_says(&refusal, "map:3: this line is not valid GBK");
}

#[test]
fn what_a_file_says_of_itself_comes_first() {
    let marked = load_with("\u{feff}from,to\nBüro,b\n", &encoded("windows-1252"));
    assert_eq!(edges_of(&marked.map), "Büro>b:1");
    assert_refused(
        b"\xef\xbb\xbffrom,to\na,\xc4\n",
        "map:2: this line is not valid UTF-8. The file",
    );

    let plant = |label: &str| {
        let point = r#"<model><point name="仓" positionX="0" positionY="0"/></model>"#;
        GBK.encode(&format!("<?xml version='1.0' encoding='{label}'?>\n{point}")).0.into_owned()
    };
    for (declared, given) in [("GBK", "big5"), ("UTF-8", "gbk")] {
        let map = load_with(plant(declared), &encoded(given)).map;
        assert_eq!(position(&map, "仓"), Some([0.0; 3]));
    }
    assert_refused(plant("UTF-8"), "map:2: this line is not valid UTF-8. Name");
}

#[test]
fn utf16_without_a_mark_has_to_be_named() {
    for (_, bytes) in samples() {
        let wide = utf16(str::from_utf8(&bytes).unwrap(), u16::to_le_bytes);
        assert_refused(&wide, "`encoding: \"utf-16le\"`");
        assert!(load_with(wide, &encoded("utf-16le")).map.to_bytes() == read(bytes).map.to_bytes());
    }
}

#[test]
fn an_encoding_that_is_unknown_or_of_no_use_is_refused() {
    assert_says(&refusal_with("from,to\na,b\n", &encoded("ansi")), "`encoding` is \"ansi\"");
    let saved = read("from,to\na,b\n").map.to_bytes();
    assert_says(&refusal_with(saved, &encoded("gbk")), "`encoding` does not apply");
}
