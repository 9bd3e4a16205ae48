//! One tree for TOML and JSON, in which every value remembers where it was written.
//!
//! The schema reads only this tree, so the two formats cannot drift apart. Every number is the `f64` nearest to its
//! digits, by the standard library's exact parser, and so is the same on every platform.

mod json;
mod toml;

use std::borrow::Cow;
use std::path::Path;

use super::error::{Cause, Fault};

/// How deeply lists and tables may nest in a scene file. The schema itself needs 9 levels.
pub const MAX_NESTING: usize = 32;

pub(super) struct Node<'a> {
    /// In bytes, from the start of the text.
    pub offset: usize,
    pub value: Value<'a>,
}

pub(super) enum Value<'a> {
    Null,
    Flag(bool),
    Number(f64),
    Text(Cow<'a, str>),
    Date,
    List(Vec<Node<'a>>),
    /// In the order of the file.
    Table(Vec<Entry<'a>>),
}

pub(super) struct Entry<'a> {
    pub key: Cow<'a, str>,
    pub key_offset: usize,
    pub node: Node<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Format {
    Toml,
    Json,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "toml" => Some(Self::Toml),
            "json" => Some(Self::Json),
            _ => None,
        }
    }

    pub fn parse(self, text: &str) -> Result<Node<'_>, Fault> {
        if text.trim().is_empty() {
            return Err(Fault::at(0, Cause::Empty));
        }
        let parsed = match self {
            Self::Toml => toml::parse(text),
            Self::Json => json::parse(text),
        };
        parsed.map_err(|fault| fence(text).unwrap_or(fault))
    }
}

/// The hint for a backslash that starts no escape.
const BACKSLASH: &str = "; in a path, write / or \\\\ for \\";

/// Names a character that came from a web page or a word processor, if the text goes wrong at one. Such a character
/// looks right in an editor, so the parser's own message would be a riddle.
fn pasted(rest: &str) -> &'static str {
    match rest.chars().next() {
        Some('\u{a0}' | '\u{2009}' | '\u{200b}' | '\u{202f}' | '\u{3000}') => "; this space is not a plain one",
        Some('“' | '”' | '„' | '‘' | '’') => "; use straight quotes",
        Some('−' | '–') => "; this dash is not a plain minus",
        Some('\0' | '\u{1a}' | '\u{feff}') => "; here is an invisible character; save the file as plain UTF-8",
        Some('`') => "; remove the backticks",
        _ => "",
    }
}

/// The fault of a file that was copied out of Markdown with its code fence. One that may be within a string is no
/// fault.
fn fence(text: &str) -> Option<Fault> {
    let starts_a_line =
        |&offset: &usize| matches!(text[..offset].trim_end_matches([' ', '\t']).chars().next_back(), None | Some('\n'));
    let offset = ["```", "~~~"].into_iter().filter_map(|mark| text.find(mark).filter(starts_a_line)).min()?;
    let may_be_in_a_string = ["\"\"\"", "'''"].into_iter().any(|quotes| text[..offset].contains(quotes));
    let message = "this is a Markdown code fence; keep only the lines between the two fences";
    (!may_be_in_a_string).then(|| Fault::at(offset, Cause::Syntax(message.to_owned())))
}

/// Refuses a text with more than `most` of the `parts` that a parser keeps, before any is kept.
fn check_count(mut parts: impl Iterator<Item = usize>, most: usize, what: &'static str) -> Result<(), Fault> {
    parts.nth(most).map_or(Ok(()), |offset| Err(Fault::at(offset, Cause::TooManyParts(most, what))))
}

fn check_depth(depth: usize, offset: usize) -> Result<(), Fault> {
    if depth > MAX_NESTING { Err(Fault::at(offset, Cause::TooDeep)) } else { Ok(()) }
}

fn number(digits: &str, offset: usize) -> Result<Value<'static>, Fault> {
    digits.parse().map(Value::Number).map_err(|error| Fault::at(offset, Cause::Syntax(error.to_string())))
}
