//! The JSON, described as JSON Schema.

mod plain;

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use crate::answer::{BareJson, Finding, RouteJson};
use crate::crowd::CommandJson;
use crate::edit::EditJson;
use crate::filter::{AreaCosts, FilterJson};
use crate::fleet::{FleetQueryJson, PlanJson};
use crate::number::Number;
use crate::place::PlaceJson;
use crate::query::QueryJson;
use crate::question::{
    CheckJson, FieldJson, JudgeJson, MatrixJson, MoveJson, NothingJson, PointJson, RandomJson,
    ReachableJson, WallJson,
};
use crate::report::{GraphJson, GridJson, NavMeshJson, Report};
use crate::smooth::SmoothJson;

const HOME: &str = "#/components/schemas/";

type Describe = fn(&mut SchemaGenerator) -> Schema;

/// Each question's name, the name of its schema, and the keys that are its own.
const QUESTIONS: [(&str, &str, Describe); 16] = [
    ("path", "PathRequest", QueryJson::json_schema),
    ("nearest_point", "NearestPointRequest", PointJson::json_schema),
    ("ground_height", "GroundHeightRequest", PointJson::json_schema),
    ("area", "AreaRequest", PointJson::json_schema),
    ("raycast", "RaycastRequest", MoveJson::json_schema),
    ("slide", "SlideRequest", MoveJson::json_schema),
    ("nearest_wall", "NearestWallRequest", WallJson::json_schema),
    ("reachable", "ReachableRequest", ReachableJson::json_schema),
    ("random_point", "RandomPointRequest", RandomJson::json_schema),
    ("cost_matrix", "CostMatrixRequest", MatrixJson::json_schema),
    ("distance_field", "DistanceFieldRequest", FieldJson::json_schema),
    ("check_path", "CheckPathRequest", CheckJson::json_schema),
    ("judge_path", "JudgePathRequest", JudgeJson::json_schema),
    ("plan_fleet", "PlanFleetRequest", FleetQueryJson::json_schema),
    ("digest", "DigestRequest", NothingJson::json_schema),
    ("world", "WorldRequest", NothingJson::json_schema),
];

/// A JSON object with a schema for `Request`, `Answer`, `Report` and each of their parts, by name.
/// They refer to each other as the `components.schemas` of an OpenAPI 3.1 document, so a service of
/// your own can describe itself with them. It needs the feature `schema`.
pub fn schemas() -> String {
    Value::from(by_name()).to_string()
}

fn by_name() -> Map<String, Value> {
    let mut settings = SchemaSettings::draft2020_12();
    settings.definitions_path = HOME.trim_end_matches('/').into();
    settings.untagged_enum_variant_titles = true;
    let mut all = answers(settings.clone().for_serialize().into_generator());
    // Obstacles and links are in both, and whatever is written can be read.
    all.extend(requests(settings.for_deserialize().into_generator()));
    all.values_mut().for_each(plain::simplify);
    all
}

fn answers(mut generator: SchemaGenerator) -> Map<String, Value> {
    let common = Report::json_schema(&mut generator).to_value();
    let reports: [(_, _, Describe); 3] = [
        ("navmesh", "NavMeshReport", NavMeshJson::json_schema),
        ("grid", "GridReport", GridJson::json_schema),
        ("graph", "GraphReport", GraphJson::json_schema),
    ];
    let reports = reports.map(|(kind, name, describe)| {
        let mut report = plain::joined(describe(&mut generator).to_value(), &common);
        report["properties"]["kind"] = one_of(&[kind]);
        (name.to_owned(), report)
    });
    let mut kinds: Vec<Value> = vec![
        generator.subschema_for::<RouteJson>().into(),
        generator.subschema_for::<PlanJson>().into(),
        generator.subschema_for::<BareJson>().into(),
    ];
    let findings = Finding::json_schema(&mut generator).to_value();
    let mut all = generator.take_definitions(true);
    for mut finding in findings["anyOf"].as_array().cloned().unwrap_or_default() {
        let name = format!("{}Answer", finding["title"].as_str().unwrap_or_default());
        finding["title"] = name.as_str().into();
        finding["properties"]["status"] = one_of(&["ok"]);
        kinds.push(reference(&name));
        all.insert(name, finding);
    }
    // A client tries each kind of answer in turn, so none may pass for another.
    all["FoundRoute"]["properties"]["status"] = one_of(&["complete", "partial"]);
    all["FleetPlan"]["properties"]["status"] = one_of(&["complete"]);
    let mut unreachable = all["BareAnswer"].clone();
    unreachable["description"] = "There is no route, or no answer to another question.".into();
    unreachable["properties"]["status"] = one_of(&["unreachable"]);
    unreachable["properties"]["reason"] = reference("Reason");
    unreachable["required"] = json!(["status", "reason"]);
    all.insert("Unreachable".into(), unreachable);
    all.insert("Answer".into(), json!({ "anyOf": kinds }));
    let kinds = reports.each_ref().map(|(name, _)| reference(name));
    all.insert("Report".into(), json!({"description": common["description"], "oneOf": kinds}));
    all.extend(reports);
    all
}

fn requests(mut generator: SchemaGenerator) -> Map<String, Value> {
    let filter = FilterJson::json_schema(&mut generator).to_value();
    let mut kinds = Vec::from_iter(QUESTIONS.map(|(ask, name, describe)| {
        let mut schema = describe(&mut generator).to_value();
        if !matches!(ask, "digest" | "world") {
            for (key, value) in filter["properties"].as_object().into_iter().flatten() {
                schema["properties"][key] = value.clone();
            }
        }
        schema["properties"]["ask"] = one_of(&[ask]);
        schema["properties"]["ask"]["description"] =
            "Needed in a batch, for all but `path`.".into();
        (name, schema)
    }));
    let mut edit = EditJson::json_schema(&mut generator).to_value();
    edit["properties"]["edits"] = generator.subschema_for::<Option<Vec<EditJson>>>().into();
    kinds.push(("EditRequest", edit));
    kinds.push(("CrowdRequest", CommandJson::json_schema(&mut generator).into()));

    let mut all = generator.take_definitions(true);
    let any = Vec::from_iter(kinds.iter().map(|(name, _)| reference(name)));
    all.insert("Request".into(), json!({ "anyOf": any }));
    for (name, mut schema) in kinds {
        let description = "Refuse unless this is the world's digest.";
        schema["properties"]["digest"] =
            json!({"type": ["string", "null"], "description": description});
        schema["additionalProperties"] = false.into();
        all.insert(name.into(), schema);
    }
    all
}

fn one_of(words: &[&str]) -> Value {
    json!({"type": "string", "enum": words})
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("{HOME}{name}") })
}

/// For a type that reads or writes itself, where no derive can see its form.
macro_rules! describe {
    ($type:ty, $name:literal, inline: $inline:literal, $schema:tt) => {
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                $name.into()
            }

            fn inline_schema() -> bool {
                $inline
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

describe!(Number, "Number", inline: true, {"type": "number", "format": "double"});

describe!(AreaCosts, "AreaCosts", inline: false, {
    "type": "object",
    "propertyNames": {"pattern": "^[0-9]+$"},
    "additionalProperties": {"type": "number", "format": "double"},
});

describe!(PlaceJson, "Place", inline: false, {
    "description": "A point; or on a graph, a node's id.",
    "oneOf": [
        {"type": "array", "items": {"type": "number", "format": "double"}, "minItems": 3, "maxItems": 3},
        {"type": "string"},
    ],
});

describe!(SmoothJson, "Smoothing", inline: false, {
    "oneOf": [
        {"type": "boolean"},
        {
            "type": "object",
            "properties": {
                "turn_radius": {"type": ["number", "null"], "format": "double"},
                "tension": {"type": ["number", "null"], "format": "double"},
                "lane_offset": {"type": ["number", "null"], "format": "double"},
            },
            "additionalProperties": false,
        },
    ],
});

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Request;

    /// The keys that the reader says it knows, when `json` has one that it does not.
    fn keys_read(json: Value) -> Vec<String> {
        let message = Request::from_json(json.to_string().as_bytes()).unwrap_err().to_string();
        let list = message.split_once("its keys are ").expect(&message).1;
        let mut keys = Vec::from_iter(list.split(", ").map(String::from));
        keys.sort();
        keys
    }

    #[test]
    fn each_request_has_just_the_keys_that_are_read() {
        let all = by_name();
        let keys =
            |it: &Value| Vec::from_iter(it["properties"].as_object().unwrap().keys().cloned());
        assert_eq!(QUESTIONS.map(|(ask, ..)| ask), Request::QUESTIONS);
        for (ask, name, _) in QUESTIONS {
            assert_eq!(keys(&all[name]), keys_read(json!({"ask": ask, "xxxxxxxx": 0})));
        }
        assert_eq!(keys(&all["EditRequest"]), keys_read(json!({"reset": true, "xxxxxxxx": 0})));
        assert_eq!(keys(&all["CrowdRequest"]), keys_read(json!({"step": 1, "xxxxxxxx": 0})));
        let smooth = json!({"from": "a", "to": "b", "smooth": {"xxxxxxxx": 0}});
        assert_eq!(keys(&all["Smoothing"]["oneOf"][1]), keys_read(smooth));
    }
}
