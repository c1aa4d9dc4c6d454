//! Sources that one command optimises together.

use libtest_mimic::Trial;

use crate::support::Sandbox;

pub fn trials() -> Vec<Trial> {
    trials![
        calls_into_another_source_are_inlined,
        each_source_keeps_its_own_names,
        sources_may_have_different_libraries,
        a_fault_of_linking_names_its_sources,
    ]
}

fn calls_into_another_source_are_inlined(sandbox: &Sandbox) {
    sandbox.write("shape.h", "struct Shape { virtual ~Shape(); virtual int area() const = 0; };\nShape* make(int);\n");
    let shapes = r#"#include "shape.h"
        struct Square : Shape { int side = 3; int area() const override { return side * side; } };
        struct Broken : Shape { int area() const override { throw 7; } };
        Shape::~Shape() {}
        Shape* make(int kind) { if (kind) return new Broken; return new Square; }
        int tripled(int value) { return 3 * value; }"#;
    let main = r#"#include <stdio.h>
        #include "shape.h"
        int tripled(int);
        int main() {
            for (int kind = 0; kind < 2; ++kind)
                try { printf("%d ", tripled(make(kind)->area())); } catch (int thrown) { printf("%d\n", thrown); }
        }"#;
    sandbox.write("a.cpp", main);
    sandbox.write("b.cpp", shapes);
    sandbox.shell("glassc -O2 a.cpp b.cpp shape.h && ./a.out && ! grep -q tripled a.out").prints("27 7\n");
    sandbox.shell("glassc -O2 -g a.cpp b.cpp && ./a.out && grep -q tripled a.out").prints("27 7\n");
}

fn each_source_keeps_its_own_names(sandbox: &Sandbox) {
    let source = |number: u32, rest: &str| {
        format!(
            r#"#include <stdio.h>
            #include <typeinfo>
            inline int next() {{ static int count; return ++count; }}
            namespace {{ struct Own {{ virtual int get() {{ return {number}; }} }}; }}
            static Own own;
            static int early = printf("%d:%d ", next(), own.get());
            const std::type_info& type{number}() {{ return typeid(Own); }}
            {rest}"#
        )
    };
    let main = r#"extern int table[]; const std::type_info& type2();
        __attribute__((weak)) int hook() { return 0; }
        int main() { printf("%d %d %d %d\n", next(), table[2], hook(), type1() == type2()); }"#;
    sandbox.write("a.cpp", source(1, main));
    sandbox.write("b.cpp", source(2, "int table[3] = {4, 5, 6}; int hook() { return 8; }"));
    sandbox.shell("glassc -O2 a.cpp b.cpp && ./a.out").prints("1:1 2:2 3 6 8 0\n");
    sandbox.write("c.cpp", "extern thread_local int depth; int deep = depth;");
    sandbox.write("d.cpp", "#include <stdio.h>\nthread_local int depth = printf(\"deep \");");
    sandbox.shell("glassc -O2 c.cpp b.cpp a.cpp d.cpp && ./a.out").prints("deep 1:2 2:1 3 6 8 0\n");
}

fn sources_may_have_different_libraries(sandbox: &Sandbox) {
    let main = "#include <cstdio>\n#include <string>\nvoid add(std::string&);
        int main() { std::string text = \"a\"; add(text); std::puts(text.c_str()); }";
    sandbox.write("a.cpp", main);
    sandbox.write(
        "b.cpp",
        "#include <ext/alloc_traits.h>\n#include <string>\nvoid add(std::string& text) { text += 'b'; }",
    );
    sandbox.shell("glassc -O2 a.cpp b.cpp && ./a.out").prints("ab\n");
}

fn a_fault_of_linking_names_its_sources(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "int twice = 1; int other(); int main() { return other(); }");
    sandbox.write("b.cpp", "int twice = 2; int other() { return 0; }");
    sandbox.write("c.cpp", "int missing(); int other() { return missing(); }");
    sandbox.glassc("-O2 a.cpp b.cpp").exits(1).says("twice").says("b.cpp");
    sandbox.glassc("-O2 a.cpp c.cpp").exits(1).says("missing").says("c.cpp");
}
