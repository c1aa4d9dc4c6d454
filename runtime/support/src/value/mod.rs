//! The values of objects, read through the descriptions of their types.

mod memory;
mod scalar;
pub mod shapes;
mod summary;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

pub use self::memory::{Live, Memory, is_recorded};
pub use self::scalar::{Bits, text as scalar};
pub use self::shapes::{Contents, Stretch};
pub use self::summary::text;
use crate::types::Type;

/// Stands for a value that has never been set, and for what is left out.
pub const UNSET: &str = "?";
pub const MORE: &str = "…";
pub const MOST_CHARACTERS: usize = 100;

/// `"dee"`
pub fn characters(memory: &dyn Memory, first: usize, character: &Type, length: usize) -> Option<String> {
    let mut bytes = alloc::vec![0; length.min(MOST_CHARACTERS) * character.size];
    if length > 0 {
        memory.read(first, &mut bytes)?;
    }
    let units =
        bytes.chunks(character.size).map(|unit| unit.iter().rfold(0, |code, &byte| code << 8 | u32::from(byte)));
    Some(scalar::quote(units, character.size, '"') + if length > MOST_CHARACTERS { MORE } else { "" })
}

/// Of the text up to a zero, or `most`.
pub fn length(memory: &dyn Memory, first: usize, character: &Type, most: usize) -> Option<usize> {
    for index in 0..most {
        if memory.number(first.checked_add(index * character.size)?, character.size)? == 0 {
            return Some(index);
        }
    }
    Some(most)
}

/// The text in room for this many characters, if a zero ends it.
pub fn terminated(memory: &dyn Memory, first: usize, character: &Type, room: usize) -> Option<String> {
    let length = length(memory, first, character, room.min(MOST_CHARACTERS + 1)).filter(|&length| length < room)?;
    characters(memory, first, character, length)
}

/// For a message of the library's.
pub fn bytes_as_text(memory: &dyn Memory, first: usize) -> Option<String> {
    let bytes = (first..).take(4 * MOST_CHARACTERS).map_while(|at| memory.number(at, 1).filter(|&byte| byte != 0));
    Some(scalar::quote(bytes.map(|byte| byte as u32), 1, '"')).filter(|_| first != 0)
}

/// Tells whether an object's first bytes have changed.
pub fn digest(memory: &dyn Memory, address: usize, size: usize) -> Option<u64> {
    let mut bytes: Vec<u8> = alloc::vec![0; size.min(1024)];
    memory.read(address, &mut bytes)?;
    Some(bytes.iter().fold(0, |digest: u64, &byte| (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)))
}

/// `1 owner`, `2 owners`
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
