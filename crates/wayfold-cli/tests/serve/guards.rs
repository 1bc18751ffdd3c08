//! Who may call.

use crate::replica::{CART, Folder, Replica, cost};

const TOKEN: &str = "a-token-for-this-test-alone";

#[test]
fn without_a_token_only_this_machine_is_served() {
    let server = Replica::start("yard.obj");
    assert!(server.address.ip().is_loopback());
    for host in
        ["game.example", "localhost.game.example", "127.0.0.1.game.example", "a@localhost", ""]
    {
        server.with("Host", host).post("edit", CART).refused(403, "foreign_host");
    }
    for origin in ["https://game.example", "http://localhost.game.example", "null"] {
        server.with("Origin", origin).post("edit", CART).refused(403, "foreign_origin");
    }
    let embedded = server.with("Sec-Fetch-Site", "cross-site");
    embedded.get("/v1/maps/yard/picture").refused(403, "foreign_origin");
    for host in ["localhost", "LOCALHOST:80", "[::1]:8080"] {
        assert_eq!(cost(&server.with("Host", host).with("Origin", "http://localhost:5173")), 8.0);
    }
}

#[test]
fn with_a_token_all_but_the_health_check_needs_it() {
    let folder = Folder::new();
    folder.write("token", format!("\u{feff}{TOKEN}\r\n"));
    let server = folder.serve("yard.obj --token-file token --log-requests");
    server.get("/v1/health").ok();
    let refusal = server.get("/v1/metrics").refused(401, "unauthorized");
    assert_eq!(refusal.header("www-authenticate"), "Bearer");
    for wrong in [TOKEN.to_owned(), format!("Bearer {TOKEN}s"), format!("Basic {TOKEN}")] {
        server.with("Authorization", &wrong).post("edit", CART).refused(401, "unauthorized");
    }
    let client = server.with("Authorization", &format!("Bearer {TOKEN}"));
    assert_eq!(cost(&client.with("Host", "game.example")), 8.0);
    assert!(!server.folder.log().contains(TOKEN));
}

#[test]
fn unsound_settings_are_refused_before_any_map_is_read() {
    // The map is missing, so none of these could come to listen.
    let folder = Folder::new();
    folder.write("short", "secret");
    folder.refuses("gone.obj --host 0.0.0.0", "needs a token");
    folder.refuses("gone.obj --token-file short", "16 or more");
    folder.refuses("gone.obj --token-file lost", "lost: ");
    folder.refuses("gone.obj --folder attic", "attic: there is no such folder");
    folder.refuses("gone.obj --threads 0", "must be from 1 to");
}
