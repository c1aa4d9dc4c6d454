//! `@file` on the command line stands for the words in that file.

use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;

use crate::failure::Failure;
use crate::input;

/// Far more than any build needs, and what stops a file that names itself.
const MAX_FILES: usize = 200;

/// Replaces each `@file` before a `--`, also within such files.
pub fn expand(mut words: Vec<OsString>) -> Result<Vec<OsString>, Failure> {
    let (mut expanded, mut files) = (Vec::with_capacity(words.len()), 0);
    words.reverse();
    while let Some(word) = words.pop_if(|word| word != "--") {
        let Some(path) = word.as_bytes().strip_prefix(b"@") else {
            expanded.push(word);
            continue;
        };
        files += 1;
        if files > MAX_FILES {
            return Err(Failure::of(format!("more than {MAX_FILES} response files; does one name itself?")));
        }
        words.extend(split(&input::read(Path::new(std::ffi::OsStr::from_bytes(path)))?).into_iter().rev());
    }
    expanded.extend(words.into_iter().rev());
    Ok(expanded)
}

/// Splits at blanks, with g++'s quoting: either kind of quotes, and a backslash before any byte.
pub fn split(text: &[u8]) -> Vec<OsString> {
    let mut words = Vec::new();
    let (mut word, mut quote) = (None::<Vec<u8>>, None);
    let mut bytes = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).iter().copied();
    while let Some(byte) = bytes.next() {
        if quote.is_none() && byte.is_ascii_whitespace() {
            words.extend(word.take());
            continue;
        }
        let word = word.get_or_insert_default();
        match byte {
            b'\\' => word.extend(bytes.next()),
            b'"' | b'\'' if quote.is_none() => quote = Some(byte),
            _ if quote == Some(byte) => quote = None,
            _ => word.push(byte),
        }
    }
    words.into_iter().chain(word).map(OsString::from_vec).collect()
}
