//! TOML to a document tree.

use toml::Spanned;
use toml::de::{DeInteger, DeTable, DeValue};

use super::{BACKSLASH, Cause, Entry, Fault, Node, Value, check_count, check_depth, number, pasted};
use crate::text::excerpt;

/// The parser holds some 80 bytes for each: every word, mark, gap and line end.
const MOST_TOKENS: usize = 8_000_000;
/// It also reserves seven bytes for each of the file's, however few tokens they make.
const MOST_BYTES: usize = 64 << 20;

pub(super) fn parse(text: &str) -> Result<Node<'_>, Fault> {
    check_count(0..text.len(), MOST_BYTES, "bytes")?;
    if text.len() > MOST_TOKENS {
        check_count(toml_parser::Source::new(text).lex().map(|token| token.span().start()), MOST_TOKENS, "tokens")?;
    }
    let root = DeTable::parse(text).map_err(|error| syntax_fault(text, &error))?;
    Ok(Node { offset: 0, value: table(root.into_inner(), 0)? })
}

fn node(value: Spanned<DeValue<'_>>, depth: usize) -> Result<Node<'_>, Fault> {
    let offset = value.span().start;
    check_depth(depth, offset)?;
    let value = match value.into_inner() {
        DeValue::Boolean(flag) => Value::Flag(flag),
        DeValue::Integer(digits) => integer(&digits, offset)?,
        DeValue::Float(digits) => number(digits.as_str(), offset)?,
        DeValue::String(text) => Value::Text(text),
        DeValue::Datetime(_) => Value::Date,
        DeValue::Array(items) => {
            Value::List(items.into_iter().map(|item| node(item, depth + 1)).collect::<Result<_, _>>()?)
        }
        DeValue::Table(entries) => table(entries, depth)?,
    };
    Ok(Node { offset, value })
}

fn integer(digits: &DeInteger<'_>, offset: usize) -> Result<Value<'static>, Fault> {
    match digits.radix() {
        10 => number(digits.as_str(), offset),
        radix => u64::from_str_radix(digits.as_str(), radix)
            .map(|whole| Value::Number(whole as f64))
            .map_err(|error| Fault::at(offset, Cause::Syntax(error.to_string()))),
    }
}

fn table(table: DeTable<'_>, depth: usize) -> Result<Value<'_>, Fault> {
    let mut entries = Vec::with_capacity(table.len());
    for (key, value) in table {
        entries.push(Entry { key_offset: key.span().start, key: key.into_inner(), node: node(value, depth + 1)? });
    }
    entries.sort_by_key(|entry| entry.key_offset);
    Ok(Value::Table(entries))
}

fn syntax_fault(text: &str, error: &toml::de::Error) -> Fault {
    let (span, message) = (error.span().unwrap_or_default(), error.message());
    let rest = text.get(span.start..).unwrap_or_default();
    let cause = match text.get(span.clone()) {
        Some(key) if message == "duplicate key" => Cause::DuplicateKey(excerpt(key)),
        _ if message.contains("escape") || message.contains("unicode") => {
            Cause::Syntax(format!("{message}{BACKSLASH}"))
        }
        _ => Cause::Syntax(format!("{message}{}", pasted(rest))),
    };
    Fault::at(span.start, cause)
}
