//! Keeps `openapi.json` fresh. The endpoints are described here; the requests and answers come from
//! `wayfold-api`'s own types.

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

use serde_json::{Map, Value, json};

const MAP: &str = "/v1/maps/{name}";
const INSTANCE: &str = "/v1/maps/{name}/instances/{instance}";

/// Each question's name, the stems of the names of its request and answer, and its summary.
const QUESTIONS: [[&str; 4]; 14] = [
    ["path", "Path", "FoundRoute", "Find a route"],
    ["nearest_point", "NearestPoint", "PointAnswer", "Find the nearest walkable point"],
    ["ground_height", "GroundHeight", "HeightAnswer", "Find the height of the ground"],
    ["area", "Area", "AreaAnswer", "Find the area under a point"],
    ["raycast", "Raycast", "RayAnswer", "Follow a straight line along the surface"],
    ["slide", "Slide", "PointAnswer", "Find where a move ends that slides along walls"],
    ["nearest_wall", "NearestWall", "WallAnswer", "Find the nearest wall"],
    ["reachable", "Reachable", "ReachableAnswer", "Tell whether there is a route"],
    ["random_point", "RandomPoint", "PointAnswer", "Draw a walkable point from a seed"],
    ["cost_matrix", "CostMatrix", "MatrixAnswer", "Find the costs between many places"],
    [
        "distance_field",
        "DistanceField",
        "FieldAnswer",
        "Find how far many places are from the nearest goal",
    ],
    ["check_path", "CheckPath", "CheckAnswer", "Tell whether a route is still open"],
    ["judge_path", "JudgePath", "JudgementAnswer", "Report on any route"],
    ["plan_fleet", "PlanFleet", "FleetPlan", "Plan many vehicles so that none meet"],
];

#[test]
fn the_openapi_file_is_not_stale() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let document = document(serde_json::from_str(&wayfold_api::schemas()).unwrap());
    let (path, fresh) = (folder.join("openapi.json"), format!("{document:#}\n"));
    for target in fresh.split("\"$ref\": \"#").skip(1).map(|rest| rest.split('"').next().unwrap()) {
        assert!(document.pointer(target).is_some(), "nothing is at {target}");
    }
    if env::var_os("WAYFOLD_GENERATE").is_some() {
        fs::write(&path, &fresh).unwrap();
    }
    let is_fresh = fs::read_to_string(&path).unwrap().lines().eq(fresh.lines());
    assert!(is_fresh, "{} is stale; run `cargo xtask generate-bindings`", path.display());
}

/// Generated clients try each choice of a union, and fail or misread if more than one fits.
#[test]
fn generated_clients_can_tell_the_choices_of_every_union_apart() {
    let document = document(serde_json::from_str(&wayfold_api::schemas()).unwrap());
    let resolve = |it: &Value| match it["$ref"].as_str() {
        Some(target) => document.pointer(&target[1..]).unwrap().clone(),
        None => it.clone(),
    };
    // They look at the type and at required words, but not at a `const`.
    let marks = |choice: Value| {
        let words = ["status", "kind"].map(|key| choice["properties"][key]["enum"].clone());
        let words = words.into_iter().find_map(|it| it.as_array().cloned());
        words.unwrap_or(vec![json!([choice["type"], choice["items"]["type"]])])
    };
    let mut unions = 0;
    for (place, schema) in objects(String::new(), &document) {
        assert!(schema.get("const").is_none(), "{place} has a `const`; use an `enum`");
        let Some(choices) = schema.get("oneOf").or(schema.get("anyOf")) else { continue };
        assert!(schema.get("properties").is_none(), "{place} has properties beside a choice");
        // These describe the lines of a batch, which clients get as text.
        if !place.ends_with("schemas/Request") && !place.ends_with("schemas/Answer") {
            let all =
                Vec::from_iter(choices.as_array().unwrap().iter().map(resolve).flat_map(marks));
            let distinct = BTreeSet::from_iter(all.iter().map(Value::to_string));
            assert_eq!(distinct.len(), all.len(), "{place} has choices that look alike: {all:?}");
            unions += 1;
        }
    }
    assert!(unions > QUESTIONS.len());
}

#[test]
fn every_body_has_a_schema_and_a_type_that_generated_clients_know() {
    for (place, object) in objects(String::new(), &Value::Object(paths())) {
        let Some(kinds) = object["content"].as_object() else { continue };
        assert!(kinds.values().all(|it| it["schema"].is_object()), "{place} lacks a schema");
        let known = ["application/json", "application/octet-stream", "text/plain"];
        assert!(known.iter().any(|it| kinds.contains_key(*it)), "{place} has only rare types");
    }
}

/// Every object within `json`, after its place.
fn objects(place: String, json: &Value) -> Vec<(String, &Value)> {
    let children = match json {
        Value::Object(keys) => Vec::from_iter(keys.iter().map(|(key, it)| (key.clone(), it))),
        Value::Array(items) => (0..).map(|at: u32| at.to_string()).zip(items).collect(),
        _ => Vec::new(),
    };
    let inner = children.into_iter().flat_map(|(key, it)| objects(format!("{place}/{key}"), it));
    inner.chain(json.is_object().then(|| (place.clone(), json))).collect()
}

fn document(mut schemas: Value) -> Value {
    let (text, digest) =
        (json!({"type": "string"}), json!({"type": "string", "pattern": "^[0-9a-f]{16}$"}));
    schemas["Digest"] = digest;
    schemas["MapSummary"] = object(json!({
        "name": text, "kind": one_of(&["navmesh", "grid", "graph"]), "indexed": {"type": "boolean"},
        "digest": schema("Digest"), "map_digest": schema("Digest"),
    }));
    let notes = object(json!({"notes": {"type": "array", "items": text}}));
    schemas["UploadedMap"] = json!({"allOf": [schema("MapSummary"), notes]});
    let reason = object(json!({"code": text, "message": text}));
    schemas["Error"] = object(json!({"status": one_of(&["invalid"]), "reason": reason}));

    // One object, since `ok` alone would also pass for a step's answer.
    schemas["CrowdReply"] = schemas["CrowdAnswer"].clone();
    schemas["CrowdReply"]["title"] = "CrowdReply".into();
    schemas["CrowdReply"]["description"] =
        "Only a step has `t` and `agents`, only `list_agents` has `crowd` and `settings`, and only `fleet_report` has `fleet`.".into();
    schemas["CrowdReply"]["properties"]["fleet"] = schema("FleetReport");
    for key in ["crowd", "settings"] {
        schemas["CrowdReply"]["properties"][key] =
            schemas["SettingsAnswer"]["properties"][key].clone();
    }
    schemas["CrowdReply"]["required"] = json!(["status"]);

    let expected = |name, description| json!({"name": name, "in": "header", "description": description, "schema": schema("Digest")});
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "Wayfold",
            "version": env!("CARGO_PKG_VERSION"),
            "description": "Routes, edits and crowds on the maps of `wayfold serve`. The manual is docs/http.md.",
        },
        "security": [{}, {"token": []}],
        "paths": paths(),
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "parameters": {
                "name": {"name": "name", "in": "path", "required": true, "schema": text},
                "instance": {"name": "instance", "in": "path", "required": true, "schema": text},
                "digest": expected("Wayfold-Digest", "Refuse with 409 unless this is the world's digest"),
                "map_digest": expected("Wayfold-Map-Digest", "Refuse with 409 unless this is the bare map's digest"),
            },
            "headers": {"digest": {"schema": schema("Digest")}},
            "responses": {"error": {
                "description": "The request was refused, and has changed nothing",
                "content": as_json(schema("Error")),
            }},
        },
    })
}

fn paths() -> Map<String, Value> {
    let maps = object(json!({"maps": {"type": "array", "items": schema("MapSummary")}}));
    let metrics = text("application/openmetrics-text", "In the OpenMetrics format");
    let health = object(json!({"status": one_of(&["ok"])}));
    let mut paths = Map::new();
    for (name, summary, content) in [
        ("health", "Tell that the server is up; it needs no token", as_json(health)),
        ("maps", "List the maps", as_json(maps)),
        ("metrics", "Give Prometheus metrics", metrics),
        ("openapi.json", "Give this document", as_json(json!({"type": "object"}))),
    ] {
        let id = name.trim_end_matches(".json");
        paths.insert(format!("/v1/{name}"), json!({"get": operation(id, summary, None, content)}));
    }
    let instances = object(json!({"instances": {"type": "array", "items": schema("MapSummary")}}));
    let list = operation("instances", "List the map's instances", None, as_json(instances));
    paths.insert(
        format!("{MAP}/instances"),
        json!({"parameters": [component("parameters", "name")], "get": list}),
    );

    let of_map = world_operations().into_iter().chain([("", "put", upload())]);
    add_world(&mut paths, MAP, &["name"], of_map);
    let of_instance = world_operations().into_iter().map(|(endpoint, method, mut it)| {
        it["operationId"] = format!("instance_{}", it["operationId"].as_str().unwrap()).into();
        (endpoint, method, it)
    });
    let remove =
        operation("drop_instance", "Drop an instance", None, as_json(schema("BareAnswer")));
    let own = [("", "put", make_instance()), ("", "delete", remove)];
    add_world(&mut paths, INSTANCE, &["name", "instance"], of_instance.chain(own));
    paths
}

fn add_world(
    paths: &mut Map<String, Value>,
    world: &str,
    segments: &[&str],
    operations: impl Iterator<Item = (&'static str, &'static str, Value)>,
) {
    let parameters = segments.iter().chain(&["digest", "map_digest"]);
    let parameters = Vec::from_iter(parameters.map(|it| component("parameters", it)));
    for (endpoint, method, mut operation) in operations {
        let header = component("headers", "digest");
        let responses = operation["responses"].as_object_mut().unwrap();
        for (_, success) in responses.iter_mut().filter(|(status, _)| status.starts_with('2')) {
            success["headers"] = json!({"Wayfold-Digest": header, "Wayfold-Map-Digest": header});
        }
        let path = format!("{world}/{endpoint}").trim_end_matches('/').to_owned();
        paths.entry(path).or_insert(json!({"parameters": parameters}))[method] = operation;
    }
}

/// The endpoint, the method and the operation of all that is for a map's own world or an instance.
fn world_operations() -> Vec<(&'static str, &'static str, Value)> {
    let json = |name: &str| as_json(schema(name));
    let post = |name, summary, request, answer| {
        (name, "post", operation(name, summary, Some(request), answer))
    };
    let get = |name, summary, answer| (name, "get", operation(name, summary, None, json(answer)));
    let or_not = |name| as_json(json!({"oneOf": [schema(name), schema("Unreachable")]}));
    let lines = |name| format!("One JSON object a line, each of the type {name}");
    // The server takes any content type, and this is one that every generator knows.
    let mut requests = json!({"application/octet-stream": bytes()});
    requests["application/octet-stream"]["schema"]["description"] = lines("Request").into();
    let answers = text("application/x-ndjson", &lines("Answer"));
    let questions = QUESTIONS.map(|[name, request, answer, summary]| {
        post(name, summary, json(&format!("{request}Request")), or_not(answer))
    });
    let others = [
        get("digest", "Give the world's digest", "DigestAnswer"),
        get("world", "List the obstacles, links and pieces", "WorldAnswer"),
        post("edit", "Apply edits, all or none", json("EditRequest"), json("BareAnswer")),
        post(
            "crowd",
            "Put, direct, remove or step agents, and give a fleet its orders",
            json("CrowdRequest"),
            json("CrowdReply"),
        ),
        post("batch", "Carry out many requests in order", requests, answers),
        ("", "get", operation("report", "Describe the map", None, json("Report"))),
        ("picture", "get", picture("draw_map", "Draw the world", None)),
        ("picture", "post", picture("draw_route", "Draw a route", Some(json("PathRequest")))),
        (
            "distance_picture",
            "post",
            picture("draw_distances", "Draw a distance field", Some(json("DistanceFieldRequest"))),
        ),
    ];
    questions.into_iter().chain(others).collect()
}

fn upload() -> Value {
    let (file, flag) = (
        json!({"application/octet-stream": bytes()}),
        json!({"type": "boolean", "default": false}),
    );
    let mut it =
        operation("upload", "Add or replace a map", Some(file), as_json(schema("UploadedMap")));
    it["responses"]["201"] = it["responses"]["200"].clone();
    it["responses"]["201"]["description"] = "The map is new".into();
    let metres = json!({"type": "number", "minimum": 0});
    it["parameters"] = json!([
        query(
            "index",
            "Whether to index a map that has no index; by default, if one suits it",
            &flag
        ),
        query(
            "reset",
            "Drop the edits, obstacles, links and agents of the old map and its instances",
            &flag
        ),
        query("encoding", "The encoding of a text file, if not UTF-8", &json!({"type": "string"})),
        query("vehicle_type", "Whose lanes to read from a LIF file", &json!({"type": "string"})),
        query("drop", "For a scene: the metres of fall for which ledges get links down", &metres),
        query("jump", "For a scene: the metres of gap that get links across", &metres),
    ]);
    it
}

fn make_instance() -> Value {
    let (edits, made) = (as_json(schema("EditRequest")), as_json(schema("MapSummary")));
    let mut it = operation("make_instance", "Make a new world of the map", Some(edits), made);
    it["requestBody"]["required"] = false.into();
    it["responses"]["201"] = it["responses"].as_object_mut().unwrap().remove("200").unwrap();
    it
}

fn picture(id: &str, summary: &str, request: Option<Value>) -> Value {
    let mut it = operation(
        id,
        summary,
        request,
        json!({"image/png": bytes(), "image/svg+xml": bytes(), "application/octet-stream": bytes()}),
    );
    it["parameters"] = json!([
        query(
            "format",
            "The kind of file",
            &json!({"type": "string", "enum": ["png", "svg"], "default": "png"})
        ),
        query("size", "The pixels of the longer side", &json!({"type": "integer"})),
        query("floor", "The height of the storey to draw", &json!({"type": "number"})),
        query("colour_by", "What the colours tell apart", &one_of(&["islands", "areas"])),
    ]);
    it
}

fn operation(id: &str, summary: &str, request: Option<Value>, answer: Value) -> Value {
    let responses = json!({
        "200": {"description": "The answer", "content": answer},
        // With `default`, a client would take for an error any answer that it cannot read.
        "4XX": component("responses", "error"),
        "5XX": component("responses", "error"),
    });
    let mut it = json!({"operationId": id, "summary": summary, "responses": responses});
    if let Some(content) = request {
        it["requestBody"] = json!({"required": true, "content": content});
    }
    it
}

fn query(name: &str, description: &str, schema: &Value) -> Value {
    json!({"name": name, "in": "query", "description": description, "schema": schema})
}

/// One that has all of these `properties`.
fn object(properties: Value) -> Value {
    let required = Vec::from_iter(properties.as_object().unwrap().keys());
    json!({"type": "object", "properties": properties, "required": required})
}

fn one_of(words: &[&str]) -> Value {
    json!({"type": "string", "enum": words})
}

/// If `kind` were listed, a generated client would ask for it, and then be unable to read it.
fn text(kind: &str, about: &str) -> Value {
    let description = format!("{about}. A client that accepts {kind} gets it under that name");
    json!({"text/plain": {"schema": {"type": "string", "description": description}}})
}

fn bytes() -> Value {
    json!({"schema": {"type": "string", "format": "binary"}})
}

fn as_json(schema: Value) -> Value {
    json!({"application/json": {"schema": schema}})
}

fn schema(name: &str) -> Value {
    component("schemas", name)
}

fn component(kind: &str, name: &str) -> Value {
    json!({"$ref": format!("#/components/{kind}/{name}")})
}
