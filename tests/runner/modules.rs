//! Named modules, partitions and header units.

use libtest_mimic::Trial;

use crate::support::Sandbox;

pub fn trials() -> Vec<Trial> {
    trials![
        units_of_a_module_share_its_entities,
        a_module_formats_with_the_standard_library,
        the_standard_library_exports_no_macros,
        what_is_not_exported_is_hidden,
        only_export_passes_an_import_on,
        a_partition_of_the_implementation_imports_its_interface,
        macros_stay_in_their_unit,
        two_modules_keep_equal_names_apart,
        faults_of_structure_are_explained,
        an_interface_is_a_dependency,
    ]
}

#[track_caller]
fn build_prints(sandbox: &Sandbox, sources: &str, expected: &str) {
    sandbox.glassc(&format!("-std=c++20 {sources} -o program")).is_quiet();
    sandbox.shell("./program").prints(expected);
}

fn units_of_a_module_share_its_entities(sandbox: &Sandbox) {
    sandbox.write(
        "state.cppm",
        "module;\n#include <cstdio>\nexport module shop:state;\n\
         static int calls = std::puts(\"once\") * 0;\n\
         namespace { int sales = 0; }\n\
         export int sell() { static int serial = 100; ++calls; ++sales; return ++serial; }\n\
         export int sold() { return sales + calls; }\n",
    );
    sandbox.write(
        "shop.cppm",
        "export module shop;\nexport import :state;\nint price() { return 7; }\n\
         export struct Till { virtual int total(); virtual ~Till() = default; static int opened; };\n\
         int Till::opened = 3;\nexport namespace shop { int twice(int); }\n\
         module :private;\nint shop::twice(int n) { return 2 * n; }\n",
    );
    sandbox.write("till.cpp", "module shop;\nint Till::total() { sell(); return price() * ++opened; }\n");
    sandbox.write(
        "main.cpp",
        "import <cstdio>;\nimport shop;\nint price() { return 1; }\n\
         int main() {\n int total = Till().total(), serial = sell();\n\
         std::printf(\"%d %d %d %d %d\\n\", total, serial, sold(), shop::twice(Till::opened), price());\n}\n",
    );
    for sources in ["main.cpp till.cpp", "state.cppm shop.cppm till.cpp main.cpp", "-O2 main.cpp shop.cppm till.cpp"] {
        build_prints(sandbox, sources, "once\n28 102 4 8 1\n");
    }
}

fn a_module_formats_with_the_standard_library(sandbox: &Sandbox) {
    sandbox.write(
        "account.cppm",
        "export module account;\nimport std;\nint fee() { return 2; }\n\
         export class Account {\npublic:\n\
         explicit Account(std::string owner) : owner(std::move(owner)) {}\n\
         virtual ~Account() = default;\nvirtual void deposit(int amount);\n\
         std::string summary() const { return std::format(\"{}: {}\", owner, balance); }\n\
         private:\nstd::string owner;\nint balance = 0;\n};\n",
    );
    sandbox.write("account.cpp", "module account;\nvoid Account::deposit(int amount) { balance += amount - fee(); }\n");
    sandbox.write(
        "main.cpp",
        "import std;\nimport account;\nint fee() { return 0; }\n\
         int main() {\n Account account(\"savings\");\n account.deposit(10 + fee());\n\
         std::println(\"{}\", account.summary());\n}\n",
    );
    for level in ["-O0", "-O2"] {
        build_prints(sandbox, &format!("-std=c++23 {level} main.cpp account.cpp account.cppm"), "savings: 8\n");
    }
}

fn the_standard_library_exports_no_macros(sandbox: &Sandbox) {
    sandbox.write(
        "main.cpp",
        "import std;\nint EOF = 1, assert = 2, INT_MAX = 3, errno = 4;\ndouble y1 = std::sqrt(16.0f);\n\
         int main() { std::cout << EOF + assert + INT_MAX + errno << y1 << std::isnan(y1); }\n",
    );
    build_prints(sandbox, "main.cpp", "1040");
    sandbox.write(
        "main.cpp",
        "import std;\n#include <cmath>\n#include <csignal>\n#include <cstdio>\n\
         int main() { std::signal(SIGINT, SIG_IGN); std::printf(\"%d %g\", EOF, std::floor(M_PI)); }\n",
    );
    build_prints(sandbox, "main.cpp", "-1 3");
}

fn what_is_not_exported_is_hidden(sandbox: &Sandbox) {
    sandbox.write(
        "parts.cppm",
        "export module parts;\nstruct Secret { int n = 4; };\nint helper(int n) { return n + 1; }\n\
         export Secret make() { return {}; }\n\
         export template <class T> int weigh(T t) { return helper(late(t)); }\n\
         int late(Secret s) { return s.n; }\n",
    );
    sandbox.write("main.cpp", "#include <cstdio>\nimport parts;\nint main() { std::printf(\"%d\", weigh(make())); }\n");
    build_prints(sandbox, "main.cpp", "5");
    for (code, name) in [
        ("int n = helper(1);", "'helper', but without 'export'"),
        ("Secret s;", "'Secret'"),
        ("int n = late(make());", "'late'"),
    ] {
        sandbox.write("main.cpp", format!("import parts;\n{code}\n"));
        sandbox.glassc("-std=c++20 -c main.cpp").refuses(name);
    }
}

fn only_export_passes_an_import_on(sandbox: &Sandbox) {
    sandbox.write(
        "inner.cppm",
        "export module inner;\nexport namespace stock { int count = 3; }\nexport int one() { return 1; }\n",
    );
    let outer = "import inner;\nusing namespace stock;\nexport int sum(auto) { return one() + count; }\n";
    sandbox.write("outer.cppm", format!("export module outer;\n{outer}"));
    sandbox.write(
        "main.cpp",
        "import <cstdio>;\nimport outer;\nint count = 10;\nint one() { return 100; }\n\
         int main() { std::printf(\"%d\", sum(0) + count + one()); }\n",
    );
    build_prints(sandbox, "main.cpp", "114");
    sandbox.write("main.cpp", "import outer;\nint main() { return one() - 1; }\n");
    sandbox.glassc("-std=c++20 -c main.cpp").refuses("write 'import inner;'");
    sandbox.write("outer.cppm", format!("export module outer;\nexport {outer}"));
    build_prints(sandbox, "main.cpp", "");
}

fn a_partition_of_the_implementation_imports_its_interface(sandbox: &Sandbox) {
    sandbox.write("words.cppm", "export module words;\nexport using Count = int;\nexport Count count();\n");
    sandbox.write("inside.cpp", "module words:inside;\nimport words;\nCount known() { return 2; }\n");
    sandbox.write("words.cpp", "module words;\nimport :inside;\nCount count() { return known(); }\n");
    sandbox.write("main.cpp", "import <cstdio>;\nimport words;\nint main() { std::printf(\"%d\", count()); }\n");
    build_prints(sandbox, "main.cpp words.cpp inside.cpp words.cppm", "2");
}

fn macros_stay_in_their_unit(sandbox: &Sandbox) {
    sandbox.write("sizes.cppm", "export module sizes;\n#define INNER 2\nexport constexpr int outer = INNER;\n");
    sandbox.write(
        "main.cpp",
        "#include <cstdio>\n#define outer 9\nimport sizes;\nint INNER = outer;\n#undef outer\n\
         int main() { std::printf(\"%d %d\", INNER, outer); }\n",
    );
    build_prints(sandbox, "main.cpp", "9 2");
}

fn two_modules_keep_equal_names_apart(sandbox: &Sandbox) {
    for (name, value) in [("left", 1), ("right", 2)] {
        let own = format!(
            "int base = {value};\nstruct Cell {{ int get() {{ return base; }} }};\nint read() {{ return Cell().get(); }}"
        );
        sandbox.write(
            &format!("{name}.ixx"),
            format!("export module {name};\n{own}\nexport int {name}() {{ return read(); }}\n"),
        );
    }
    sandbox.write(
        "main.cpp",
        "import <cstdio>;\nimport left;\nimport right;\nint main() { std::printf(\"%d %d\", left(), right()); }\n",
    );
    build_prints(sandbox, "main.cpp", "1 2");
}

fn faults_of_structure_are_explained(sandbox: &Sandbox) {
    sandbox.write("hen.cppm", "export module hen;\nimport egg;\n");
    sandbox.write("egg.cppm", "export module egg;\nimport hen;\n");
    sandbox.write("one.cppm", "export module twin;\n");
    sandbox.write("other.cppm", "export module twin;\n");
    let cases = [
        ("import hen;", "hen -> egg -> hen"),
        ("import nowhere;", "cannot find the module 'nowhere'"),
        ("import twin;", "both 'one.cppm' and 'other.cppm'"),
        ("import :part;", "only a unit of its own module"),
        ("export int n;", "'export' can stand only"),
    ];
    for (code, message) in cases {
        sandbox.write("main.cpp", format!("{code}\n"));
        sandbox.glassc("-std=c++20 -c main.cpp").refuses(message);
    }
}

fn an_interface_is_a_dependency(sandbox: &Sandbox) {
    const RULE: &str = "main.o: main.cpp \\\n include/units.cppm\n";
    sandbox.write("include/units.cppm", "export module units;\nexport int metre = 1;\n");
    sandbox.write("main.cpp", "import units;\n");
    sandbox.shell("glassc -std=c++20 -Iinclude -MMD -c main.cpp && cat main.d").prints(RULE);
    sandbox.glassc("-std=c++20 -Iinclude -MM main.cpp").prints(RULE);
    // A compiler cache takes equal text for an equal program.
    let preprocessed = || sandbox.glassc("-std=c++20 -Iinclude -E main.cpp").text();
    let before = preprocessed();
    sandbox.write("include/units.cppm", "export module units;\nexport int metre = 100;\n");
    assert_ne!(before, preprocessed());
}
