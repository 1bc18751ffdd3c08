//! Edge tables, as people and spreadsheets save them.

use super::*;

pub const AISLES: &str = "from,to,cost\nDock,Bay 1,2.5\nBay 1,倉庫,1200\n";

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let saved = [
        AISLES,
        "Aisles, from north to south;;\n\nFROM;TO;COST\nDock;Bay 1;2,5\n;;\nBay 1;倉庫;1.200\n",
        "Weight | Target | Source\n2.5 | Bay 1 | Dock\n1,200 | 倉庫 | Bay 1\n",
        "# Edges from the survey\n# FromNodeId\tToNodeId\tDist\nDock\tBay 1\t2.5\nBay 1\t倉庫\t1200",
        "#,start_node,end_node,Length (mm)\n1, Dock ,\"Bay 1\",2500\n2,Bay 1,倉庫,1200000\n",
        "from,to,距离(毫米)\nDock,Bay 1,2500\nBay 1,倉庫,1200000\n",
        "from,to,Länge [in km]\nDock,Bay 1,0.0025\nBay 1,倉庫,1.2\n",
        "#,from,to,cost,remark\n1,Dock,Bay 1,2.5,\n2,Bay 1,倉庫,1200,\n",
        "from,to,cost\nDock,Bay 1,2.5\nfrom,to,cost\nBay 1,倉庫,1200\n",
        "```csv\nDock;Bay 1;2,5\nBay 1;倉庫;1 200\n```",
        "Hall 2\nDock,Bay 1,2.5\nBay 1,倉庫,1200\n",
        "here,there,distance_km\nDock,Bay 1,0.0025\nBay 1,倉庫,1.2\n",
    ];
    for table in saved {
        assert_eq!(edges(table), "Bay 1>倉庫:1200 Dock>Bay 1:2.5", "{table}");
    }
}

#[test]
fn ids_are_text() {
    assert_eq!(edges("from,to\n1.1,1.10\n007,7\n#1,7"), "#1>7:1 007>7:1 1.1>1.10:1");
    assert_eq!(edges("from,to,cost\n0,1,1\n1,0,0"), "0>1:1 1>0:0");
    assert_eq!(edges("1 2 5\n2 3 0.5\n"), "1>2:5 2>3:0.5");
    assert_eq!(edges("# from to cost\n1 2 5\n"), "1>2:5");
}

#[test]
fn a_first_row_without_a_cost_is_an_edge_and_not_a_title() {
    assert_eq!(edges("a,b,\nb,c,2\nc,d,3"), "a>b:1 b>c:2 c>d:3");
    assert_eq!(edges("Hall 1,east\nb,c,1 200\nc,d,3"), "b>c:1200 c>d:3");
}

#[test]
fn ids_that_look_alike_are_pointed_out() {
    for other in ["CAFÉ 1", "Café\u{a0}1", "Café 1.", "Café １"] {
        let table = format!("from,to,cost\na,Café 1,2\n{other},b,2");
        assert_says(&notes(table), "look alike, but are different nodes: \"Café 1\" and");
    }
    assert_eq!(notes("from,to,cost\n1.1,1.10,2\n11,-11,2"), "");
}

#[test]
fn a_column_may_give_the_direction() {
    for (name, two_way, one_way) in
        [("Two-way", "x", ""), ("oneway", "no", "YES"), ("direction", "both", "forward")]
    {
        let table = format!("from,to,{name}\na,b,{two_way}\nb,c,{one_way}\n");
        assert_eq!(edges(table), "a>b:1 b>a:1 b>c:1");
    }
    assert_eq!(edges("u,v,oneway\na,b,-1"), "b>a:1");
    assert_refused("from,to,oneway\na,b,often", "map:2: the direction \"often\" is unknown");
}

#[test]
fn columns_may_give_positions() {
    let table = "from,to,from_x,from_y,x2,y2\na,b,0,0,3,4\nb,c,3,4,3,5\n";
    assert_eq!(edges(table), "a>b:5 b>c:1");
    assert_eq!(position(&read(table).map, "b"), Some([3.0, 0.0, 4.0]));
    assert_refused(table.replace("c,3,4", "c,3,9"), "map:3: the node \"b\" is at [3.0, 0.0, 9.0]");
}

#[test]
fn what_was_assumed_or_ignored_is_noted() {
    assert_eq!(notes(AISLES), "");
    let table = "from,to,length,cost,surface\na,b,9,2,gravel";
    assert_eq!(edges(table), "a>b:2");
    assert_says(&notes(table), "ignored: \"length\", \"surface\"");
    assert_says(
        &notes("a,b,2\nb,c,3"),
        "no header, so the columns were taken as from, to and cost",
    );
}

#[test]
fn mistakes_in_a_table_are_refused_with_their_line() {
    let mistakes = [
        ("b,c,-4", "map:3: the cost \"-4\" is negative"),
        ("b,c,NaN", "map:3: the cost \"NaN\" is not a finite number"),
        ("b,c,far", "map:3: the cost \"far\" is not a number"),
        ("b,c,\"1,234\"", "map:3: the cost \"1,234\" could be a decimal number or 1234"),
        ("b,c,2,5", "map:3: this row has 4 fields, but the table has 3 columns"),
        ("b,,2", "has no node to go to"),
    ];
    for (row, cause) in mistakes {
        assert_refused(format!("from,to,cost\na,b,1\n{row}\n"), cause);
    }
    assert_refused("from,source,to\na,b,c", "the column \"source\" repeats \"from\"");
    assert_refused("id,x,y\n1,2,3\n2,4,5\n3,6,7", "neither an edge nor a known header");
    assert_refused("to,cost\na,2\nb,3", "neither an edge nor a known header");
    assert_refused("from,to,cost\n", "no nodes and no edges");
    assert_refused("Dear sir\nor madam\n", "unknown format");
}

#[test]
fn one_accented_name_in_two_unicode_forms_is_one_node() {
    let loaded = read("Von;Nach;La\u{308}nge\nDock;Bu\u{308}ro;2\nB\u{fc}ro;Halle;3\n");
    assert_eq!(edges_of(&loaded.map), "Bu\u{308}ro>Halle:3 Dock>Bu\u{308}ro:2");
    assert_eq!(loaded.map.graph().unwrap().find("B\u{fc}ro").unwrap().index(), 1);
    assert_eq!(loaded.notes, []);
    let listed = r#"{"nodes": ["e\u0301", "b"], "edges": [{"from": "\u00e9", "to": "b"}]}"#;
    assert_eq!(edges(listed), "e\u{301}>b:1");
    assert_refused(listed.replace("\"b\"]", "\"\u{e9}\"]"), "listed twice");
}

#[test]
fn a_row_may_look_like_a_line_of_another_format() {
    assert_eq!(edges("from\tto\tcost\ttwo-way\nA\t1\t5\t0\nV\t1\t2\t0\n"), "A>1:5 V>1:2");
}

#[test]
fn no_edge_is_lost_in_silence() {
    assert_says(&notes("from,to\n# 1,b\nb,# 1\n"), "line 2 was taken as a comment");
    assert_refused("from,to\na,b\nfrom,to,cost\nb,c,1\n", ":3: this header differs");
    assert_says(&notes("from,to,cost\n1,2.0,5\n2,3.0,5\n"), "look alike");
}
