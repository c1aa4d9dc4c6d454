//! Random expressions without side effects. Each gives an integer for any values of its operands.

use super::scope::{Generator, INTEGERS, Kind};

const LITERALS: [&str; 12] =
    ["0", "1", "2", "3", "7", "(-1)", "255", "(-128)", "65535", "2147483647", "4294967295u", "0x8000000000000000ull"];

/// `@A`, `@B` and `@C` stand for operands, `T` for an integer type, `U` for one that wraps, and `F` for a floating one.
const FORMS: [&str; 27] = [
    "(U)@A + (U)@B",
    "(U)@A - (U)@B",
    "(U)@A * (U)@B",
    "-(U)@A",
    "(short)@A * (signed char)@B - (short)@C",
    "(long)(int)@A + (int)@B",
    "@A / ((int)(@B & 63) + 1)",
    "@A % (-(int)(@B & 63) - 2)",
    "(T)@A / 7",
    "(T)@A % 16",
    "(U)@A << (@B & 31)",
    "@A >> (@B & 15)",
    "@A & @B",
    "@A | ~(T)@B",
    "@A ^ @B",
    "(T)@A",
    "@A < @B",
    "(T)@A >= (T)@B",
    "@A == @B || !@C",
    "@A && @B",
    "@A ? @B : @C",
    "@A > @B ? @A : @C",
    "least<T>(@A, @B)",
    "(long)((F)(int)@A * (F)0.37 + (short)@B)",
    "(F)@A <= (F)@B",
    "(u64)((unsigned __int128)(u64)@A * (u64)@B >> (@C & 127))",
    "(long)((__int128)(long)@A * (int)@B / ((int)(@C & 1023) + 1))",
];

impl Generator {
    pub fn integer(&mut self, depth: u32) -> String {
        if depth == 0 || self.chance(4) {
            return match self.random.u8(..8) {
                0 | 1 => self.pick(&LITERALS).to_owned(),
                2 if let Some(counter) = self.random.choice(&self.counters) => counter.clone(),
                _ => self.scalar_place().text,
            };
        }
        let mut text = self.pick(&FORMS).replace('T', self.pick(&INTEGERS));
        text = text.replace('U', self.pick(&["unsigned", "u64"]));
        text = text.replace('F', self.pick(&["float", "double", "double", "long double"]));
        for operand in ["@A", "@B", "@C"] {
            if text.contains(operand) {
                text = text.replace(operand, &self.integer(depth - 1));
            }
        }
        format!("({text})")
    }

    pub fn value(&mut self, kind: Kind) -> String {
        let Kind::Record(number) = kind else { return format!("({}){}", kind.spelling(), self.integer(2)) };
        match self.random.u8(..6) {
            0 => format!("R{number}()"),
            1 => format!("({} ? {} : {})", self.integer(1), self.place_of(kind), self.place_of(kind)),
            2 => format!("{}.with({})", self.place_of(kind), self.integer(1)),
            3 => format!("make{number}({})", self.integer(1)),
            _ => self.place_of(kind),
        }
    }
}
