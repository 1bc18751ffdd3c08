//! Rewrites the forms of JSON Schema that generators of clients misread.

use serde_json::{Value, json};

/// Rewrites `schema`, and all within it, with no choice between constants or beside properties.
pub(super) fn simplify(schema: &mut Value) {
    match schema {
        Value::Array(items) => items.iter_mut().for_each(simplify),
        Value::Object(keys) => keys.values_mut().for_each(simplify),
        _ => {}
    }
    let Some(choices) = schema.get("oneOf").and_then(Value::as_array).cloned() else { return };
    if choices.iter().all(|choice| choice["const"].is_string()) {
        // Each would become a plain string, and a value that matches several choices is refused.
        let meanings = choices.iter().filter_map(|choice| {
            Some(format!(
                "\n- `{}`: {}",
                choice["const"].as_str()?,
                choice["description"].as_str()?
            ))
        });
        let about = schema["description"].as_str().unwrap_or_default();
        *schema = json!({
            "type": "string",
            "enum": Vec::from_iter(choices.iter().map(|choice| &choice["const"])),
            "description": format!("{about}\n{}", String::from_iter(meanings)).trim(),
        });
    } else if let Some(keys) = schema.as_object_mut().filter(|it| it.contains_key("properties")) {
        // The shared properties would be lost. So those of the choices join them, as optional ones.
        keys.remove("oneOf");
        for choice in &choices {
            *schema = joined(schema.take(), &json!({"properties": choice["properties"]}));
        }
    }
}

/// An object with the properties of both.
pub(super) fn joined(mut object: Value, other: &Value) -> Value {
    for (key, property) in other["properties"].as_object().into_iter().flatten() {
        object["properties"][key] = property.clone();
    }
    let required = [&object, other].map(|it| it["required"].as_array().cloned());
    object["required"] = required.into_iter().flatten().flatten().collect();
    object
}
