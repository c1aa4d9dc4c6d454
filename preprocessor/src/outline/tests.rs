//! Which declarations are indexed, and under which keys.

use super::{Key, MemberName, Outliner};
use crate::name::{Name, Names};
use crate::operator::Operator;
use crate::preprocess::{self, Input, Options};

const KNOWN: &str = "template <class T> struct Box; template <class T> using Same = T; struct Plain;";

/// The keys of a declaration that follows [`KNOWN`], if it is indexed. It must then end where it does.
#[track_caller]
fn keys(declaration: &str) -> (Option<Vec<Key>>, Names) {
    let bytes = format!("{KNOWN} {declaration} int next;").into_bytes();
    let source = preprocess::run(&Options::default(), Input { path: "a.cpp".into(), bytes, is_preprocessed: false });
    let mut outliner = Outliner::default();
    let start = (0..3).fold(0, |start, _| outliner.outline(&source.tokens, start).unwrap().end);
    let outline = outliner.outline(&source.tokens, start);
    assert!(outline.as_ref().is_none_or(|outline| outline.end == source.tokens.len() - 4), "{declaration}");
    (outline.map(|outline| outline.keys.to_vec()), source.names)
}

#[test]
fn a_declaration_is_filed_under_each_name_that_it_declares() {
    for (declaration, wanted) in [
        ("extern int f(int, char*) throw() __attribute__((pure));", "f"),
        ("extern \"C\" Plain* f(Plain* __restrict p) __asm__(\"g\");", "f"),
        ("extern Plain f(Plain* used);", "f"),
        ("void f(std::size_t size);", "f"),
        ("extern Plain a, *b[2];", "a b"),
        ("typedef struct tag { int x; } name, *pointer;", "tag name pointer"),
        ("typedef int (*handler)(int);", "handler"),
        ("enum colour { red = Box<int>::value, green };", "colour red green"),
        ("enum class colour : char { red };", "colour"),
        ("using ::f;", "f"),
        ("template <class T = int> using name = typename Box<T>::type;", "name"),
        ("template <class T> struct Box<T*> : Box<decltype(T{})> {};", "Box"),
        ("template <> struct std::hash<Plain> {};", "hash"),
        ("template <class T> Box(T) -> Box<T>;", "Box"),
        ("extern template class Box<char>;", "Box"),
        ("template <class T> inline constexpr bool small = sizeof(T) < 4;", "small"),
        ("template <class T> auto f(T x) -> Box<T, int> { return {}; }", "f"),
        ("template <class T> void f(T) requires requires { 1; } {}", "f"),
        ("inline constexpr Plain object{};", "object"),
        ("struct A { static inline int f() { return 1; } friend void swap(A&, A&) {} };", "A"),
    ] {
        let (keys, names) = keys(declaration);
        let texts = keys.iter().flatten().map(|key| names.text(key.as_name().unwrap())).collect::<Vec<_>>();
        assert_eq!(texts.join(" "), wanted, "{declaration}");
    }
}

#[test]
fn a_member_outside_its_class_is_filed_under_both() {
    for (declaration, class, member) in [
        ("template <class T> void Box<T>::put() {}", "Box", "put"),
        ("template <class T> Box<T>::Box() : a{1}, b(2) {}", "Box", ""),
        ("inline Plain::operator int() const { return 1; }", "Plain", ""),
        ("class Plain::Inner {};", "Plain", "Inner"),
    ] {
        let (keys, mut names) = keys(declaration);
        assert_eq!(keys, Some(vec![Key::member(names.intern(class), names.intern(member))]), "{declaration}");
    }
}

#[test]
fn an_operator_needs_only_the_template_that_it_deduces_from() {
    for (parameters, needs_box) in [
        ("const Box<T>& a, int b", true),
        ("T a, Box<int, T>", true),
        ("T a, const Box<int>& b", false),
        ("T a, Box<typename T::type> b", false),
        ("T a, typename Box<T>::type b", false),
        ("T a, Same<T> b", false),
    ] {
        let (keys, mut names) = keys(&format!("template <class T> bool operator<({parameters});"));
        let operand = if needs_box { names.intern("Box") } else { Name::EMPTY };
        let wanted = [Key::operator(Operator::Less), Key::operator_on(Operator::Less, operand)];
        assert_eq!(keys.unwrap(), wanted, "{parameters}");
    }
}

#[test]
fn what_acts_unasked_or_is_in_doubt_is_not_indexed() {
    for declaration in [
        "int f() { return 1; }",
        "static Plain object(argument);",
        "inline Plain object;",
        "constexpr int a = 1, b = 2;",
        "template class Box<int>;",
        "template <> void f<int>() {}",
        "template <> void f<int>() = delete;",
        "static void f() __attribute__((constructor));",
        "struct A { inline const static Plain member{1}; };",
        "struct A { friend int f() { return 1; } };",
        "struct A { struct unseen* next; };",
        "typedef Box<struct unseen, int> name;",
        "static Plain object(left * right);",
        "inline bool unknown::operator!() {}",
        "template <int N> typename Box<N < 3>::type f() {}",
        "static_assert(true);",
    ] {
        assert_eq!(keys(declaration).0, None, "{declaration}");
    }
}

/// The name under which a declaration in a class is filed, if it is. It must then end where it does.
#[track_caller]
fn member(declaration: &str) -> Option<String> {
    let bytes = format!("{declaration} int next;").into_bytes();
    let source = preprocess::run(&Options::default(), Input { path: "a.cpp".into(), bytes, is_preprocessed: false });
    let member = super::member(&source.tokens, 0)?;
    assert_eq!(member.end as usize, source.tokens.len() - 4, "{declaration}");
    Some(match member.name {
        MemberName::Identifier(name) => source.names.text(name).to_owned(),
        MemberName::Operator(operator) => operator.text().to_owned(),
    })
}

#[test]
fn a_plain_member_is_filed_under_its_name() {
    for (declaration, name) in [
        ("[[nodiscard]] constexpr const T& at(size_type) const noexcept { struct Local {}; }", "at"),
        ("static Box<int, T>* make(int = 0);", "make"),
        ("template <class U> requires small<U> auto put(U&&) & -> decltype(1) {}", "put"),
        ("T& operator[](int);", "[]"),
        ("typedef typename Box<T>::type* pointer;", "pointer"),
        ("template <class U> using other = Box<U, T>;", "other"),
    ] {
        assert_eq!(member(declaration).as_deref(), Some(name), "{declaration}");
    }
}

#[test]
fn a_member_that_shapes_its_class_is_not_filed() {
    for declaration in [
        "int field;",
        "int (*callback)(int);",
        "void f(), g();",
        "Box(int);",
        "explicit Box(T) : field(1) {}",
        "template <class U> Box(U*) {}",
        "~Box();",
        "operator bool() const;",
        "virtual void f();",
        "void f() override;",
        "void f() = delete;",
        "friend void f(Box) {}",
        "using Base::f;",
        "typedef int one, two;",
        "typedef struct { int field; } name;",
        "void f(struct unseen*);",
        "__attribute__((used)) void f() {}",
        "template <> void f<int>() {}",
        "public:",
    ] {
        assert_eq!(member(declaration), None, "{declaration}");
    }
}
