//! The preprocessor against the standard's own rules. Whatever needs files is in the command-line tests.

use super::*;

fn input(source: &str) -> Input {
    Input { path: "test.cpp".into(), bytes: source.into(), is_preprocessed: false }
}

#[track_caller]
fn expands(source: &str, expected: &str) {
    let (text, result) = print(&Options::default(), input(source), LineMarkers::Omit);
    assert_eq!(result.diagnostics, []);
    assert_eq!(String::from_utf8_lossy(&text).split_whitespace().collect::<Vec<_>>().join(" "), expected);
}

#[track_caller]
fn refuses(source: &str, line: u32, message: &str) {
    let result = run(&Options::default(), input(source));
    let error = result.diagnostics.first().expect("an error");
    assert!(error.message.contains(message), "{}", error.message);
    assert_eq!(result.sources.location(error.span).map(|location| location.line), Some(line));
}

#[test]
fn a_macro_does_not_expand_inside_itself() {
    expands("#define a b a\n#define b a b\na", "a b a");
    expands("#define f(x) x f\nf(1)(2)", "1 f(2)");
    expands("#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2*9*g");
    expands("#define id(x) x\n#define self id(self)\nid(self)", "self");
}

#[test]
fn stringizing() {
    expands("#define s(x) #x\ns( a  +\n\"b\\n\" '\"' not)", r#""a + \"b\\n\" '\"' not""#);
    expands("#define s(x) #x\n#define t(x) s(x)\n#define one 1\ns(one) t(one) s()", r#""one" "1" """#);
}

#[test]
fn pasting() {
    expands("#define p(a,b,c) a##b##c\np(1,2,3) p(,4,5) p(6,,7) p(,,) p(<,<,=) p(L,,\"x\")", "123 45 67 <<= L\"x\"");
    expands("#define minus -\n-minus", "- -");
    refuses("#define p(a,b) a##b\np(+,/)", 2, "does not give one token");
}

#[test]
fn variadic_macros() {
    expands("#define f(a,...) g(a,##__VA_ARGS__)\nf(1) f(1,) f(1,2,3)", "g(1) g(1,) g(1,2,3)");
    expands("#define f(a,rest...) g(a __VA_OPT__(,) rest)\nf(1) f(1,2)", "g(1 ) g(1 , 2)");
}

#[test]
fn conditions() {
    let conditions =
        ["-1 < 0", "-1 > 0u", "1 || 1/0", "(2 ? 3 : 1/0) == 3", "not defined X and true", "'a' == 97", "-8 >> 1 == -4"];
    for condition in conditions {
        expands(&format!("#if {condition}\nyes\n#else\nno\n#endif"), "yes");
    }
    expands("#if 0\n#if 1\ndon't\n#endif\n/*\n#else\n*/ '\"' /*\n#else */\n#elif 1\na\n#elif 1/0\nb\n#endif", "a");
    refuses("#if 1/0\n#endif", 1, "division by zero");
    refuses("\n#ifdef X\n", 2, "never closed");
}

#[test]
fn line_splices_go_anywhere() {
    expands("#def\\\nine ab 1\\\n2\na\\\nb +\\\n= \"x\\\ny\" /\\\n* c *\\\n/ // d\\\ne", "12 += \"xy\"");
    expands("R\"x(a\\\n)\")x\"", "R\"x(a\\ )\")x\"");
}

#[test]
fn built_in_macros() {
    expands("__LINE__\n#line 70 \"a.cpp\"\n__LINE__ __FILE__ __COUNTER__ __COUNTER__", "1 70 \"a.cpp\" 0 1");
    expands("__DATE__ __has_include(<no/such.h>) __has_cpp_attribute(noreturn)", "\"Jan 1 1970\" 0 200809");
}

#[test]
fn packing_follows_the_tokens() {
    let tokens = run(&Options::default(), input("a\n#pragma pack(push, 2)\nb _Pragma(\"pack(pop)\") c")).tokens;
    assert_eq!([0, 1, 2].map(|index| tokens.pack_at(index)), [None, Some(2), None]);
}

#[test]
fn a_missing_bracket_is_reported_where_it_belongs() {
    refuses("void f() {\n  g(1;\n  h();\n}", 2, "expected ')'");
    refuses("void f() {\n  if (x) {\n    g();\n  h();\n}\nvoid k() {\n}", 3, "expected '}'");
    refuses("void f() {\n  g());\n}", 2, "closes nothing");
}

#[test]
fn endless_expansion_is_refused() {
    let doubling: String = (0..40).map(|level| format!("#define m{} m{level} m{level}\n", level + 1)).collect();
    refuses(&format!("{doubling}m40"), 41, "too much text");
}
