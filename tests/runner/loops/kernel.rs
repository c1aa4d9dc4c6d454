//! One function with a loop over the arrays `a`, `b`, `c` and `h.data`.

use fastrand::Rng;

#[derive(Clone, Copy)]
pub struct Scalar {
    pub name: &'static str,
    /// Zero for a floating type.
    pub bits: u32,
}

impl Scalar {
    pub fn is_float(self) -> bool {
        self.bits == 0
    }
}

const SCALARS: [(&str, u32); 12] = [
    ("unsigned char", 8),
    ("signed char", 8),
    ("short", 16),
    ("unsigned short", 16),
    ("int", 32),
    ("int", 32),
    ("unsigned", 32),
    ("long", 64),
    ("u64", 64),
    ("bool", 1),
    ("float", 0),
    ("double", 0),
];
const INTEGER_COUNT: usize = 9;

/// A loop's head, its end, and its index, which may wrap but stays within 128 of zero.
const LOOPS: [[&str; 3]; 15] = [
    ["for (int i = 0; i < n; ++i) {", "}", "i"],
    ["for (int i = 0; i < h.size; ++i) {", "}", "i"],
    ["for (int i = k; i + 1 <= n; ++i) {", "}", "i"],
    ["for (unsigned i = 0; i < n; ++i) {", "}", "i"],
    ["for (size_t i = 0; i != n; ++i) {", "}", "i"],
    ["for (int i = n - 1; i >= 0; --i) {", "}", "i"],
    ["for (unsigned i = n; i-- > 0;) {", "}", "i"],
    ["for (long i = n; i > k; --i) {", "}", "i"],
    ["for (int i = 0; i < n && i < 60 + k; i++) {", "}", "i"],
    ["for (int i = 0; i < n; i += 2) {", "}", "i"],
    ["for (unsigned i = -5 * k; i != n - 5u * k; ++i) {", "}", "(i + 5 * k)"],
    ["for (unsigned i = 200 + k; i < 200 + n; ++i) {", "}", "((signed char)(i - 100) + 0L)"],
    ["for (int i = 230; i < 230 + n; ++i) {", "}", "((unsigned char)(i + k) - 128L)"],
    ["for (A* end = a + n; a != end; ++a, ++b, ++c) {", "}", "0"],
    ["{ int i = 0; do {", "} while (++i < n); note(i); }", "i"],
];

pub struct Kernel {
    pub random: Rng,
    /// Of the elements of `a`, `b` and `c`, and then of the variables `s` and `t`.
    types: [Scalar; 5],
    pub index: &'static str,
    /// It may hold what no vector can do.
    is_wild: bool,
    labels: u32,
}

pub fn program(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let usual = random.usize(..SCALARS.len());
    let types = [(); 5].map(|()| SCALARS[if random.u32(..3) > 0 { usual } else { random.usize(..SCALARS.len()) }]);
    let types = types.map(|(name, bits)| Scalar { name, bits });
    let [head, end, index] = LOOPS[random.usize(..LOOPS.len())];
    let mut kernel = Kernel { is_wild: random.u32(..4) == 0, random, types, index: "k", labels: 0 };
    let before = if kernel.is_wild { kernel.statements(2, false) } else { String::new() };
    kernel.index = index;
    let round = kernel.statements(2, true);
    kernel.index = "k";
    let after = if kernel.is_wild { kernel.statements(2, false) } else { String::new() };
    // Only an inner loop is done in groups of rounds.
    let outer = if seed.is_multiple_of(2) { "for (int pass = k % 2; pass < 2; ++pass) " } else { "" };
    let [a, b, c, s, t] = types.map(|ty| ty.name);
    format!(
        "typedef {a} A;\n\
         void kernel(A* a, {b}* b, {c}* c, A* cell, Holder<{b}>& h, int n, int k) {{\n\
         {s} s = any<{s}>(); {t} t = any<{t}>(); A own = 1, *p = cell;\n\
         {before}{outer}{head}\n{round}{end}\n{after}\
         note(s), note(t), note(own), note(*p), note(*a);\n}}\n\
         void run() {{ drive(kernel); }}\n"
    )
}

impl Kernel {
    pub fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.random.usize(..choices.len())]
    }

    pub fn integer_type(&mut self) -> Scalar {
        let (name, bits) = SCALARS[self.random.usize(..INTEGER_COUNT)];
        Scalar { name, bits }
    }

    fn element(&mut self) -> (String, Scalar) {
        let (array, ty) = [("a", 0), ("a", 0), ("b", 1), ("b", 1), ("c", 2), ("h.data", 1)][self.random.usize(..6)];
        let shift = if self.random.u32(..4) == 0 { self.pick(&[" + 1", " - 1", " + k", " - 9", " + 4"]) } else { "" };
        // An unsigned index must not go below zero.
        let text = match shift.contains('-') {
            true => format!("({array}{shift})[{}]", self.index),
            false => format!("{array}[{}{shift}]", self.index),
        };
        (text, self.types[ty])
    }

    fn variable(&mut self) -> (String, Scalar) {
        let places = [("s", 3), ("s", 3), ("t", 4), ("*cell", 0), ("h.total", 1), ("own", 0), ("*p", 0)];
        let (text, ty) = places[self.random.usize(..if self.is_wild { 7 } else { 5 })];
        (format!("({text})"), self.types[ty])
    }

    pub fn operand(&mut self) -> (String, Scalar) {
        match self.random.u32(..if self.is_wild { 5 } else { 24 }) {
            0 | 1 if self.is_wild || self.random.u32(..3) == 0 => self.variable(),
            2 => ("h.gain".to_owned(), self.types[1]),
            _ => self.element(),
        }
    }

    fn statements(&mut self, depth: u32, is_in_loop: bool) -> String {
        let count = self.random.u32(1..if self.is_wild { 5 } else { depth.max(1) + 2 });
        (0..count).map(|_| self.statement(depth, is_in_loop) + "\n").collect()
    }

    fn statement(&mut self, depth: u32, is_in_loop: bool) -> String {
        let size = self.random.u32(..3);
        match self.random.u32(..if self.is_wild { 32 } else { 20 }) {
            0..=8 => {
                let (place, ty) = self.element();
                format!("{place} = {};", self.value(ty, size))
            }
            9..=14 => self.reduction(size),
            15 | 16 if depth > 0 => {
                let (condition, then) = (self.condition(size / 2), self.statements(depth - 1, is_in_loop));
                let otherwise = if self.random.bool() { self.statements(depth - 1, is_in_loop) } else { String::new() };
                format!("if ({condition}) {{\n{then}}} else {{\n{otherwise}}}")
            }
            17 if is_in_loop && self.random.bool() => format!("if ((int){} == 40 + k) break;", self.index),
            17 if is_in_loop => format!("if ({}) continue;", self.condition(0)),
            18 => {
                let (place, ty) = self.element();
                format!("if ({place} > {}) {place} = {};", self.value(ty, 0), self.value(ty, size))
            }
            20.. if depth > 0 => self.wild_statement(depth - 1, is_in_loop),
            _ => {
                let (place, ty) = self.variable();
                format!("{place} = {};", self.value(ty, size))
            }
        }
    }

    fn reduction(&mut self, size: u32) -> String {
        let (place, ty) = self.variable();
        let (value, name) = (self.value(ty, size), ty.name);
        match self.random.u32(..7) {
            0 => format!("{place} = {}<{name}>({place}, {value});", self.pick(&["least", "most"])),
            1 => {
                format!("{{ {name} x = {value}; if (x {} {place}) {place} = x; }}", self.pick(&["<", ">", "<=", ">="]))
            }
            _ if ty.is_float() => format!("{place} += {value};"),
            2 => format!("{place} {}= {value};", self.pick(&["&", "|", "^"])),
            3 if ty.bits == 1 => format!("if ({}) {place} = {};", self.condition(size), self.random.bool()),
            3 => format!("if ({}) {place} += 1ULL;", self.condition(size)),
            _ => {
                let unsigned = if ty.bits > 32 { "u64" } else { "unsigned" };
                format!("{place} {}= ({unsigned}){value};", self.pick(&["+", "+", "+", "-", "*"]))
            }
        }
    }

    fn wild_statement(&mut self, depth: u32, is_in_loop: bool) -> String {
        self.labels += 1;
        let (label, condition) = (self.labels, self.condition(0));
        let [first, second] = [(); 2].map(|()| self.statements(depth, is_in_loop));
        match self.random.u32(..10) {
            0 | 1 => format!("p = {};", self.pick(&["&own", "hide(&own)", "cell", "a + 1", "k & 1 ? &own : a"])),
            2 => format!("poke({});", self.pick(&["&own", "p", "b + 2", "&h.gain"])),
            3 => format!("if ({condition}) goto skip{label};\n{{\n{first}}}\nskip{label}:;"),
            4 => format!("{{ int left = 2; again{label}: {{\n{first}}}\nif (--left) goto again{label}; }}"),
            5 => format!("switch (k) {{ case 1: {{\n{first}}}\ncase 2: {{\n{second}}}\nbreak; case 3: own = 0; }}"),
            6 => format!("for (int left = k; left > 0; --left) {{\n{first}}}"),
            7 => format!(
                "{{ int left = 1; if ({condition}) goto into{label};\nwhile (left++ < 3) {{\n{{\n{first}}}\ninto{label}: {{\n{second}}} }} }}"
            ),
            8 => format!("try {{\n{first}if (k == 5 && n == 3) throw 1;\n{second}}} catch (int) {{ note(s); }}"),
            _ => format!("if ({condition}) {{\n{first}if ({condition}) note(own); else note(*p);\n}}"),
        }
    }
}
