//! JSON to a document tree.
//!
//! `serde_json` reports no places, but lends out each value as a slice of the text, whose address gives one. Taking
//! the text apart level by level reads each byte once for each level above it, which the limit on nesting bounds.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{BACKSLASH, Cause, Entry, Fault, Node, Value, check_count, check_depth, number, pasted};

/// Enough for a million plain bodies. Each takes some 50 bytes in the tree.
const MOST_VALUES: usize = 16_000_000;

pub(super) fn parse(text: &str) -> Result<Node<'_>, Fault> {
    let starts = text.bytes().enumerate().filter(|(_, byte)| matches!(byte, b',' | b'[' | b'{'));
    check_count(starts.map(|(offset, _)| offset), MOST_VALUES, "values")?;
    let source = Source(text);
    source.node(source.read(text)?, 0)
}

/// The whole text. Every `part` below is a slice of it.
#[derive(Clone, Copy)]
struct Source<'a>(&'a str);

impl<'a> Source<'a> {
    fn node(self, raw: &'a RawValue, depth: usize) -> Result<Node<'a>, Fault> {
        let part = raw.get();
        let offset = self.offset(part);
        check_depth(depth, offset)?;
        let value = match part.as_bytes() {
            b"null" => Value::Null,
            b"true" => Value::Flag(true),
            b"false" => Value::Flag(false),
            [b'"', ..] => Value::Text(self.string(part)?),
            [b'[', ..] => self.list(part, depth)?,
            [b'{', ..] => self.table(part, depth)?,
            _ => number(part, offset)?,
        };
        Ok(Node { offset, value })
    }

    fn string(self, part: &'a str) -> Result<Cow<'a, str>, Fault> {
        if part.contains('\\') { self.read::<String>(part).map(Cow::Owned) } else { self.read(part).map(Cow::Borrowed) }
    }

    fn list(self, part: &'a str, depth: usize) -> Result<Value<'a>, Fault> {
        let items: Vec<&RawValue> = self.read(part)?;
        items.into_iter().map(|item| self.node(item, depth + 1)).collect::<Result<_, _>>().map(Value::List)
    }

    fn table(self, part: &'a str, depth: usize) -> Result<Value<'a>, Fault> {
        let Members(members) = self.read(part)?;
        let entries = members.into_iter().map(|(key, value)| {
            let key = key.get();
            Ok(Entry { key: self.string(key)?, key_offset: self.offset(key), node: self.node(value, depth + 1)? })
        });
        entries.collect::<Result<_, _>>().map(Value::Table)
    }

    fn offset(self, part: &str) -> usize {
        part.as_ptr().addr() - self.0.as_ptr().addr()
    }

    fn read<T: Deserialize<'a>>(self, part: &'a str) -> Result<T, Fault> {
        serde_json::from_str(part).map_err(|error| {
            let lines: usize = part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let offset = self.offset(part) + lines + error.column().saturating_sub(1);
            Fault::at(offset, Cause::Syntax(self.explain(&error, offset)))
        })
    }

    /// The parser's message without its place, and with the likely reason.
    fn explain(self, error: &serde_json::Error, offset: usize) -> String {
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let (before, rest) = self.0.split_at_checked(offset).unwrap_or_default();
        let hint = match rest.as_bytes() {
            _ if message == "invalid escape" => BACKSLASH,
            [b'/' | b'#', ..] => "; JSON has no comments, but TOML has",
            [b'\'', ..] => "; JSON needs double quotes",
            [b']' | b'}', ..] if before.trim_end().ends_with(',') => "; JSON allows no comma after the last item",
            _ if rest.starts_with("NaN") || rest.starts_with("Infinity") => "; numbers must be finite",
            _ => pasted(rest),
        };
        format!("{message}{hint}")
    }
}

/// An object's members in order. A map would hide a repeated key.
struct Members<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
