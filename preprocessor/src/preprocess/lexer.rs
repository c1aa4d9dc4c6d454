//! From bytes to preprocessing tokens [lex.pptoken], and the fast ways over text that nobody will read.
//!
//! logos recognises the tokens. Blanks, comments and skipped lines are most of a system header, and go by `memchr`.

use std::borrow::Cow;

use logos::Logos;
use memchr::{memchr, memchr_iter, memchr3, memmem};

use crate::token::Punctuator as P;

/// The class of a token.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false)]
#[logos(subpattern letter = r"(?-u:[A-Za-z_$\x80-\xff])|\\u[0-9A-Fa-f]{4}|\\U[0-9A-Fa-f]{8}")]
#[logos(subpattern escape = r"\\(\\[ \t]*\n)*(?-u:[^\n])|\\[ \t]*\n")]
pub(super) enum Lexeme {
    #[regex(r"(?&letter)((?&letter)|[0-9])*")]
    Identifier,
    #[regex(r"\.?[0-9]([0-9A-Za-z_.]|[eEpP][+-]|'[0-9A-Za-z_])*")]
    Number,
    #[regex(r"(u8|[uUL])?'((?-u:[^'\\\n])|(?&escape))*'")]
    Character,
    #[regex(r#"(u8|[uUL])?"((?-u:[^"\\\n])|(?&escape))*""#)]
    String,
    /// The opening of a raw string; [`scan`] finds its end.
    #[regex(r#"(u8|[uUL])?R"[!-'*-\[\]-~]*\("#, priority = 20)]
    RawString,
    #[token("(", |_| P::LeftParen)]
    #[token(")", |_| P::RightParen)]
    #[token("[", |_| P::LeftBracket)]
    #[token("<:", |_| P::LeftBracket)]
    #[token("]", |_| P::RightBracket)]
    #[token(":>", |_| P::RightBracket)]
    #[token("{", |_| P::LeftBrace)]
    #[token("<%", |_| P::LeftBrace)]
    #[token("}", |_| P::RightBrace)]
    #[token("%>", |_| P::RightBrace)]
    #[token("#", |_| P::Hash)]
    #[token("%:", |_| P::Hash)]
    #[token("##", |_| P::HashHash)]
    #[token("%:%:", |_| P::HashHash)]
    #[token(";", |_| P::Semicolon)]
    #[token(":", |_| P::Colon)]
    #[token("::", |_| P::ColonColon)]
    #[token(",", |_| P::Comma)]
    #[token("?", |_| P::Question)]
    #[token(".", |_| P::Dot)]
    #[token(".*", |_| P::DotStar)]
    #[token("...", |_| P::Ellipsis)]
    #[token("->", |_| P::Arrow)]
    #[token("->*", |_| P::ArrowStar)]
    #[token("+", |_| P::Plus)]
    #[token("-", |_| P::Minus)]
    #[token("*", |_| P::Star)]
    #[token("/", |_| P::Slash)]
    #[token("%", |_| P::Percent)]
    #[token("^", |_| P::Caret)]
    #[token("&", |_| P::Ampersand)]
    #[token("|", |_| P::Pipe)]
    #[token("~", |_| P::Tilde)]
    #[token("!", |_| P::Bang)]
    #[token("=", |_| P::Assign)]
    #[token("+=", |_| P::PlusAssign)]
    #[token("-=", |_| P::MinusAssign)]
    #[token("*=", |_| P::StarAssign)]
    #[token("/=", |_| P::SlashAssign)]
    #[token("%=", |_| P::PercentAssign)]
    #[token("^=", |_| P::CaretAssign)]
    #[token("&=", |_| P::AmpersandAssign)]
    #[token("|=", |_| P::PipeAssign)]
    #[token("<<=", |_| P::ShiftLeftAssign)]
    #[token(">>=", |_| P::ShiftRightAssign)]
    #[token("==", |_| P::Equal)]
    #[token("!=", |_| P::NotEqual)]
    #[token("<", |_| P::Less)]
    #[token(">", |_| P::Greater)]
    #[token("<=", |_| P::LessEqual)]
    #[token("<=>", |_| P::Spaceship)]
    #[token(">=", |_| P::GreaterEqual)]
    #[token("<<", |_| P::ShiftLeft)]
    #[token(">>", |_| P::ShiftRight)]
    #[token("&&", |_| P::AndAnd)]
    #[token("||", |_| P::OrOr)]
    #[token("++", |_| P::PlusPlus)]
    #[token("--", |_| P::MinusMinus)]
    Punctuator(P),
    /// Seen only where a line splice parts the two characters that open a comment.
    #[token("/*")]
    BlockComment,
    #[token("//")]
    LineComment,
    /// A byte that starts no token, or a quote with no partner.
    Stray,
}

/// The token that `text` starts with, and its length. `text` is not empty and starts with no blank.
#[inline]
pub(super) fn scan(text: &[u8]) -> (Lexeme, usize) {
    let (lexeme, length) = scan_contiguous(text);
    match lexeme {
        Lexeme::RawString => raw_string_length(text, length).map_or((Lexeme::Stray, text.len()), |end| (lexeme, end)),
        _ if splice_length(&text[length..]).is_some() => scan_across_splices(text, length),
        _ => (lexeme, length),
    }
}

#[inline]
fn scan_contiguous(text: &[u8]) -> (Lexeme, usize) {
    let mut lexer = Lexeme::lexer(text);
    match lexer.next() {
        // `<::` is `<` and `::`, so that `vector<::T>` means what it seems to [lex.pptoken]/3.
        Some(Ok(Lexeme::Punctuator(P::LeftBracket))) if is_less_before_scope(text) => (Lexeme::Punctuator(P::Less), 1),
        Some(Ok(lexeme)) => (lexeme, lexer.span().end),
        _ if matches!(text, [b'"' | b'\'', ..]) => (Lexeme::Stray, memchr(b'\n', text).unwrap_or(text.len())),
        _ => (Lexeme::Stray, 1),
    }
}

fn is_less_before_scope(text: &[u8]) -> bool {
    matches!(text, [b'<', b':', b':', next, ..] if !b":>".contains(next))
}

/// Scans a token that a line splice may cut in two, in a copy without splices that grows until it holds the token.
#[cold]
fn scan_across_splices(text: &[u8], at_least: usize) -> (Lexeme, usize) {
    const LOOK_AHEAD: usize = 16;
    let mut window = at_least + 2 * LOOK_AHEAD;
    loop {
        let (copy, ends): (Vec<u8>, Vec<usize>) = unspliced_bytes(text).take(window).unzip();
        let (lexeme, length) = scan_contiguous(&copy);
        if copy.len() < window || length + LOOK_AHEAD < window {
            let lexeme = if lexeme == Lexeme::RawString { Lexeme::Stray } else { lexeme };
            return (lexeme, ends.get(length - 1).copied().unwrap_or(text.len()));
        }
        window *= 2;
    }
}

/// The bytes of `text` without its line splices, each with the offset after it.
fn unspliced_bytes(text: &[u8]) -> impl Iterator<Item = (u8, usize)> {
    let mut position = 0;
    std::iter::from_fn(move || {
        while let Some(length) = splice_length(&text[position..]) {
            position += length;
        }
        let byte = *text.get(position)?;
        position += 1;
        Some((byte, position))
    })
}

/// A token's text without line splices [lex.phases]/2.
pub(super) fn unsplice(text: &[u8]) -> Cow<'_, [u8]> {
    if text.contains(&b'\n') { unspliced_bytes(text).map(|(byte, _)| byte).collect() } else { Cow::Borrowed(text) }
}

/// The length of the backslash and newline that `text` starts with. Like g++, allows blanks between the two.
#[inline]
fn splice_length(text: &[u8]) -> Option<usize> {
    let rest = text.strip_prefix(b"\\")?;
    let blanks = rest.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    (rest.get(blanks) == Some(&b'\n')).then_some(blanks + 2)
}

/// `text` without the line splice that it ends with.
fn strip_splice(text: &[u8]) -> Option<&[u8]> {
    let line = text.strip_suffix(b"\n")?;
    let blanks = line.iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    line[..line.len() - blanks].strip_suffix(b"\\")
}

fn raw_string_length(text: &[u8], opening: usize) -> Option<usize> {
    let quote = memchr(b'"', text)?;
    let closing = [b")", &text[quote + 1..opening - 1], b"\""].concat();
    memmem::find(&text[opening..], &closing).map(|body| opening + body + closing.len())
}

/// The length of the suffix at the start of `text`, which follows a character or string literal.
pub(super) fn suffix_length(text: &[u8]) -> usize {
    match text.first() {
        Some(byte) if byte.is_ascii_alphabetic() || *byte == b'_' => word_length(text),
        _ => 0,
    }
}

/// The length of the ASCII word that `text` starts with.
#[inline]
pub(super) fn word_length(text: &[u8]) -> usize {
    static IN_WORD: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    text.iter().position(|&byte| !IN_WORD[usize::from(byte)]).unwrap_or(text.len())
}

/// Skips blanks, comments and splices, but no newline outside them. Stops before a comment that never ends.
#[inline]
pub(super) fn skip_blanks(text: &[u8], mut position: usize) -> usize {
    loop {
        position = match text[position..] {
            [b' ' | b'\t' | b'\x0b' | b'\x0c' | 0, ..] => position + 1,
            [b'/', b'/', ..] => line_comment_end(text, position),
            [b'/', b'*', ..] => match block_comment_end(text, position + 2) {
                Some(end) => end,
                None => return position,
            },
            _ => match splice_length(&text[position..]) {
                Some(length) => position + length,
                None => return position,
            },
        };
    }
}

/// Skips blanks and whole empty lines.
pub(super) fn skip_blank_lines(text: &[u8], position: usize) -> usize {
    let mut position = skip_blanks(text, position);
    while text.get(position) == Some(&b'\n') {
        position = skip_blanks(text, position + 1);
    }
    position
}

/// The offset of the newline that ends a `//` comment.
pub(super) fn line_comment_end(text: &[u8], start: usize) -> usize {
    let mut newlines = memchr_iter(b'\n', &text[start..]).map(|offset| start + offset);
    newlines.find(|&newline| strip_splice(&text[start..=newline]).is_none()).unwrap_or(text.len())
}

/// The offset after the `*/` that closes the comment whose text starts at `body`.
pub(super) fn block_comment_end(text: &[u8], body: usize) -> Option<usize> {
    let closes = |&slash: &usize| {
        let before = std::iter::successors(Some(&text[body..slash]), |before| strip_splice(before)).last();
        before.is_some_and(|before| before.ends_with(b"*"))
    };
    memchr_iter(b'/', &text[body..]).map(|offset| body + offset).find(closes).map(|slash| slash + 1)
}

/// The offset of the newline that ends the logical line, found without making tokens.
pub(super) fn line_end(text: &[u8], start: usize) -> usize {
    let mut position = start;
    while let Some(offset) = memchr3(b'\n', b'/', b'"', &text[position..]) {
        let found = position + offset;
        let before = &text[start..found];
        position = match text[found..] {
            [b'\n', ..] if strip_splice(&text[start..=found]).is_none() => return found,
            [b'/', b'/', ..] => return line_comment_end(text, found),
            [b'/', b'*', ..] => block_comment_end(text, found + 2).unwrap_or(text.len()),
            [b'"', b'\'', ..] if before.ends_with(b"'") || before.ends_with(b"'\\") => found + 2,
            [b'"', ..] if before.ends_with(b"R") && scan_contiguous(&text[found - 1..]).0 == Lexeme::RawString => {
                found - 1 + scan(&text[found - 1..]).1
            }
            [b'"', ..] => found + scan(&text[found..]).1,
            _ => found + 1,
        };
    }
    text.len()
}
