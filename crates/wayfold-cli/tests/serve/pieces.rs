//! Pieces of a level: the index that follows them, and uploads that take them over.

use crate::replica::{Folder, QUERY, Replica, SCREEN, YARD, cost, scene, wait_until};

#[test]
fn the_index_catches_up_with_a_piece_and_changes_no_answer() {
    let folder = Folder::new();
    folder.write("yard.obj", scene(3.0));
    let server = folder.serve("yard.obj");
    let is_indexed = || server.get("/v1/maps").ok().json()["maps"][0]["indexed"] == true;
    wait_until("the first index is there", is_indexed);
    let digest = server.post("edit", SCREEN).ok().digest();
    let before = server.post("path", QUERY).ok();
    assert!(cost(&server) > 9.0);
    wait_until("the next index is there", is_indexed);
    let after = server.post("path", QUERY).ok();
    assert_eq!((after.text(), after.digest()), (before.text(), digest));
}

#[test]
fn an_upload_takes_over_the_pieces_that_were_put_but_keeps_them_out_of_the_file() {
    let server = Replica::start("--folder maps");
    assert_eq!(server.send("PUT", "/v1/maps/yard", scene(3.0)).status, 201);
    server.post("edit", SCREEN).ok();
    let round = cost(&server);
    server.send("PUT", "/v1/maps/yard", YARD).refused(409, "edits_do_not_fit");
    server.send("PUT", "/v1/maps/yard", scene(-3.0)).ok();
    assert_eq!(cost(&server), round);

    let server = server.kill().serve("--folder maps");
    assert_eq!(cost(&server), round);
    server.post("edit", r#"{"reset": true}"#).ok();
    assert_eq!(cost(&server), 8.0);
    server.post("edit", SCREEN).ok();
    assert_eq!(cost(&server), round);
}
