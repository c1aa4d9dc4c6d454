//! Which declarations of a system header survive.

use super::Reach;
use crate::preprocess::{self, Input, Options};

const HEADER: &str = "
    extern int used(int); extern int unused(int);
    typedef struct tag { int x; } alias;
    namespace std {
    inline int helper() { return 1; }
    template <class T> struct Box { int get() { return helper(); } };
    template <class T> bool operator==(const Box<T>&, const Box<T>&) { return true; }
    int emitted() { return 2; }
    static alias object(3);
    using ::unused;
    }";

/// The first two tokens of each dead declaration.
fn dead(program: &str) -> Vec<String> {
    let options = Options { embedded: |name| (name == "library").then_some(HEADER.as_bytes()), ..Options::default() };
    let bytes = format!("#include <library>\n{program}").into_bytes();
    let source = preprocess::run(&options, Input { path: "a.cpp".into(), bytes, is_preprocessed: false });
    let reach = Reach::of(&source.tokens, &source.names, &[]);
    let starts = (0..source.tokens.as_slice().len()).filter(|&start| reach.skip(start as u32).is_some());
    let text = |index: usize| source.tokens.text(source.tokens[index].kind, &source.names);
    starts.map(|start| format!("{} {}", text(start), text(start + 1))).collect()
}

#[test]
fn only_what_has_no_effect_and_no_use_is_dead() {
    assert_eq!(dead("int x = used(1);"), ["extern int", "inline int", "template <", "template <", "using ::"]);
}

#[test]
fn a_class_brings_its_operators_and_what_its_members_use() {
    assert_eq!(dead("std::Box<int> box; int x = used(1);"), ["extern int", "using ::"]);
}
