//! Enough of a lexer for the tests that edit programs.

/// Cuts a program into words, strings, comments, `#include` lines and single other characters.
pub fn split(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let length = match first {
            _ if text.starts_with("//") || text.starts_with("#include") => text.find('\n'),
            _ if text.starts_with("/*") => text.find("*/").map(|end| end + 2),
            _ if text.starts_with("R\"(") => text.find(")\"").map(|end| end + 2),
            '"' | '\'' => quoted_length(text, first),
            _ if is_word_character(first) => text.find(|character| !is_word_character(character)),
            _ if text.starts_with("::") || text.starts_with("->") || text.starts_with("<<") => Some(2),
            _ => Some(first.len_utf8()),
        };
        let token;
        (token, text) = text.split_at(length.unwrap_or(text.len()));
        tokens.push(token);
    }
    tokens
}

fn quoted_length(text: &str, quote: char) -> Option<usize> {
    let mut is_escaped = false;
    let is_end = |&(_, character): &(usize, char)| {
        let was_escaped = is_escaped;
        is_escaped = !was_escaped && character == '\\';
        !was_escaped && (character == quote || character == '\n')
    };
    text.char_indices().skip(1).find(is_end).map(|(end, _)| end + 1)
}

pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
