//! The sizes that books and other compilers give, under each model of `glassc layout --abi`.

use libtest_mimic::Trial;

use crate::support::{Sandbox, trial};

/// Classes `A`, `B` and so on, and their sizes under itanium, msvc-x86, msvc-x64 and the book's model.
const FIGURES: &[(&str, &str, [&[u64]; 4])] = &[
    (
        "empty-virtual-base",
        "struct A {}; struct B : virtual A {}; struct C : virtual A {}; struct D : B, C {};",
        [&[1, 8, 8, 16], &[1, 4, 4, 8], &[1, 8, 8, 16], &[1, 8, 8, 12]],
    ),
    (
        "small-virtual-base",
        "struct X { char c; }; struct Y { char c; int i; }; struct A : virtual X {}; struct B : virtual Y {};",
        [&[16, 16], &[5, 12], &[16, 16], &[8, 12]],
    ),
    (
        "tail-padding",
        "class A { int i; char c; }; class B : A { char d; }; class C : B { char e; };",
        [&[8, 8, 8], &[8, 12, 16], &[8, 12, 16], &[8, 12, 16]],
    ),
    (
        "member-order",
        "struct A { int i; char a, b, c; }; struct B { char a; int i; char b, c; };
         struct C { char a; int i; char b; int j; char c; int k; char d; };",
        [&[8, 12, 28]; 4],
    ),
    (
        "empty-base",
        "struct X {}; struct A : X { unsigned u; }; struct B : X { X x; unsigned u; };",
        [&[4, 8], &[4, 8], &[4, 8], &[8, 8]],
    ),
    (
        "polymorphic",
        "struct A { virtual void f(); int i; }; struct B : A { char c; }; struct C { virtual void g(); };
         struct D : A, C { unsigned u; };",
        [&[16, 16, 8, 32], &[8, 12, 4, 16], &[16, 24, 8, 32], &[8, 12, 4, 16]],
    ),
    ("flexible-array", "struct A { int s[]; };", [&[0], &[1], &[4], &[4]]),
    (
        "scalars",
        "#include <cstddef>\n#include <cstdint>\n#include <vector>
         struct A { long l; }; struct B { std::size_t s; }; struct C { std::int64_t i; };
         struct D { char bytes[sizeof(void*) + sizeof(long)]; }; struct E { std::vector<int>::size_type s; };
         struct F { std::uintptr_t p; }; struct G { wchar_t w; }; static_assert(sizeof(A) == 8);",
        [&[8, 8, 8, 16, 8, 8, 4], &[4, 4, 8, 8, 4, 4, 2], &[4, 8, 8, 12, 8, 8, 2], &[4, 4, 8, 8, 4, 4, 4]],
    ),
];

pub fn trials() -> Vec<Trial> {
    let figure = |&(name, source, expected): &(&str, &'static str, [&'static [u64]; 4])| {
        trial(&format!("models/{name}"), move |sandbox| {
            for (abi, expected) in ["itanium", "msvc-x86", "msvc-x64", "book"].into_iter().zip(expected) {
                assert_eq!(sizes(sandbox, source, abi, expected.len()), expected, "under {abi}");
            }
        })
    };
    FIGURES.iter().map(figure).chain(trials![teaching_models_count_pointers, a_stream_gets_no_foreign_size]).collect()
}

fn sizes(sandbox: &Sandbox, source: &str, abi: &str, count: usize) -> Vec<u64> {
    sandbox.write("a.cpp", source);
    let size = |class| {
        let text = sandbox.glassc(&format!("layout a.cpp {class} --abi {abi} --format json")).succeeds().text();
        serde_json::from_str::<serde_json::Value>(&text).unwrap()["classes"][0]["size"].as_u64().unwrap()
    };
    ('A'..).take(count).map(size).collect()
}

fn teaching_models_count_pointers(sandbox: &Sandbox) {
    let point = "class A { public: A(float); virtual ~A(); float x() const; static int count();
                 protected: virtual void print() const; float _x; static int _count; };";
    assert_eq!(sizes(sandbox, point, "book-simple", 1), [7 * 4]);
    assert_eq!(sizes(sandbox, point, "book-table", 1), [2 * 4]);
}

fn a_stream_gets_no_foreign_size(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "#include <sstream>\nstruct Person { std::ostringstream log; };");
    let outcome = sandbox.glassc("layout a.cpp Person --abi msvc-x64");
    let said = outcome.text() + &outcome.stderr;
    assert!(
        said.contains("the layout of std::ostringstream under msvc-x64 is not known") && !said.contains("align"),
        "{said}"
    );
}
