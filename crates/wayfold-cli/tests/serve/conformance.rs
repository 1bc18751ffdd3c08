//! The conformance set gives the native bits, in a batch and one request at a time.

use std::fs;
use std::path::Path;

use serde_json::Value;
use wayfold_api::Request;

use crate::replica::Folder;

#[test]
#[ignore = "it reads what `cargo xtask conformance` writes; `cargo xtask test` runs both"]
fn every_case_has_the_native_answers() {
    let set = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("conformance");
    let cases = Vec::from_iter(fs::read_dir(set).unwrap().map(|it| it.unwrap().path()));
    assert!(!cases.is_empty());
    for case in cases {
        let read = |name| fs::read_to_string(case.join(name)).unwrap();
        let (requests, answers, folder) =
            (read("requests.jsonl"), read("answers.jsonl"), Folder::new());
        for name in ["whole.wayfold", "single.wayfold"] {
            fs::copy(case.join("map.wayfold"), folder.path(name)).unwrap();
        }
        let server = folder.serve("whole.wayfold single.wayfold");
        let batch = server.send("POST", "/v1/maps/whole/batch", &requests).ok();
        assert_eq!(batch.text(), answers, "{}", case.display());

        for (request, answer) in requests.lines().zip(answers.lines()) {
            let (method, endpoint) = endpoint_of(request);
            let response = server.send(method, &format!("/v1/maps/single/{endpoint}"), request);
            assert_eq!(response.text().trim_end(), answer, "{}: {request}", case.display());
            let is_invalid = endpoint != "batch" && answer.starts_with(r#"{"status":"invalid""#);
            assert_eq!(response.status != 200, is_invalid, "{request}");
        }
    }
}

/// A request that cannot be read has no endpoint of its own.
fn endpoint_of(json: &str) -> (&'static str, String) {
    let name = match Request::from_json(json.as_bytes()) {
        Err(_) => "batch".to_owned(),
        Ok(request) if request.is_edit() => "edit".to_owned(),
        Ok(request) if request.is_for_crowd() => "crowd".to_owned(),
        Ok(_) => {
            serde_json::from_str::<Value>(json).unwrap()["ask"].as_str().unwrap_or("path").into()
        }
    };
    (if name == "digest" || name == "world" { "GET" } else { "POST" }, name)
}
