//! Random function signatures, called from glassc's code into g++'s and back.
//!
//! One source holds both sides. The caller fills each argument from a counter and hashes it; the callee hashes what
//! arrived, and fills its result from that hash. A seed passes when the caller sees the hash and result that it
//! expects.

use fastrand::Rng;
use libtest_mimic::Trial;

use crate::support::{Finish, Sandbox, compiler, seeded_trials, trial};

const PRELUDE: &str = r#"
#include <stdarg.h>
#include <stdio.h>
typedef unsigned long long Hash;
typedef void* Pointer;
static Hash step(Hash& state) { return state = state * 6364136223846793005ULL + 1442695040888963407ULL; }
static void mix(Hash& hash, Hash value) { hash = (hash ^ value) * 1099511628211ULL + 1; }
#define WHOLE(T) \
    static void fill(T& x, Hash& s) { x = (T)(step(s) >> 7); } \
    static void add(Hash& h, T x) { mix(h, (Hash)x); }
#define REAL(T) \
    static void fill(T& x, Hash& s) { x = (T)(short)(step(s) >> 40) / 8; } \
    static void add(Hash& h, T x) { mix(h, (Hash)(long long)(x * 8)); }
WHOLE(signed char) WHOLE(unsigned char) WHOLE(short) WHOLE(unsigned short) WHOLE(int) WHOLE(unsigned) WHOLE(long)
WHOLE(Pointer) REAL(float) REAL(double) REAL(long double)
static void fill(bool& x, Hash& s) { x = step(s) >> 63; }
static void add(Hash& h, bool x) { mix(h, x); }
static void fill(__int128& x, Hash& s) { x = (__int128)(step(s) >> 1) << 64; x |= step(s); }
static void add(Hash& h, __int128 x) { mix(h, (Hash)x); mix(h, (Hash)(x >> 64)); }
"#;

/// Those that are not promoted when passed through `...` come first, and the commonest are repeated.
const SCALARS: [&str; 18] = [
    "int",
    "int",
    "unsigned",
    "long",
    "Pointer",
    "double",
    "double",
    "double",
    "long double",
    "__int128",
    "float",
    "float",
    "float",
    "bool",
    "signed char",
    "unsigned char",
    "short",
    "unsigned short",
];
const UNPROMOTED: usize = 10;

pub fn trials() -> Vec<Trial> {
    // This seed returns a class of 48 bytes that holds no data.
    let mut trials = vec![trial("signatures/large-empty-result", |sandbox| check(&[4052], sandbox, false))];
    trials.push(trial("signatures/variadic-padding", |sandbox| check(&[252, 537], sandbox, true)));
    trials.extend(seeded_trials("signatures", 0..200, 100, |seeds, sandbox| check(seeds, sandbox, false)));
    trials.extend(seeded_trials("signatures/odd", 0..100, 100, |seeds, sandbox| check(seeds, sandbox, true)));
    trials
}

fn check(seeds: &[u64], sandbox: &Sandbox, has_odd_members: bool) {
    let cases: String = seeds.iter().map(|&seed| case(seed, has_odd_members)).collect();
    let calls: String =
        seeds.iter().map(|seed| format!("    printf(\"{seed} %d\\n\", seed{seed}::run());\n")).collect();
    sandbox.write("case.cpp", format!("{PRELUDE}{cases}#ifdef CALLER\nint main() {{\n{calls}}}\n#endif\n"));
    let expected: String = seeds.iter().map(|seed| format!("{seed} 1\n")).collect();

    for (ours, theirs) in [("-DCALLER", "-DCALLEE"), ("-DCALLEE", "-DCALLER")] {
        sandbox.command("g++").args(["-w", "-c", theirs, "case.cpp", "-o", "theirs.o"]).outcome().succeeds();
        for level in ["-O0", "-O2"] {
            sandbox.command(compiler()).args(["-w", level, ours, "case.cpp", "theirs.o"]).outcome().succeeds();
            sandbox.command("./a.out").args([level, ours]).outcome().prints(&expected);
        }
    }
}

struct Generator {
    random: Rng,
    /// The records so far, and whether each is trivial.
    records: Vec<(String, bool)>,
    /// Unnamed bit-fields and arrays of no elements.
    has_odd_members: bool,
    text: String,
}

fn case(seed: u64, has_odd_members: bool) -> String {
    let mut generator =
        Generator { random: Rng::with_seed(seed), records: Vec::new(), has_odd_members, text: String::new() };
    (0..generator.random.usize(1..6)).for_each(|_| generator.record());
    generator.function();
    format!("namespace seed{seed} {{\nusing ::add;\nusing ::fill;\n{}}}\n", generator.text)
}

impl Generator {
    fn chance(&mut self, one_in: u32) -> bool {
        self.random.u32(..one_in) == 0
    }

    fn ty(&mut self, record_one_in: u32, scalars: usize, must_be_trivial: bool) -> String {
        let records: Vec<_> = self.records.iter().filter(|record| record.1 || !must_be_trivial).collect();
        match self.random.choice(records).filter(|_| self.random.u32(..record_one_in) == 0) {
            Some((name, _)) => name.clone(),
            None => SCALARS[self.random.usize(..scalars)].to_owned(),
        }
    }

    fn record(&mut self) {
        let name = format!("R{}", self.records.len());
        let (is_union, is_packed, is_trivial) = (self.chance(8), self.chance(10), !self.chance(12));
        let (mut members, mut fill, mut add) = (String::new(), String::new(), String::new());
        for index in 0..[0, 1, 1, 2, 2, 2, 3, 3, 4, 6][self.random.usize(..10)] {
            let (declaration, ty, elements) = self.member(&format!("m{index}"));
            members += &format!(" {declaration};");
            // A copy, since a packed member or a bit-field has no address to give.
            for element in elements.iter().filter(|_| !is_union || index == 0) {
                fill += &format!(" {{ {ty} v; fill(v, s); x.{element} = v; }}");
                add += &format!(" {{ {ty} v = x.{element}; add(h, v); }}");
            }
        }
        if !is_trivial {
            members += &format!(" ~{name}() {{}}");
        }
        let key = if is_union { "union" } else { "struct" };
        let attribute = match self.random.u8(..16) {
            _ if is_packed => "__attribute__((packed)) ",
            0 => "alignas(16) ",
            _ => "",
        };
        self.text += &format!("{key} {attribute}{name} {{{members} }};\n");
        self.text += &format!("static void fill({name}& x, Hash& s) {{{fill} }}\n");
        self.text += &format!("static void add(Hash& h, const {name}& x) {{{add} }}\n");
        self.records.push((name, is_trivial));
    }

    /// Returns the declaration, the type of its elements, and how to name each.
    fn member(&mut self, name: &str) -> (String, String, Vec<String>) {
        let ty = self.ty(4, SCALARS.len(), true);
        match self.random.u8(..12) {
            0 => (format!("int {name} : {}", self.random.u8(1..32)), "int".to_owned(), vec![name.to_owned()]),
            3..6 if self.has_odd_members => {
                let odd = [format!("{ty} {name}[0]"), "int : 0".to_owned(), format!("int : {}", self.random.u8(1..32))];
                (self.random.choice(odd).unwrap(), ty, Vec::new())
            }
            1 | 2 => {
                let length = if self.chance(8) && !ty.starts_with('R') { 19 } else { self.random.usize(1..4) };
                (format!("{ty} {name}[{length}]"), ty, (0..length).map(|index| format!("{name}[{index}]")).collect())
            }
            _ => (format!("{ty} {name}"), ty, vec![name.to_owned()]),
        }
    }

    fn function(&mut self) {
        let result = self.ty(2, SCALARS.len(), false);
        let mut named: Vec<_> = (0..self.random.usize(..16)).map(|_| self.ty(3, SCALARS.len(), false)).collect();
        let mut unnamed = Vec::new();
        if self.chance(4) {
            named.push("int".to_owned());
            unnamed = (0..self.random.usize(1..14)).map(|_| self.ty(3, UNPROMOTED, true)).collect();
        }
        let parameters: String = named.iter().enumerate().map(|(index, ty)| format!(", {ty} a{index}")).collect();
        let head = format!("{result} target(Hash* seen{parameters}{})", if unnamed.is_empty() { "" } else { ", ..." });
        let callee = callee(&result, named.len(), &unnamed);
        let caller = caller(&result, &[named, unnamed].concat(), self.chance(3));
        self.text +=
            &format!("#ifdef CALLEE\n{head} {{\n{callee}}}\n#else\n{head};\nint run() {{\n{caller}}}\n#endif\n");
    }
}

fn callee(result: &str, named: usize, unnamed: &[String]) -> String {
    let mut body = "    Hash h = 0;\n".to_owned();
    body.extend((0..named).map(|index| format!("    add(h, a{index});\n")));
    if !unnamed.is_empty() {
        body += &format!("    va_list list;\n    va_start(list, a{});\n", named - 1);
        body.extend(unnamed.iter().map(|ty| format!("    {{ {ty} v = va_arg(list, {ty}); add(h, v); }}\n")));
        body += "    va_end(list);\n";
    }
    body + &format!("    *seen = h;\n    {result} r;\n    fill(r, h);\n    return r;\n")
}

fn caller(result: &str, arguments: &[String], is_indirect: bool) -> String {
    let mut body = "    Hash s = 1, h = 0, seen = 1, got = 0, wanted = 0;\n".to_owned();
    let numbered = || arguments.iter().enumerate();
    body.extend(numbered().map(|(index, ty)| format!("    {ty} a{index}; fill(a{index}, s); add(h, a{index});\n")));
    let list: String = numbered().map(|(index, _)| format!(", a{index}")).collect();
    if is_indirect {
        body += "    decltype(&target) volatile pointer = target;\n";
    }
    body += &format!("    {result} r = {}(&seen{list}), e;\n", if is_indirect { "pointer" } else { "target" });
    body + "    s = h; fill(e, s); add(got, r); add(wanted, e);\n    return seen == h && got == wanted;\n"
}
