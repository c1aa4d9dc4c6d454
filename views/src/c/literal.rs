//! Numbers, characters and strings, spelled so that gcc reads back the same bits.

use std::fmt::Write;

use glassc_lowering::ir::{FloatKind, IntKind};
use rustc_apfloat::Float;
use rustc_apfloat::ieee::{Double, Quad, Single, X87DoubleExtended};

use super::code::{Code, Precedence};

/// An integer whose type in C is `kind`, or what `kind` promotes to.
pub fn integer(value: i128, kind: IntKind) -> Code {
    let suffix = match kind {
        IntKind::Char if matches!(value, 0 | 9 | 10 | 13 | 32..127) => return character(value as u8),
        IntKind::Int128 | IntKind::UnsignedInt128 => return wide_integer(value, kind),
        IntKind::UnsignedInt => "u",
        IntKind::Long => "L",
        IntKind::UnsignedLong => "UL",
        IntKind::LongLong => "LL",
        IntKind::UnsignedLongLong => "ULL",
        _ => "",
    };
    // C has no negative literals, and the least value's magnitude does not fit its type.
    if kind.size() >= 4 && value == -1 << (8 * kind.size() - 1) {
        return Code::new(format!("{}{suffix} - 1", value + 1), Precedence::Sum);
    }
    signed(format!("{value}{suffix}"))
}

/// An integer that C will convert to `kind` by itself, so that it needs no suffix.
pub fn converted_integer(value: i128, kind: IntKind) -> Code {
    let fits_int = kind.size() >= 4 && value.unsigned_abs() <= i32::MAX as u128;
    integer(value, if fits_int { IntKind::Int } else { kind })
}

fn wide_integer(value: i128, kind: IntKind) -> Code {
    let name = kind.name();
    if i64::try_from(value).is_ok() {
        return converted_integer(value, IntKind::Long).cast(name);
    }
    let halves = format!("(unsigned __int128){:#x}UL << 64 | {:#x}UL", (value >> 64) as u64, value as u64);
    Code::new(halves, Precedence::BitOr).cast(name)
}

pub fn float(bits: u128, kind: FloatKind) -> Code {
    match kind {
        FloatKind::Float => float_text(Single::from_bits(bits), "f", |_| format!("{:?}", f32::from_bits(bits as u32))),
        FloatKind::Double => float_text(Double::from_bits(bits), "", |_| format!("{:?}", f64::from_bits(bits as u64))),
        FloatKind::LongDouble => float_text(X87DoubleExtended::from_bits(bits), "l", shortest_digits),
        FloatKind::Quad => float_text(Quad::from_bits(bits), "q", shortest_digits),
    }
}

fn float_text<F: Float>(value: F, suffix: &str, digits: impl Fn(F) -> String) -> Code {
    let sign = if value.is_negative() { "-" } else { "" };
    signed(if value.is_nan() {
        let quiet_bit = F::NAN.to_bits() & F::NAN.to_bits().wrapping_neg();
        let payload = match value.to_bits() & (quiet_bit - 1) {
            0 => String::new(),
            payload => format!("{payload:#x}"),
        };
        format!("{sign}__builtin_nan{}{suffix}(\"{payload}\")", if value.is_signaling() { "s" } else { "" })
    } else if value.is_infinite() {
        format!("{sign}__builtin_inf{suffix}()")
    } else {
        digits(value) + &suffix.replace('l', "L")
    })
}

fn shortest_digits<F: Float>(value: F) -> String {
    let reads_back = |text: &String| text.parse().is_ok_and(|read: F| read.bitwise_eq(value));
    let text = (1..37).map(|digits| format!("{value:.digits$}")).find(reads_back).unwrap_or_else(|| value.to_string());
    if text.contains(['.', 'E']) { text } else { text + ".0" }
}

fn signed(text: String) -> Code {
    let precedence = if text.starts_with('-') { Precedence::Prefix } else { Precedence::Postfix };
    Code::new(text, precedence)
}

fn character(byte: u8) -> Code {
    Code::atom(match byte {
        0 => r"'\0'".to_owned(),
        b'"' => "'\"'".to_owned(),
        _ => format!("'{}'", byte.escape_ascii()),
    })
}

/// Little-endian code units of the type `unit`, without the terminator that C adds.
pub fn string(bytes: &[u8], unit: IntKind) -> Code {
    let size = unit.size() as usize;
    let bytes = bytes.strip_suffix(&[0; 4][..size.min(4)]).unwrap_or(bytes);
    let prefix = match (size, unit.is_signed()) {
        (1, _) => "",
        (2, _) => "u",
        (_, true) => "L",
        (_, false) => "U",
    };
    let mut text = format!("{prefix}\"");
    if size == 1 {
        for chunk in bytes.utf8_chunks() {
            chunk.valid().chars().for_each(|character| push_narrow(&mut text, character));
            chunk.invalid().iter().for_each(|&byte| push_octal(&mut text, byte));
        }
    } else {
        for unit in bytes.chunks(size) {
            push_wide(&mut text, unit.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte)));
        }
    }
    Code::atom(text + "\"")
}

fn push_narrow(text: &mut String, character: char) {
    match character {
        '"' | '\\' | '\n' | '\t' | '\r' => text.extend(character.escape_default()),
        _ if is_legible(character) => text.push(character),
        _ => character.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| push_octal(text, byte)),
    }
}

fn push_wide(text: &mut String, unit: u32) {
    match char::from_u32(unit) {
        Some(character) if character.is_ascii() || is_legible(character) => push_narrow(text, character),
        // A hexadecimal escape has no length limit, so the literal is closed after it.
        _ => drop(write!(text, "\\x{unit:x}\" \"")),
    }
}

fn push_octal(text: &mut String, byte: u8) {
    let _ = write!(text, "\\{byte:03o}");
}

/// False for what is invisible, ends a line, or changes the direction of the text around it.
pub fn is_legible(character: char) -> bool {
    let is_mark = matches!(character, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}');
    !character.is_control() && !is_mark && character != '\u{feff}'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_keep_their_type() {
        assert_eq!(integer(i32::MIN.into(), IntKind::Int).text, "-2147483647 - 1");
        assert_eq!(integer(39, IntKind::Char).text, r"'\''");
        assert_eq!(integer(1, IntKind::UnsignedLong).text, "1UL");
        assert_eq!(converted_integer(1, IntKind::UnsignedLong).text, "1");
    }

    #[test]
    fn floats_are_as_short_as_they_can_be() {
        assert_eq!(float(0.1f32.to_bits().into(), FloatKind::Float).text, "0.1f");
        assert_eq!(float(0x3ffb_cccc_cccc_cccc_cccd, FloatKind::LongDouble).text, "0.1L");
        assert_eq!(float(f64::NEG_INFINITY.to_bits().into(), FloatKind::Double).text, "-__builtin_inf()");
    }

    #[test]
    fn strings_escape_what_is_not_text() {
        assert_eq!(string(b"\"\xc3\xa9\xff1\x001\0", IntKind::Char).text, r#""\"é\3771\0001""#);
        assert_eq!(string(&[0, 0xd8, b'a', 0, 0, 0], IntKind::UnsignedShort).text, r#"u"\xd800" "a""#);
    }
}
