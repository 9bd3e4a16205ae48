//! The few words of JSON Schema, draft 7, in which a scene is described.

use serde_json::{Map, Value, json};

pub type Keys = Vec<(&'static str, Value)>;

/// Each key is followed by its type and its description. Other lists of keys may come first, after `..`.
macro_rules! keys {
    ($(..$shared:expr;)* $($key:ident: $kind:expr, $description:literal;)*) => {
        [$($shared,)* vec![$((stringify!($key), described($kind, $description))),*]].concat()
    };
}
pub(super) use keys;

pub fn described(mut kind: Value, description: &str) -> Value {
    kind["description"] = description.into();
    kind
}

/// One of the schema's definitions. Whatever stands beside a bare reference is ignored.
pub fn named(name: &str) -> Value {
    json!({ "allOf": [{ "$ref": format!("#/definitions/{name}") }] })
}

pub fn table(keys: Keys) -> Value {
    let properties = Map::from_iter(keys.into_iter().map(|(key, kind)| (key.to_owned(), kind)));
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

/// A table of numbers whose names say enough.
pub fn measures(names: &[&'static str]) -> Value {
    table(names.iter().map(|&name| (name, number())).collect())
}

/// A table whose keys are the user's names.
pub fn by_name(kind: Value) -> Value {
    json!({ "type": "object", "additionalProperties": kind })
}

pub fn only(names: &[&str], keys: Keys) -> Keys {
    keys.into_iter().filter(|(key, _)| names.contains(key)).collect()
}

pub fn any_of<const N: usize>(kinds: [Value; N]) -> Value {
    json!({ "anyOf": kinds[..] })
}

pub fn or_false(kind: Value) -> Value {
    any_of([kind, json!({ "const": false })])
}

pub fn list(item: Value) -> Value {
    json!({ "type": "array", "items": item })
}

pub fn row(length: usize, item: Value) -> Value {
    json!({ "type": "array", "items": item, "minItems": length, "maxItems": length })
}

pub fn word(words: &[&str]) -> Value {
    json!({ "enum": words })
}

pub fn number() -> Value {
    json!({ "type": "number" })
}

pub fn whole() -> Value {
    json!({ "type": "integer", "minimum": 0 })
}

pub fn flag() -> Value {
    json!({ "type": "boolean" })
}

pub fn text() -> Value {
    json!({ "type": "string" })
}

pub fn vector() -> Value {
    row(3, number())
}

pub fn rotation() -> Value {
    named("rotation")
}
