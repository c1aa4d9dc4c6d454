//! The values of number, character and string literals [lex.literal].

use rustc_apfloat::ieee::{Double, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float, Round};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Number {
    Integer {
        value: u128,
        decimal: bool,
        unsigned: bool,
        longs: u8,
    },
    /// `bits` is in the format that the suffix selects.
    Float {
        bits: u128,
        suffix: FloatSuffix,
    },
    /// `digits` keeps its prefix and separators, and is itself a valid literal.
    UserDefined {
        digits: String,
        is_float: bool,
        suffix: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatSuffix {
    None,
    Float,
    Long,
    Quad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    Narrow,
    Utf8,
    Wide,
    Utf16,
    Utf32,
}

impl Encoding {
    /// The size of a code unit in bytes.
    pub fn unit_size(self) -> usize {
        match self {
            Encoding::Narrow | Encoding::Utf8 => 1,
            Encoding::Utf16 => 2,
            Encoding::Wide | Encoding::Utf32 => 4,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Character {
    pub encoding: Encoding,
    pub value: i64,
    /// Several characters, as in `'ab'`: the type is `int`.
    pub multi: bool,
    pub suffix: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    pub encoding: Encoding,
    /// Little-endian code units, without a terminator.
    pub bytes: Vec<u8>,
    pub suffix: Option<String>,
}

/// Reads a preprocessing number as an integer or floating literal [lex.icon], [lex.fcon].
pub fn parse_number(spelling: &[u8]) -> Result<Number, String> {
    let text = String::from_utf8_lossy(spelling);
    let (radix, start) = match spelling {
        [b'0', b'x' | b'X', next, ..] if next.is_ascii_hexdigit() || *next == b'.' => (16, 2),
        [b'0', b'b' | b'B', b'0' | b'1', ..] => (2, 2),
        _ => (10, 0),
    };
    let (end, is_float) = scan_digits(spelling, start, radix)?;
    let (digits, suffix) = text.split_at(end);
    let builtin = if is_float { parse_float(digits, suffix)? } else { parse_integer(&digits[start..], radix, suffix)? };
    match builtin {
        Some(number) => Ok(number),
        None if suffix.contains(['.', '+', '-', '\'']) => Err(format!("invalid suffix '{suffix}' on a number")),
        None => Ok(Number::UserDefined { digits: digits.to_owned(), is_float, suffix: suffix.to_owned() }),
    }
}

/// Finds where a number's suffix starts, and whether it has a fraction or an exponent.
fn scan_digits(spelling: &[u8], start: usize, radix: u32) -> Result<(usize, bool), String> {
    let skip = |from: usize, radix: u32| {
        from + spelling[from..].iter().take_while(|&&byte| byte == b'\'' || char::from(byte).is_digit(radix)).count()
    };
    let mut end = skip(start, radix.max(10));
    let has_fraction = radix != 2 && spelling.get(end) == Some(&b'.');
    if has_fraction {
        end = skip(end + 1, radix);
    }
    let marker = if radix == 16 { b'p' } else { b'e' };
    if radix != 2 && spelling.get(end).is_some_and(|byte| byte.eq_ignore_ascii_case(&marker)) {
        let first = end + 1 + usize::from(matches!(spelling.get(end + 1), Some(b'+' | b'-')));
        let last = skip(first, 10);
        return if last > first { Ok((last, true)) } else { Err("the exponent has no digits".to_owned()) };
    }
    if has_fraction && radix == 16 {
        return Err("a hexadecimal floating literal needs an exponent".to_owned());
    }
    Ok((end, has_fraction))
}

fn parse_integer(digits: &str, radix: u32, suffix: &str) -> Result<Option<Number>, String> {
    let radix = if radix == 10 && digits.starts_with('0') { 8 } else { radix };
    let length = suffix.strip_prefix(['u', 'U']).or(suffix.strip_suffix(['u', 'U']));
    let longs = match length.unwrap_or(suffix) {
        "" => 0,
        // `size_t` is as wide as `long`.
        "l" | "L" | "z" | "Z" => 1,
        "ll" | "LL" => 2,
        _ => return Ok(None),
    };
    let mut value = 0u64;
    for character in digits.chars().filter(|&character| character != '\'') {
        let base = if radix == 8 { "an octal" } else { "a binary" };
        let digit =
            character.to_digit(radix).ok_or_else(|| format!("invalid digit '{character}' in {base} literal"))?;
        let next = value.checked_mul(radix.into()).and_then(|value| value.checked_add(digit.into()));
        value = next.ok_or("this integer literal is too large for any integer type")?;
    }
    Ok(Some(Number::Integer { value: value.into(), decimal: radix == 10, unsigned: length.is_some(), longs }))
}

fn parse_float(digits: &str, suffix: &str) -> Result<Option<Number>, String> {
    fn exact<F: Float>(digits: &str) -> Result<u128, String> {
        let parsed = F::from_str_r(digits, Round::NearestTiesToEven);
        parsed.map(|parsed| parsed.value.to_bits()).map_err(|_| format!("invalid floating literal '{digits}'"))
    }
    // Rust's own parsers round correctly too and are far faster, but know no hexadecimal.
    let digits = digits.replace('\'', "");
    let (bits, suffix) = match suffix {
        "" => {
            let fast = digits.parse().map(|value: f64| value.to_bits().into());
            (fast.or_else(|_| exact::<Double>(&digits))?, FloatSuffix::None)
        }
        "f" | "F" => {
            let fast = digits.parse().map(|value: f32| value.to_bits().into());
            (fast.or_else(|_| exact::<Single>(&digits))?, FloatSuffix::Float)
        }
        "l" | "L" => (exact::<X87DoubleExtended>(&digits)?, FloatSuffix::Long),
        "q" | "Q" | "f128" | "F128" => (exact::<Quad>(&digits)?, FloatSuffix::Quad),
        _ => return Ok(None),
    };
    Ok(Some(Number::Float { bits, suffix }))
}

/// Reads a character literal [lex.ccon].
pub fn parse_character(spelling: &[u8]) -> Result<Character, String> {
    let quoted = Quoted::split(spelling, b'\'')?;
    let encoding = quoted.encoding;
    let mut units = Units { encoding, bytes: Vec::new() };
    units.decode(&quoted)?;
    let value = match (encoding, &units.bytes[..]) {
        (_, []) => return Err("a character literal cannot be empty".to_owned()),
        (Encoding::Narrow | Encoding::Utf8, &[byte]) => i64::from(byte as i8),
        (Encoding::Narrow, bytes) => bytes.iter().fold(0i32, |value, &byte| value << 8 | i32::from(byte)).into(),
        (Encoding::Utf16, &[low, high]) => u16::from_le_bytes([low, high]).into(),
        (Encoding::Utf32, &[a, b, c, d]) => u32::from_le_bytes([a, b, c, d]).into(),
        (Encoding::Wide, &[.., a, b, c, d]) => i32::from_le_bytes([a, b, c, d]).into(),
        _ => return Err("this character literal does not fit in one code unit".to_owned()),
    };
    let multi = encoding == Encoding::Narrow && units.bytes.len() > 1;
    Ok(Character { encoding, value, multi, suffix: quoted.suffix })
}

/// Reads adjacent string literals as one [lex.string].
pub fn parse_strings(spellings: &[&[u8]]) -> Result<Text, String> {
    let parts = spellings.iter().map(|spelling| Quoted::split(spelling, b'"')).collect::<Result<Vec<_>, _>>()?;
    let encoding = parts.iter().map(|part| part.encoding).find(|&encoding| encoding != Encoding::Narrow);
    let suffix = parts.iter().find_map(|part| part.suffix.clone());
    let mut units = Units { encoding: encoding.unwrap_or(Encoding::Narrow), bytes: Vec::new() };
    for part in &parts {
        if part.encoding != Encoding::Narrow && part.encoding != units.encoding {
            return Err("string literals with different encoding prefixes cannot be joined".to_owned());
        }
        if part.suffix.is_some() && part.suffix != suffix {
            return Err("string literals with different suffixes cannot be joined".to_owned());
        }
        units.decode(part)?;
    }
    Ok(Text { encoding: units.encoding, bytes: units.bytes, suffix })
}

/// A character or string literal, taken apart.
struct Quoted<'a> {
    encoding: Encoding,
    raw: bool,
    body: &'a [u8],
    suffix: Option<String>,
}

impl<'a> Quoted<'a> {
    fn split(spelling: &'a [u8], quote: u8) -> Result<Self, String> {
        let malformed = || "malformed literal".to_owned();
        let open = memchr::memchr(quote, spelling).ok_or_else(malformed)?;
        let close = memchr::memrchr(quote, spelling).ok_or_else(malformed)?;
        let mut body = spelling.get(open + 1..close).ok_or_else(malformed)?;
        let raw = spelling[..open].ends_with(b"R");
        if raw {
            let delimiter = memchr::memchr(b'(', body).ok_or_else(malformed)? + 1;
            body = body.get(delimiter..body.len() - delimiter).ok_or_else(malformed)?;
        }
        let encoding = match &spelling[..open - usize::from(raw)] {
            b"u8" => Encoding::Utf8,
            b"L" => Encoding::Wide,
            b"u" => Encoding::Utf16,
            b"U" => Encoding::Utf32,
            _ => Encoding::Narrow,
        };
        let suffix = &spelling[close + 1..];
        let suffix = (!suffix.is_empty()).then(|| String::from_utf8_lossy(suffix).into_owned());
        Ok(Quoted { encoding, raw, body, suffix })
    }
}

/// The code units of a literal in the making.
struct Units {
    encoding: Encoding,
    bytes: Vec<u8>,
}

impl Units {
    fn decode(&mut self, literal: &Quoted) -> Result<(), String> {
        let mut rest = literal.body;
        while let Some(backslash) = memchr::memchr(b'\\', rest).filter(|_| !literal.raw) {
            self.push_source(&rest[..backslash])?;
            rest = self.push_escape(&rest[backslash + 1..])?;
        }
        self.push_source(rest)
    }

    /// Narrow literals keep the bytes of the source, whatever its encoding.
    fn push_source(&mut self, source: &[u8]) -> Result<(), String> {
        if self.encoding.unit_size() == 1 {
            self.bytes.extend_from_slice(source);
            return Ok(());
        }
        let text = std::str::from_utf8(source)
            .map_err(|_| "this wide literal is not UTF-8; name the file's encoding, as in -finput-charset=GBK")?;
        text.chars().for_each(|character| self.push_character(character));
        Ok(())
    }

    /// Decodes the escape sequence whose backslash stands just before `escape`, and returns what follows it.
    fn push_escape<'a>(&mut self, escape: &'a [u8]) -> Result<&'a [u8], String> {
        let Some((&letter, rest)) = escape.split_first() else { return Ok(escape) };
        let (unit, rest) = match letter {
            b'0'..=b'7' => leading_number(escape, 8, 3),
            b'x' if rest.first().is_some_and(u8::is_ascii_hexdigit) => leading_number(rest, 16, usize::MAX),
            b'x' => delimited_number(rest, 16).ok_or("'\\x' needs hexadecimal digits after it")?,
            b'o' if rest.starts_with(b"{") => delimited_number(rest, 8).ok_or("'\\o{' needs octal digits and a '}'")?,
            b'u' | b'U' | b'N' if letter != b'N' || rest.starts_with(b"{") => {
                let (character, rest) = universal_character(escape)
                    .ok_or("invalid universal character name; a backslash itself is written '\\\\'")?;
                self.push_character(character);
                return Ok(rest);
            }
            b'a' => (7, rest),
            b'b' => (8, rest),
            b't' => (9, rest),
            b'n' => (10, rest),
            b'v' => (11, rest),
            b'f' => (12, rest),
            b'r' => (13, rest),
            b'e' | b'E' => (27, rest),
            _ => (letter.into(), rest),
        };
        self.push_unit(unit);
        Ok(rest)
    }

    fn push_character(&mut self, character: char) {
        match self.encoding.unit_size() {
            1 => self.bytes.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
            2 => character.encode_utf16(&mut [0; 2]).iter().for_each(|&unit| self.push_unit(unit.into())),
            _ => self.push_unit(character.into()),
        }
    }

    fn push_unit(&mut self, unit: u32) {
        self.bytes.extend_from_slice(&unit.to_le_bytes()[..self.encoding.unit_size()]);
    }
}

/// Reads the `uXXXX`, `UXXXXXXXX`, `u{X}` or `N{NAME}` after a backslash [lex.charset], and returns what follows it.
pub(crate) fn universal_character(escape: &[u8]) -> Option<(char, &[u8])> {
    let (value, rest) = match escape.split_first()? {
        (b'N', braces) => {
            let (name, rest) = delimited(braces)?;
            (unicode_names2::character(name)?.into(), rest)
        }
        (b'u', braces @ [b'{', ..]) => delimited_number(braces, 16)?,
        (&letter, digits) => {
            let length = if letter == b'u' { 4 } else { 8 };
            Some(leading_number(digits, 16, length)).filter(|(_, rest)| digits.len() - rest.len() == length)?
        }
    };
    Some((char::from_u32(value)?, rest))
}

/// What stands between the braces with which the text begins, and what follows them.
fn delimited(text: &[u8]) -> Option<(&str, &[u8])> {
    let close = memchr::memchr(b'}', text)?;
    Some((str::from_utf8(text[..close].strip_prefix(b"{")?).ok()?, &text[close + 1..]))
}

fn delimited_number(text: &[u8], radix: u32) -> Option<(u32, &[u8])> {
    let (digits, rest) = delimited(text)?;
    Some((u32::from_str_radix(digits, radix).ok()?, rest))
}

fn leading_number(text: &[u8], radix: u32, longest: usize) -> (u32, &[u8]) {
    let digits = text.iter().take(longest).map_while(|&byte| char::from(byte).to_digit(radix));
    let (value, length) =
        digits.fold((0u32, 0), |(value, length), digit| (value.wrapping_mul(radix).wrapping_add(digit), length + 1));
    (value, &text[length..])
}

/// Spells bytes as a narrow string literal.
pub fn quote(text: &[u8]) -> Vec<u8> {
    let mut quoted = vec![b'"'];
    escape_into(&mut quoted, text);
    quoted.push(b'"');
    quoted
}

/// Appends `text` as the inside of a narrow string literal.
pub(crate) fn escape_into(literal: &mut Vec<u8>, text: &[u8]) {
    for &byte in text {
        match byte {
            b'"' | b'\\' => literal.extend([b'\\', byte]),
            b'\n' => literal.extend(b"\\n"),
            _ => literal.push(byte),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers() {
        let integer = |value, decimal, unsigned, longs| Ok(Number::Integer { value, decimal, unsigned, longs });
        assert_eq!(parse_number(b"1'000"), integer(1000, true, false, 0));
        assert_eq!(parse_number(b"0xFFull"), integer(255, false, true, 2));
        assert_eq!(parse_number(b"017Lu"), integer(15, false, true, 1));
        assert_eq!(parse_number(b"0b101"), integer(5, false, false, 0));
        assert_eq!(parse_number(b"5uz"), integer(5, true, true, 1));
        for wrong in ["08", "0b12", "18446744073709551616", "0x1e+1", "1.2.3", "1e+", "0x1.8"] {
            assert!(parse_number(wrong.as_bytes()).is_err(), "{wrong}");
        }
    }

    #[test]
    fn floats() {
        let float = |bits, suffix| Ok(Number::Float { bits, suffix });
        assert_eq!(parse_number(b"09.5e-1"), float(0.95f64.to_bits().into(), FloatSuffix::None));
        assert_eq!(parse_number(b"0x1.8p1f"), float(3f32.to_bits().into(), FloatSuffix::Float));
        assert_eq!(parse_number(b"1.L"), float(0x3fff_8000_0000_0000_0000, FloatSuffix::Long));
        let kilometres = Number::UserDefined { digits: "1.5".into(), is_float: true, suffix: "_km".into() };
        assert_eq!(parse_number(b"1.5_km"), Ok(kilometres));
    }

    #[test]
    fn characters() {
        let value = |spelling: &str| parse_character(spelling.as_bytes()).map(|character| character.value).ok();
        assert_eq!(value(r"'\377'"), Some(-1));
        assert_eq!(value(r"'\''"), Some(39));
        assert_eq!(value("'ab'"), Some(0x6162));
        assert_eq!(value("u'π'"), Some(0x3c0));
        assert_eq!(value(r"u'\U0001F600'"), None);
    }

    #[test]
    fn strings() {
        let bytes = |parts: &[&[u8]]| parse_strings(parts).map(|text| text.bytes).ok();
        assert_eq!(bytes(&[br#""\x4""#, br#"R"x(1\n)")x""#]), Some(b"\x041\\n)\"".to_vec()));
        assert_eq!(bytes(&[b"\"\xc0\xe0\""]), Some(vec![0xc0, 0xe0]));
        assert_eq!(bytes(&[br#""a""#, br#"u"\U0001F600""#]), Some(vec![97, 0, 0x3d, 0xd8, 0, 0xde]));
        assert_eq!(bytes(&[br#"L"a""#, br#"u"b""#]), None);
    }
}
