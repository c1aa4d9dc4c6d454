//! Ways to say a statement otherwise. None adds a line, so `__LINE__` stays as it was.

use fastrand::Rng;

use super::statements::{self, Statement};

const PRELUDE: &str = "namespace rewritten {
static volatile int never;
template <class F> void call(F action) { action(); }
template <class F> __attribute__((noinline)) void call_apart(const F &action) { action(); }
template <class F> void call_at_depth(int depth, F &action) { if (depth) call_at_depth(depth - 1, action); else action(); }
template <class T> struct Bare { typedef T type; };
template <class T> struct Bare<T &> : Bare<T> {};
template <class T> struct Bare<T &&> : Bare<T> {};
template <bool> struct If { template <class F> static void then(F) {} };
template <> struct If<true> { template <class F> static void then(F action) { action(0); } };
template <class T> using IfPlain = If<__is_trivial(typename Bare<T>::type) && !__is_empty(typename Bare<T>::type)>;
template <class T> struct Box { char tag; T value; };
template <class T> Box<T> box(int, T value) { return Box<T>{1, value}; }
}
";

/// What goes before and after a statement.
type Wrapping = (&'static str, &'static str);

/// For a statement with no `break` or `continue` of its own. `$` stands for a new number.
const LOOPS: &[Wrapping] = &[
    ("do {", "} while (0);"),
    ("for (int round$ = 0; round$ < 1; round$++) {", "}"),
    ("for (bool again$ = true; again$; again$ = false) {", "}"),
    ("for (;;) {", "break; }"),
    ("for (unsigned round$ = 3; round$--;) { if (round$ != 1) continue;", "}"),
    ("for (int round$ = rewritten::never; round$ < 1; ++round$) {", "}"),
    ("int cells$[2] = {0, 1}; for (int cell$ : cells$) if (cell$) {", "}"),
    ("switch (rewritten::never) { case 1: break; default:", "}"),
];

const BRANCHES: &[Wrapping] = &[
    ("if (!rewritten::never) {", "}"),
    ("if (rewritten::never) __builtin_abort(); else {", "}"),
    ("bool taken$ = false; if (rewritten::never) taken$ = true; if (!taken$) {", "}"),
    ("struct Guard$ { int n; ~Guard$() { if (n) __builtin_abort(); } } guard$ = {1}; guard$.n = 0;", ""),
];

/// For a statement that neither jumps nor depends on the function that it is in.
const CALLS: &[Wrapping] = &[
    ("[&] {", "}();"),
    ("rewritten::call([&] {", "});"),
    ("rewritten::call_apart([&] {", "});"),
    ("auto step$ = [&] {", "}; rewritten::call_at_depth(2, step$);"),
];

/// After an assignment to `@`, they copy it out and back.
const COPIES: &[&str] = &[
    "auto first = rewritten::box(zero, @).value; do { auto second = first; @ = second; } while (0);",
    "auto first = rewritten::box(zero, @); auto second = first; @ = second.value;",
    "decltype(rewritten::box(zero, @)) boxes[2]; for (auto &box : boxes) box.value = @; @ = boxes[1].value;",
];

const JUMPS: &[&str] = &["break", "continue"];
const TIED_TO_FUNCTION: &[&str] =
    &["return", "goto", "__func__", "__FUNCTION__", "__PRETTY_FUNCTION__", "va_start", "alloca", "__builtin_alloca"];
/// With these a statement can be entered other than at its start, or runs differently when it is written twice.
const FIXED: &[&str] = &["case", "default", "static", "setjmp", "sigsetjmp", "__COUNTER__"];

/// Whether a program has anything to rewrite, in a dialect that has generic lambdas.
pub fn apply_to(text: &str) -> bool {
    !["++98", "++03", "++11"].iter().any(|dialect| text.contains(dialect)) && !statements::find(text).is_empty()
}

pub fn rewrite(text: &str, name: &str, random: &mut Rng) -> String {
    let (share, mut insertions) = (random.u8(10..=100), Vec::new());
    for (number, statement) in statements::find(text).iter().enumerate() {
        if random.u8(..100) < share {
            let (before, after) = wrap(statement, text, random);
            let [before, after] = [before, after].map(|part| part.replace('$', &format!("_{number}")));
            // At one place, inner statements end first, and outer ones start first.
            insertions.push((statement.range.start, number as i64, format!("{{ {before} ")));
            insertions.push((statement.range.end, -1 - number as i64, format!(" {after} }}")));
        }
    }
    insertions.sort();
    let (mut output, mut done) = (format!("{PRELUDE}#line 1 \"{name}\"\n"), 0);
    for (position, _, insertion) in insertions {
        output.extend([&text[done..position], &insertion]);
        done = position;
    }
    output + &text[done..]
}

fn wrap(statement: &Statement, text: &str, random: &mut Rng) -> (String, String) {
    let tokens = statement.tokens.as_slice();
    let has = |words: &[&str]| tokens.iter().any(|token| words.contains(token));
    let has_label = tokens.windows(3).any(|three| matches!(three, [";" | "{" | "}", _, ":"]));
    let source = &text[statement.range.clone()];
    let wrappings = match (random.u8(..8), tokens) {
        _ if has(FIXED) || has_label => &[("", "")],
        (0..=2, [name, "=", ..] | [name, "+" | "-" | "*" | "|" | "^", "=", ..]) => {
            let copy = COPIES[random.usize(..COPIES.len())];
            let after = format!("rewritten::IfPlain<decltype(@)>::then([&](auto zero) {{ {copy} }});");
            return (String::new(), after.replace('@', name));
        }
        (3, _) if !source.contains(['\n', '$']) => {
            return (format!("if (rewritten::never) {{ {source} }}"), String::new());
        }
        (0 | 4 | 5, _) if !has(JUMPS) => LOOPS,
        (1 | 6, _) if !has(JUMPS) && !has(TIED_TO_FUNCTION) => CALLS,
        _ => BRANCHES,
    };
    let (before, after) = wrappings[random.usize(..wrappings.len())];
    (before.to_owned(), after.to_owned())
}
