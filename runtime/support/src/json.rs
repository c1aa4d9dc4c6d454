//! Writes JSON. The support depends on no crate, so that `rustc` alone builds it.

use alloc::string::String;
use core::fmt::Write;

#[derive(Default)]
pub struct Json {
    pub text: String,
}

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Null,
    Flag(bool),
    Number(usize),
    Text(&'a str),
    Hexadecimal(&'a [u8]),
    Pair([u32; 2]),
    List(&'a [u32]),
}

impl PartialEq for Value<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        // An empty slice points at no page, and with AVX-512 `memcmp` takes many times as long over such a pointer.
        fn is_same<T: PartialEq>(one: &[T], other: &[T]) -> bool {
            one.len() == other.len() && (one.is_empty() || core::ptr::eq(one, other) || one == other)
        }
        match (*self, *other) {
            (Self::Null, Self::Null) => true,
            (Self::Flag(one), Self::Flag(other)) => one == other,
            (Self::Number(one), Self::Number(other)) => one == other,
            (Self::Text(one), Self::Text(other)) => is_same(one.as_bytes(), other.as_bytes()),
            (Self::Hexadecimal(one), Self::Hexadecimal(other)) => is_same(one, other),
            (Self::Pair(one), Self::Pair(other)) => one == other,
            (Self::List(one), Self::List(other)) => is_same(one, other),
            _ => false,
        }
    }
}

impl Value<'_> {
    /// Whether it is what a missing key means.
    pub fn is_blank(self) -> bool {
        matches!(self, Self::Flag(false) | Self::Number(0) | Self::Text("") | Self::Hexadecimal([]) | Self::List([]))
    }
}

impl Json {
    pub fn open(&mut self, bracket: char) {
        self.separate();
        self.text.push(bracket);
    }

    pub fn close(&mut self, bracket: char) {
        self.text.push(bracket);
    }

    pub fn key(&mut self, key: &str) {
        self.separate();
        self.text.extend(["\"", key, "\":"]);
    }

    pub fn pair(&mut self, key: &str, value: Value) {
        self.key(key);
        self.value(value);
    }

    fn value(&mut self, value: Value) {
        self.separate();
        match value {
            Value::Null => self.text.push_str("null"),
            Value::Flag(flag) => _ = write!(self.text, "{flag}"),
            Value::Number(number) => _ = write!(self.text, "{number}"),
            Value::Text(text) => self.quote(text),
            Value::Hexadecimal(bytes) => {
                let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xf]);
                self.text.push('"');
                self.text.extend(digits.filter_map(|digit| char::from_digit(digit.into(), 16)));
                self.text.push('"');
            }
            Value::Pair(pair) => self.value(Value::List(&pair)),
            Value::List(numbers) => {
                self.open('[');
                numbers.iter().for_each(|&number| self.value(Value::Number(number as usize)));
                self.close(']');
            }
        }
    }

    fn separate(&mut self) {
        if !matches!(self.text.as_bytes().last(), None | Some(b'{' | b'[' | b':' | b',' | b'\n')) {
            self.text.push(',');
        }
    }

    fn quote(&mut self, text: &str) {
        self.text.push('"');
        for character in text.chars() {
            match character {
                '"' | '\\' => self.text.extend(['\\', character]),
                ..' ' => _ = write!(self.text, "\\u{:04x}", u32::from(character)),
                _ => self.text.push(character),
            }
        }
        self.text.push('"');
    }
}
