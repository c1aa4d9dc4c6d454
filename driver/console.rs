//! Messages on the standard error.

use std::fmt::Display;
use std::io::Write;

/// Prints a message that belongs to no place in the source.
pub fn plain(kind: &str, message: impl Display) {
    print(&format!("glassc: {kind}: {}\n", printable(&message.to_string())));
}

/// Writes to the standard error in one piece. If that is closed, there is nobody to tell.
pub fn print(text: &str) {
    let _ = std::io::stderr().write_all(text.as_bytes());
}

/// Text from the source must not be able to steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', "\u{fffd}")
}
