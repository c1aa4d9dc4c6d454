//! `??=` for `#` and the other eight, which the strict standards before C++17 replace [lex.trigraph].

use std::borrow::Cow;

use super::lexer;

pub(super) fn replace(text: Cow<'static, [u8]>) -> Cow<'static, [u8]> {
    if memchr::memmem::find(&text, b"??").is_none() {
        return text;
    }
    let (replaced, origins) = replace_all(&text);
    // Inside a raw string they are put back [lex.pptoken]. Only the replaced text tells where those begin.
    let mut result = Vec::with_capacity(text.len());
    let mut position = 0;
    while position < replaced.len() {
        let written = &text[origins[position] as usize..];
        let is_raw =
            [&b"R\""[..], b"LR\"", b"uR\"", b"UR\"", b"u8R\""].iter().any(|prefix| written.starts_with(prefix));
        let source = if is_raw { written } else { &replaced[position..] };
        let length = token_or_comment_length(source);
        result.extend_from_slice(&source[..length]);
        position = match is_raw {
            true => origins.partition_point(|&origin| origin < origins[position] + length as u32),
            false => position + length,
        };
    }
    result.into()
}

fn token_or_comment_length(text: &[u8]) -> usize {
    match text {
        [b'/', b'/', ..] => lexer::line_end(text, 0),
        [b'/', b'*', rest @ ..] => memchr::memmem::find(rest, b"*/").map_or(text.len(), |end| end + 4),
        [b' ' | b'\t' | b'\n', ..] => 1,
        _ => lexer::scan(text).1.max(1),
    }
}

/// Also gives the offset in `text` of each byte of the result.
fn replace_all(text: &[u8]) -> (Vec<u8>, Vec<u32>) {
    let (mut replaced, mut origins) = (Vec::with_capacity(text.len()), Vec::with_capacity(text.len()));
    let mut position = 0;
    while position < text.len() {
        let meant = match text[position..] {
            [b'?', b'?', last, ..] => memchr::memchr(last, b"=/'()!<>-").map(|index| b"#\\^[]|{}~"[index]),
            _ => None,
        };
        replaced.push(meant.unwrap_or(text[position]));
        origins.push(position as u32);
        position += if meant.is_some() { 3 } else { 1 };
    }
    (replaced, origins)
}
