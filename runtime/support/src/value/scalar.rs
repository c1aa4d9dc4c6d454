//! Numbers, characters and enumerators as a program's author would write them.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::Write;

use super::Memory;
use crate::types::{Kind, Part, Role, Type};

/// Where a bit-field lies, from the first bit of its first byte.
#[derive(Clone, Copy, PartialEq)]
pub struct Bits {
    pub first: u8,
    pub width: u8,
}

impl Bits {
    pub fn of(part: &Part) -> Option<Self> {
        (part.bit_width > 0).then_some(Self { first: part.first_bit, width: part.bit_width })
    }

    pub fn size(self) -> usize {
        (usize::from(self.first) + usize::from(self.width)).div_ceil(8).min(size_of::<u128>())
    }
}

/// An x87 number fills only this much of its 16 bytes.
const LONG_DOUBLE_SIZE: usize = 10;

/// Nothing if the value has never been set, or cannot be read.
pub fn text(memory: &dyn Memory, address: usize, ty: &Type, bits: Option<Bits>) -> Option<String> {
    let size = if ty.kind == Kind::Float { ty.size.min(LONG_DOUBLE_SIZE) } else { ty.size };
    let mut value = memory.number(address, bits.map_or(size, Bits::size))?;
    let mut spare = u128::BITS - 8 * size as u32;
    if let Some(bits) = bits {
        spare = u128::BITS - u32::from(bits.width);
        value = value >> bits.first << spare >> spare;
    }
    let signed = (value << spare) as i128 >> spare;
    Some(match ty.kind {
        Kind::Bool if value <= 1 => (value == 1).to_string(),
        Kind::Character => quote([value as u32].into_iter(), ty.size, '\''),
        Kind::Signed => signed.to_string(),
        Kind::Float if size == size_of::<f32>() => float(f32::from_bits(value as u32)),
        Kind::Float if size == size_of::<f64>() => float(f64::from_bits(value as u64)),
        Kind::Float => float(from_long_double(value)),
        Kind::Enum if ty.element.is_some_and(|underlying| underlying.kind == Kind::Signed) => enumerator(ty, signed),
        Kind::Enum => enumerator(ty, value as i128),
        Kind::FieldPointer => field_pointer(ty, signed),
        _ => value.to_string(),
    })
}

fn float<F: Copy + Into<f64> + core::fmt::Display + core::fmt::LowerExp>(value: F) -> String {
    let size = value.into().abs();
    if size != 0.0 && !(1e-5..1e16).contains(&size) { format!("{value:e}") } else { value.to_string() }
}

/// Cut to the nearest `double`.
fn from_long_double(bits: u128) -> f64 {
    let (sign, exponent, digits) =
        (if bits >> 79 == 1 { -1.0 } else { 1.0 }, (bits >> 64) as i64 & 0x7fff, bits as u64);
    let fraction = digits as f64 / (1_u64 << 63) as f64;
    sign * match exponent - 16383 + 1023 {
        _ if exponent == 0x7fff && digits << 1 != 0 => f64::NAN,
        ..=0 => 0.0,
        2047.. => f64::INFINITY,
        exponent => fraction * f64::from_bits((exponent as u64) << 52),
    }
}

fn enumerator(ty: &Type, value: i128) -> String {
    let named = ty.parts().iter().find(|enumerator| enumerator.offset == value as usize);
    named.map_or_else(|| value.to_string(), |enumerator| enumerator.name().into())
}

fn field_pointer(ty: &Type, offset: i128) -> String {
    let is_it = |part: &&Part| part.role == Role::Member && part.offset as i128 == offset;
    match ty.element.and_then(|class| Some((class, class.parts().iter().find(is_it)?))) {
        _ if offset == -1 => "null".into(),
        Some((class, member)) => format!("&{}::{}", class.name(), member.name()),
        None => format!("offset {offset}"),
    }
}

/// A literal of these code units. Single bytes are taken for UTF-8 where they are that.
pub fn quote(units: impl Iterator<Item = u32>, unit_size: usize, mark: char) -> String {
    let mut text = String::from(mark);
    if unit_size == 1 {
        let bytes: alloc::vec::Vec<u8> = units.map(|unit| unit as u8).collect();
        for chunk in bytes.utf8_chunks() {
            chunk.valid().chars().for_each(|character| escape(&mut text, character.into(), mark));
            chunk.invalid().iter().for_each(|byte| _ = write!(text, "\\x{byte:02x}"));
        }
    } else {
        units.for_each(|unit| escape(&mut text, unit, mark));
    }
    text.push(mark);
    text
}

fn escape(text: &mut String, unit: u32, mark: char) {
    match char::from_u32(unit) {
        Some('\0') => text.push_str("\\0"),
        Some('\n') => text.push_str("\\n"),
        Some('\r') => text.push_str("\\r"),
        Some('\t') => text.push_str("\\t"),
        Some(character) if character == mark || character == '\\' => text.extend(['\\', character]),
        // These cannot be seen, or would reorder the text around them.
        Some('\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}') => {
            _ = write!(text, "\\u{unit:04x}")
        }
        Some(character) if !character.is_control() => text.push(character),
        _ => _ = write!(text, "\\x{unit:02x}"),
    }
}
