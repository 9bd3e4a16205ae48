//! Text as people save it: decoding it, whatever the editor, and quoting it safely.

use std::borrow::Cow;

/// The text of a file, with U+FFFD for whatever could not be decoded.
pub(crate) struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// Where the first such character lies.
    pub damage: Option<usize>,
}

/// Decodes UTF-8 or UTF-16, drops the byte-order mark and evens out the line ends.
pub(crate) fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (mut text, intact) = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // Without a mark, UTF-16 shows in the zero half of its first character.
        [1..=127, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=127, ..] => utf16(bytes, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => (String::from_utf8_lossy(rest), str::from_utf8(rest).is_ok()),
    };
    // DOS tools end a file with Ctrl-Z, and others pad it.
    let length = text.trim_end_matches(['\0', '\u{1a}']).len();
    if length < text.len() {
        text.to_mut().truncate(length);
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    let damage = if intact { None } else { Some(text.find(char::REPLACEMENT_CHARACTER).unwrap_or(text.len())) };
    Decoded { text, damage }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (Cow<'static, str>, bool) {
    let (pairs, odd) = bytes.as_chunks();
    let mut intact = odd.is_empty();
    let text = char::decode_utf16(pairs.iter().copied().map(unit))
        .inspect(|character| intact &= character.is_ok())
        .map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect();
    (text, intact)
}

/// The line and column of a byte, from 1. Columns count characters.
pub(crate) fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    let start = before.rfind('\n').map_or(0, |newline| newline + 1);
    (before.matches('\n').count() + 1, before[start..].chars().count() + 1)
}

/// As much of a word as a message should quote.
pub(crate) fn excerpt(word: &str) -> String {
    const LONGEST: usize = 60;
    word.char_indices().nth(LONGEST).map_or_else(|| word.to_owned(), |(end, _)| format!("{}…", &word[..end]))
}

/// Whether a character could mislead a reader: it steers a terminal, reorders text, or looks like a space or nothing.
#[doc(hidden)]
pub fn is_hidden(character: char) -> bool {
    let reorders =
        matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_invisible = matches!(character, '\u{200b}' | '\u{2060}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}');
    reorders || is_invisible || character.is_control() || character.is_whitespace() && character != ' '
}

/// How many of a file's first bytes [`is_mangled`] needs.
pub(crate) const MANGLED_BYTES: usize = 32;

/// Whether a binary file that does not start with its `magic` has that word near its start, as it does once a tool has
/// changed its line ends or its encoding.
pub(crate) fn is_mangled(start: &[u8], magic: &[u8]) -> bool {
    let word = Vec::from_iter(magic.iter().copied().filter(u8::is_ascii_uppercase));
    Vec::from_iter(start.iter().copied().filter(|&byte| byte != 0)).windows(word.len()).any(|bytes| bytes == word)
}
