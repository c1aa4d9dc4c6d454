//! The limits of docs/limits.md from both sides, and long flat input, all under a cap on memory.

use libtest_mimic::Trial;

use crate::support::{GLASSC, Outcome, Sandbox, trial};

/// A program of some size. Its `main` returns 0 if it was compiled correctly.
type Shape = fn(usize) -> String;

const LONGEST_REFUSAL: usize = 30_000;

/// Each shape with a size that must build, and one that must be refused with a message that holds the text.
const BOUNDED: &[(&str, Shape, usize, usize, &str)] = &[
    ("parentheses", |n| returning(&nest("(", "0", ")", n)), 1000, 100_000, "nested"),
    ("blocks", |n| format!("int main() {}", nest("{", "return 0;", "}", n)), 1000, 100_000, "nested"),
    (
        "calls",
        |n| format!("int f(int x) {{ return x; }} {}", returning(&nest("f(", "0", ")", n))),
        256,
        100_000,
        "nested",
    ),
    ("unary_operators", |n| returning(&nest("- ", "0", "", n)), 256, 1_000_000, "nested"),
    (
        "loops",
        |n| format!("int main(int x, char**) {}", nest("{ for (int i = 0; i < x; ++i) ", "{ return 0; }", "}", n)),
        1000,
        100_000,
        "nested",
    ),
    ("assignments", |n| format!("int x; {}", returning(&nest("x = ", "0", "", n))), 256, 1_000_000, "nested"),
    (
        "unbraced_statements",
        |n| format!("int main() {{ {} }}", nest("while (true) ", "return 0;", "", n)),
        256,
        200_000,
        "nested",
    ),
    (
        "chained_calls",
        |n| {
            format!(
                "struct A {{ A& f() {{ return *this; }} int x; }} a; {}",
                returning(&format!("a{}.x", ".f()".repeat(n)))
            )
        },
        3000,
        200_000,
        "nested",
    ),
    ("long_sum", |n| format!("int x; {}", returning(&nest("x + ", "0", "", n))), 9900, 1_000_000, "nested"),
    ("linkage", |n| "extern \"C\" ".repeat(n) + "int x;" + &returning("0"), 256, 200_000, "nested"),
    (
        "array_types",
        |n| format!("typedef int T0; {} T{n} a; {}", each(n, "typedef T@ T$[1];"), returning("sizeof a - 4")),
        256,
        50_000,
        "nested",
    ),
    ("lambdas", |n| returning(&nest("[] { return ", "0", "; }()", n)), 256, 100_000, "nested"),
    ("namespaces", |n| nest("namespace a {", "int x;", "}", n) + &returning("0"), 256, 100_000, "nested"),
    ("pointers", |n| format!("int {}p; {}", "*".repeat(n), returning("p != nullptr")), 256, 1_000_000, "nested"),
    ("template_arguments", template_arguments, 256, 100_000, "nested"),
    ("macro_arguments", |n| format!("#define F(x) x\n{}", returning(&nest("F(", "0", ")", n))), 256, 1100, "nested"),
    (
        "long_macro_arguments",
        |n| format!("#define F(x) x\n{}", returning(&nest("F(", "0", ")", n))),
        1000,
        50_000,
        "too much text",
    ),
    ("conditions", |n| format!("#if {}\n{}\n#endif\n", nest("(", "1", ")", n), returning("0")), 256, 100_000, "nested"),
    ("includes", includes, 200, 201, "more than 200 deep"),
    ("macro_expansion", doubling_macros, 16, 64, "too much text"),
    ("template_depth", template_depth, 1000, 100_000, "levels deep"),
    ("instantiations", doubling_templates, 10, 40, "times"),
    (
        "chain_of_members",
        |n| format!("struct S0 {{ int x = 1; }}; {} int main() {{ S{n} s; }}", each(n, "struct S$ { S@ m; };")),
        256,
        5000,
        "nested",
    ),
    ("constant_recursion", constant_recursion, 500, 1_000_000, "constant"),
    ("constant_steps", constant_steps, 100_000, 1 << 40, "constant"),
    ("constant_values", constant_values, 10_000, 100_000_000, "values"),
    ("integer_sequence", integer_sequence, 65_536, 65_537, "65536"),
    ("packs", doubling_pack, 10, 40, "65536 elements"),
    ("arrows", chained_arrows, 200, 100_000, "never leads to a pointer"),
    (
        "inheritance",
        |n| format!("struct C0 {{}}; {} {}", each(n, "struct C$ : C@ {};"), returning("0")),
        1024,
        30_000,
        "nested",
    ),
    ("alignment", |n| format!("struct alignas({n}) A {{}}; {}", returning("sizeof(A) % 4")), 1 << 28, 1 << 29, "2^28"),
    (
        "locals",
        |n| format!("int main() {{ volatile char a[{n}]; a[0] = 0; return a[0]; }}"),
        1 << 20,
        1 << 32,
        ":1:5: error: cannot generate code for `main`: its local variables take more than 1 GB",
    ),
    ("repeated_bases", repeated_bases, 10, 40, "base subobjects"),
    ("virtual_chain", virtual_chain, 100, 1000, "offsets of virtual bases"),
    (
        "object_size",
        |n| format!("struct A {{ int cells[{n}]; }}; {}", returning("sizeof(A) % 4")),
        1 << 30,
        1 << 62,
        "too large",
    ),
];

/// Shapes that are long but not deep.
const FLAT: &[(&str, Shape, usize)] = &[
    ("else_if", else_if, 2000),
    (
        "using_directives",
        |n| each(n, "namespace n@ { int v@; } using namespace n@; int u@ = v@ + ::v@;") + &returning("v0"),
        10_000,
    ),
    (
        "chained_using_directives",
        |n| {
            format!(
                "namespace n0 {{ int v; }} {} {}",
                each(n, "namespace n$ { using namespace n@; }"),
                returning(&format!("n{n}::v"))
            )
        },
        10_000,
    ),
    ("sum", |n| format!("int x = 1; {}", returning(&format!("{}0 - {n}", "x + ".repeat(n)))), 5000),
    (
        "table",
        |n| format!("int table[] = {{{}}}; {}", each(n, "@,"), returning(&format!("table[{n} - 1] + 1 - {n}"))),
        500_000,
    ),
    ("zeroed_array", |n| format!("char bytes[{n}]; {}", returning(&format!("bytes[{n} - 1]"))), 1 << 30),
    (
        "filled_array",
        |n| {
            format!(
                "struct A {{ int x = 1; }}; extern A a[{n}]; int early = a[{n} - 1].x; A a[{n}]; {}",
                returning("early - 1")
            )
        },
        30_000_000,
    ),
    ("sparse_array", |n| format!("char a[{n}] = {{1}}; {}", returning("a[0] - 1 + a[1]")), 1 << 28),
    ("chain_of_bases", chain_of_bases, 200),
    ("virtual_diamonds", virtual_diamonds, 40),
    (
        "switch",
        |n| format!("int main(int x, char**) {{ switch (x) {{ {} }} }}", each(n, "case @: return @ - 1;\n")),
        5000,
    ),
    (
        "labels",
        |n| format!("int main(int x, char**) {{ switch (x) {{ {} return 0; }} return 1; }}", each(n, "case @:")),
        5000,
    ),
    (
        "early_returns",
        |n| {
            let steps = each(n, "sum = sum * 3 + table[@]; if (table[$]) return sum;\n");
            format!("int table[{n} + 1]; int main() {{ int sum = 0; {steps} return sum; }}")
        },
        2500,
    ),
    ("string", |n| returning(&format!("sizeof({}) - {n} - 1", "\"x\" ".repeat(n))), 100_000),
];

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for &(name, shape, within, beyond, message) in BOUNDED {
        trials.push(trial(&format!("limits/{name}/within"), move |sandbox| runs(sandbox, &shape(within))));
        trials.push(trial(&format!("limits/{name}/beyond"), move |sandbox| {
            let outcome = build(sandbox, &shape(beyond), "-O0");
            assert!(outcome.refuses("error: ").says(message).stderr.len() < LONGEST_REFUSAL, "the message is too long");
        }));
    }
    trials.extend(trials![
        source_size,
        errors,
        views_of_a_virtual_chain,
        a_small_build_fits_a_grader_s_sandbox,
        a_program_inherits_the_user_s_stack_limit,
        raised_depths_end_in_an_error,
        one_endless_evaluation_ends_analysis
    ]);
    for &(name, shape, size) in FLAT {
        trials.push(trial(&format!("limits/{name}/flat"), move |sandbox| runs(sandbox, &shape(size))));
    }
    trials
}

/// The file is a hole, which takes no room on the disk.
fn source_size(sandbox: &Sandbox) {
    sandbox.shell("truncate -s 257M a.cpp; ulimit -v 1048576; glassc a.cpp").refuses("256 MB");
}

fn errors(sandbox: &Sandbox) {
    let outcome = build(sandbox, &each(100_000, "int f@() { return missing@; }\n"), "-fmax-errors=0");
    assert_eq!(outcome.refuses("the rest of the file was not checked").stderr.matches(": error: ").count(), 50);
}

fn one_endless_evaluation_ends_analysis(sandbox: &Sandbox) {
    let source =
        "constexpr int spin() { for (;;) {} return 0; }\n".to_owned() + &each(40, "constexpr int c@ = spin();\n");
    assert_eq!(build(sandbox, &source, "-O0").refuses("steps").stderr.matches(": error: ").count(), 1);
}

fn runs(sandbox: &Sandbox, source: &str) {
    for level in ["-O0", "-O2"] {
        build(sandbox, source, level).succeeds();
        sandbox.shell("./a.out").succeeds();
    }
}

fn build(sandbox: &Sandbox, source: &str, flags: &str) -> Outcome {
    sandbox.write("a.cpp", source);
    sandbox.shell(&format!("ulimit -v 1048576; glassc {flags} a.cpp"))
}

fn returning(value: &str) -> String {
    format!("int main() {{ return {value}; }}")
}

fn nest(before: &str, middle: &str, after: &str, depth: usize) -> String {
    [&before.repeat(depth), middle, &after.repeat(depth)].concat()
}

/// Copies of a text in which `@` is the number of the copy and `$` the next number.
fn each(count: usize, text: &str) -> String {
    (0..count).map(|copy| text.replace('@', &copy.to_string()).replace('$', &(copy + 1).to_string())).collect()
}

fn template_arguments(depth: usize) -> String {
    format!("template <class> struct A {{}}; {} a; {}", nest("A<", "int", ">", depth), returning("sizeof a - 1"))
}

fn includes(depth: usize) -> String {
    format!("#if __INCLUDE_LEVEL__ < {depth}\n#include __FILE__\n#else\n{}\n#endif\n", returning("0"))
}

fn doubling_macros(levels: usize) -> String {
    format!("#define M0\n{}M{levels} {}", each(levels, "#define M$ M@ M@\n"), returning("0"))
}

fn template_depth(depth: usize) -> String {
    let templates = "template <int N> struct Count { static const int value = Count<N - 1>::value + 1; };
        template <> struct Count<0> { static const int value = 0; };";
    format!("{templates} {}", returning(&format!("Count<{depth}>::value - {depth}")))
}

fn doubling_templates(levels: usize) -> String {
    let templates = "template <int N, class T> struct B { enum { v = B<N - 1, T*>::v + B<N - 1, T[1]>::v }; };
        template <class T> struct B<0, T> { enum { v = 1 }; };";
    format!("{templates} {}", returning(&format!("B<{levels}, int>::v - (1L << {levels})")))
}

fn constant_recursion(depth: usize) -> String {
    let function = "constexpr int count(int n) { return n ? count(n - 1) + 1 : 0; }";
    format!("{function} constexpr int total = count({depth}); {}", returning(&format!("total - {depth}")))
}

fn constant_steps(steps: usize) -> String {
    let function = "constexpr long count(long n) { long total = 0; while (total < n) ++total; return total; }";
    format!("{function} constexpr long total = count({steps}); {}", returning(&format!("total != {steps}")))
}

fn constant_values(count: usize) -> String {
    let class = format!("struct A {{ int cells[{count}] = {{}}; constexpr A() {{ cells[{count} - 1] = 1; }} }};");
    format!("{class} constexpr A a; {}", returning("a.cells[0]"))
}

fn integer_sequence(length: usize) -> String {
    format!("#include <utility>\n{}", returning(&format!("std::make_index_sequence<{length}>::size() - {length}")))
}

fn doubling_pack(levels: usize) -> String {
    let templates = "template <int N, class... T> struct P : P<N - 1, T..., T...> {};
        template <class... T> struct P<0, T...> { static const long length = sizeof...(T); };";
    format!("{templates} {}", returning(&format!("P<{levels}, int>::length - (1L << {levels})")))
}

fn chained_arrows(length: usize) -> String {
    let templates = "template <int N> struct A { A<N - 1> operator->() { return {}; } };
        template <> struct A<0> { int x = 0; A* operator->() { return this; } };";
    format!("{templates} {}", returning(&format!("A<{length}>()->x")))
}

fn else_if(arms: usize) -> String {
    let chain = each(arms, "if (x == @) return $; else\n");
    format!("int pick(int x) {{ {chain} return 0; }} {}", returning(&format!("pick({arms} - 1) - {arms}")))
}

fn repeated_bases(depth: usize) -> String {
    let diamonds = each(depth, "struct L@ : C@ {}; struct R@ : C@ {}; struct C$ : L@, R@ {};\n");
    format!(
        "struct C0 {{ virtual void f() = 0; }};\n{diamonds}{}",
        returning(&format!("sizeof(C{depth}) - (8 << {depth})"))
    )
}

fn virtual_diamonds(depth: usize) -> String {
    let diamonds = each(depth, "struct L@ : virtual C@ {}; struct R@ : virtual C@ {}; struct C$ : L@, R@ {};\n");
    format!("struct C0 {{ operator int(); }}; {diamonds} C{depth}& get(); {}", returning("sizeof(get() + 1) - 4"))
}

fn virtual_chain(length: usize) -> String {
    let chain = each(length, "struct C$ : virtual C@ { int member$ = $; virtual void f$() {} };\n");
    format!("struct C0 {{ int first = 0; }}; {chain} int main() {{ return C{length}().first; }}")
}

fn a_small_build_fits_a_grader_s_sandbox(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "#include <iostream>\nint main() { std::cout << 1; }");
    // Without optimisation, glassc's own file is most of what it maps.
    let cap = 100_000 + std::fs::metadata(GLASSC).unwrap().len() / 1024;
    for stack in ["", "ulimit -s 8192;"] {
        sandbox.shell(&format!("ulimit -v {cap}; {stack} glassc a.cpp && ./a.out")).prints("1");
    }
}

fn a_program_inherits_the_user_s_stack_limit(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "#include <cstdlib>\nint main() { return std::system(\"ulimit -s\"); }");
    sandbox.shell("ulimit -S -s 4000; glassc run a.cpp").prints("4000\n");
}

fn raised_depths_end_in_an_error(sandbox: &Sandbox) {
    let endless = "template <int N> struct Chain : Chain<N + 1> {}; Chain<0> chain;";
    build(sandbox, endless, "-ftemplate-depth=1000000").refuses("5000 levels");
    build(sandbox, &constant_recursion(100_000), "-fconstexpr-depth=1000000").refuses("its calls");
}

fn views_of_a_virtual_chain(sandbox: &Sandbox) {
    let source = virtual_chain(100);
    build(sandbox, &source, "explain -o a.html").is_quiet();
    assert!(String::from_utf8_lossy(&sandbox.read("a.html")).contains("Only the first"));
    build(sandbox, &source, "layout --vtt").refuses("name fewer classes");
}

fn chain_of_bases(length: usize) -> String {
    let root = "struct C0 { int first = 0; virtual int depth() { return 0; } };";
    let chain = each(length, "struct C$ : C@ { int member$ = $; int depth() override { return C@::depth() + 1; } };\n");
    format!(
        "{root} {chain} int main() {{ C{length} last; C0& root = last; return root.depth() + last.first - {length}; }}"
    )
}
