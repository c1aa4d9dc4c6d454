//! How files are saved: byte order marks, character sets, line ends, and identifiers beyond ASCII.

use encoding_rs::{Encoding, UTF_8};

use crate::literal::universal_character;

/// The character set of source files, as `-finput-charset` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charset(&'static Encoding);

impl Charset {
    pub fn named(label: &str) -> Option<Charset> {
        // The names of Windows code pages that iconv knows and the web does not.
        let label = match label.to_ascii_lowercase().as_str() {
            "cp936" | "ms936" => "gbk",
            "cp932" => "shift_jis",
            "cp949" => "euc-kr",
            "cp950" => "big5",
            "latin-1" => "latin1",
            _ => label,
        };
        Encoding::for_label_no_replacement(label.as_bytes()).map(Charset)
    }
}

/// Translation phase 1. Bytes stay as they are unless a byte order mark or `charset` tells how to read them.
pub(super) fn decode(mut bytes: Vec<u8>, charset: Option<Charset>) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or((charset.map_or(UTF_8, |charset| charset.0), 0));
    bytes.drain(..mark);
    if encoding != UTF_8 {
        bytes = encoding.decode_without_bom_handling(&bytes).0.into_owned().into_bytes();
    }
    if memchr::memchr(b'\r', &bytes).is_some() {
        bytes = unify_line_ends(&bytes);
    }
    // DOS editors end a file with Ctrl-Z.
    bytes.pop_if(|last| *last == 0x1a);
    bytes
}

fn unify_line_ends(bytes: &[u8]) -> Vec<u8> {
    let mut unified = Vec::with_capacity(bytes.len());
    let mut lines = bytes.split(|&byte| byte == b'\r');
    unified.extend_from_slice(lines.next().unwrap_or_default());
    for line in lines {
        unified.push(b'\n');
        unified.extend_from_slice(line.strip_prefix(b"\n").unwrap_or(line));
    }
    unified
}

/// The text of an identifier with its universal character names decoded, or nothing if it is not a valid one.
pub(super) fn extended_identifier(spelling: &[u8]) -> Option<String> {
    let mut parts = spelling.split(|&byte| byte == b'\\');
    let mut text = std::str::from_utf8(parts.next()?).ok()?.to_owned();
    for part in parts {
        let (character, rest) = universal_character(part).filter(|(character, _)| !character.is_ascii())?;
        text.push(character);
        text.push_str(std::str::from_utf8(rest).ok()?);
    }
    text.chars().all(is_identifier_character).then_some(text)
}

/// After C++11's [charname.allowed], less the full-width punctuation that is only ever a slip of the input method.
fn is_identifier_character(character: char) -> bool {
    let is_punctuation = matches!(character,
        '\u{80}'..='\u{bf}' | '×' | '÷' | '\u{2000}'..='\u{206f}' | '\u{2190}'..='\u{2bff}' | '\u{2e00}'..='\u{2e7f}'
        | '\u{3000}'..='\u{3020}' | '\u{e000}'..='\u{f8ff}' | '\u{feff}'..='\u{ff65}' | '\u{fffd}');
    character.is_alphanumeric() || !is_punctuation
}

/// The first character of a would-be identifier that cannot be in one, with the ASCII character that it resembles.
pub(super) fn stray_character(text: &str) -> Option<(char, Option<char>)> {
    let stray = text.chars().find(|&character| !is_identifier_character(character))?;
    let twin = match stray {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(stray) - 0xfee0),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{3000}' => Some(' '),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        '–' | '—' | '−' => Some('-'),
        '。' => Some('.'),
        '、' => Some(','),
        '【' => Some('['),
        '】' => Some(']'),
        '×' => Some('*'),
        _ => None,
    };
    Some((stray, twin))
}
