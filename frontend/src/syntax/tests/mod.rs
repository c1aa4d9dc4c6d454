//! The parser on the hard cases in `cases.txt` and on large and deep input.

mod reader;

use reader::Reader;

use super::oracle::NameClass;
use super::tree::TokenRange;
use super::{Memo, Parser};
use crate::preprocess::{self, Input, Options};

const KNOWN: &[(NameClass, &str)] = &[
    (NameClass::Type, "T U C I __builtin_va_list"),
    (NameClass::TypeTemplate, "vector box pair"),
    (NameClass::ValueTemplate, "get count"),
    (NameClass::Value, "a b c n p f v w object"),
    (NameClass::Namespace, "ns"),
];

const STANDARD: u32 = 2017;

struct Outcome {
    tree: String,
    questions: Vec<String>,
    /// Each as `LINE: MESSAGE`.
    errors: Vec<String>,
}

/// Parses declarations, or statements after a `$`.
fn parse(source: &str) -> Outcome {
    let input = Input { path: "test.cpp".into(), bytes: source.trim_start_matches('$').into(), is_preprocessed: false };
    let mut unit = preprocess::run(&Options { standard: STANDARD, ..Options::default() }, input);
    assert_eq!(unit.diagnostics, []);
    let known = KNOWN.iter().flat_map(|&(class, names)| names.split(' ').map(move |name| (name, class)));
    let known = known.map(|(name, class)| (unit.names.intern(name), class)).collect();
    let (arena, memo) = (bumpalo::Bump::new(), Memo::new(&mut unit.names, STANDARD));
    let (parser, names, tokens) = (Parser::new(&unit.tokens, &arena, &memo), &unit.names, &unit.tokens);
    let mut reader = Reader { parser, names, tokens, known, questions: vec![], errors: vec![], is_in_template: false };
    let all = TokenRange { start: 0, end: tokens.len() as u32 - 1 };
    let tree = if source.starts_with('$') { reader.statements(all) } else { reader.declarations(all, None) };
    let line = |span| unit.sources.location(span).map_or(0, |location| location.line);
    let errors = reader.errors.iter().map(|error| format!("{}: {}", line(error.span), error.message)).collect();
    Outcome { tree, questions: reader.questions, errors }
}

/// The nested runs of an unoptimised build need more stack than a test is given.
fn parse_deep(source: String) -> Outcome {
    let thread = std::thread::Builder::new().stack_size(1 << 28).spawn(move || parse(&source));
    thread.expect("a thread").join().expect("no panic")
}

#[test]
fn hard_cases() {
    let mut wrong = Vec::new();
    for case in include_str!("cases.txt").split("\n\n").filter(|case| !case.starts_with('#')) {
        let (source, expected) = case.split_once("\n=> ").expect("a case and its expectation");
        let outcome = parse(source);
        let actual = if outcome.errors.is_empty() { outcome.tree } else { outcome.errors.join(" | ") };
        if actual != expected.trim_end() {
            wrong.push(format!("{source}\n=> {actual}\n"));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn the_oracle_is_asked_only_where_the_parse_depends_on_it() {
    let questions = |source| parse(source).questions;
    assert!(questions("$ T x = f(a + 1, ns::w) * object.v; a = b; object.v < 3; vector<int> y;").is_empty());
    assert!(questions("template <class X> auto g(X x) -> typename X::template r<X::size < 3>::type;").is_empty());
    assert_eq!(questions("$ a * b; object.get<1>();"), ["a", ".get"]);
    assert_eq!(questions("int C::s(I);"), ["I in C::s"]);
}

#[test]
fn a_unit_is_read_again_once_its_missing_semicolon_is_reported() {
    assert_eq!(parse("struct S {}\nS s;").tree, "ERROR (declare (class S)) (declare S (s))");
}

#[test]
fn long_input_is_flat_and_deep_input_is_refused() {
    let chain = format!("$ {} ;", "if (a) b; else ".repeat(1000));
    assert!(parse_deep(chain).errors.is_empty());
    let nested = |depth| format!("{}T{} x;", "box<".repeat(depth), ">".repeat(depth));
    assert!(parse_deep(nested(200)).errors.is_empty());
    assert_eq!(parse_deep(nested(300)).errors, ["1: template arguments and types are nested more than 256 deep"]);
    let loops = format!("$ {} ;", "while (a) ".repeat(300));
    assert_eq!(parse_deep(loops).errors, ["1: statements without braces are nested more than 256 deep"]);
}
