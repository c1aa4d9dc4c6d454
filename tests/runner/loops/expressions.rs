//! Expressions that are defined whatever the arrays hold.

use super::kernel::{Kernel, Scalar};

/// An integer, and how many bits its magnitude may take. With more than 30, only unsigned arithmetic is safe.
pub struct Integer(pub String, u32);

impl Kernel {
    pub fn value(&mut self, ty: Scalar, depth: u32) -> String {
        if ty.is_float() { self.float(ty, depth) } else { self.integer(depth).0 }
    }

    pub fn condition(&mut self, depth: u32) -> String {
        let op = self.pick(&["<", "<=", ">", ">=", "==", "!="]);
        match self.random.u32(..8) {
            0 if depth > 0 => {
                format!("({} {} {})", self.condition(depth - 1), self.pick(&["&&", "||"]), self.condition(depth - 1))
            }
            1 if depth > 0 => format!("!{}", self.condition(depth - 1)),
            _ => {
                let (left, ty) = self.operand();
                let left = if self.random.bool() { left } else { self.value(ty, depth) };
                format!("({left} {op} {})", self.value(ty, 0))
            }
        }
    }

    fn float(&mut self, ty: Scalar, depth: u32) -> String {
        let name = ty.name;
        let Some(depth) = depth.checked_sub(1) else {
            return match self.random.u32(..5) {
                0 => format!("({name}){}", self.pick(&["0.0", "-0.0", "0.1", "2", "-7.5"])),
                _ => format!("({name}){}", self.operand().0),
            };
        };
        let (left, right) = (self.float(ty, depth), self.float(ty, depth.min(1)));
        match self.random.u32(..10) {
            0 => format!("({} ? {left} : {right})", self.condition(depth)),
            1 => format!("{}<{name}>({left}, {right})", self.pick(&["least", "most"])),
            2 => format!("({}({left}))", self.pick(&["-", "fabs"])),
            3 => format!("({name}){}", self.integer(depth).0),
            _ => match self.pick(&["+", "-", "*", "/"]) {
                // g++ takes `0.0 - (double)i` for `-(double)i`, which differs when `i` is 0.
                "-" if left.ends_with(")0.0") || left.ends_with(")0") => format!("(({name})-0.0 - {right})"),
                op => format!("({left} {op} {right})"),
            },
        }
    }

    fn leaf(&mut self) -> Integer {
        match (self.random.u32(..8), self.operand()) {
            (0, _) => {
                Integer(self.pick(&["0", "1", "3", "100", "127", "128", "255", "256", "(-1)", "(-128)"]).into(), 9)
            }
            (1, _) => Integer(self.pick(&["k", "n"]).into(), 7),
            (2, _) if self.random.bool() => Integer(format!("(int){}", self.index), 9),
            (_, (text, ty)) if ty.is_float() => Integer(format!("(int)tame({text})"), 7),
            (_, (text, ty)) => Integer(text, ty.bits),
        }
    }

    pub fn integer(&mut self, depth: u32) -> Integer {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf() };
        let shallow = self.random.u32(..=depth.min(1));
        let (Integer(left, own), Integer(right, others)) = (self.integer(depth), self.integer(shallow));
        let wider = own.max(others);
        let wrapping = |bits| match bits {
            ..=30 => left.clone(),
            _ if wider > 32 => format!("(u64){left}"),
            _ => format!("(unsigned){left}"),
        };
        let within = |bits: u32| if bits <= 30 { bits } else { wider.max(32) };
        match self.random.u32(..15) {
            0..=2 => {
                Integer(format!("({} {} {right})", wrapping(wider + 1), self.pick(&["+", "-"])), within(wider + 1))
            }
            3 | 4 => Integer(format!("({} * {right})", wrapping(own + others)), within(own + others)),
            5 => Integer(format!("({left} {} {right})", self.pick(&["&", "|", "^"])), within(wider + 1)),
            6 => Integer(format!("({left} >> {})", self.pick(&["1", "4", "7", "8", "9", "16", "31", "k"])), own),
            7 => Integer(format!("({} << {})", wrapping(31), self.pick(&["1", "7", "8", "17", "k"])), wider.max(32)),
            8 => {
                Integer(format!("({left} {} {})", self.pick(&["/", "%"]), self.pick(&["2", "3", "8", "9", "255"])), own)
            }
            9 => Integer(format!("({} ? {left} : {right})", self.condition(depth)), wider),
            10 => {
                let ty = self.integer_type();
                Integer(format!("{}<{}>({left}, {right})", self.pick(&["least", "most"]), ty.name), ty.bits)
            }
            11 => {
                let ty = self.integer_type();
                Integer(format!("({}){left}", ty.name), ty.bits)
            }
            12 if own <= 30 => Integer(format!("abs((int){left})"), own),
            13 => Integer(format!("({}{})", self.pick(&["-", "~"]), wrapping(own + 1)), within(own + 1)),
            _ => Integer(self.condition(depth), 1),
        }
    }
}
