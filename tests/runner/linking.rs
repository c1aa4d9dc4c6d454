//! Objects and linking: the kinds of output, libraries, and symbols that several objects define.

use libtest_mimic::Trial;

use crate::support::Sandbox;

pub fn trials() -> Vec<Trial> {
    trials![
        every_kind_of_executable_runs,
        an_archive_gives_only_what_is_needed,
        a_library_can_derive_from_a_class_that_was_devirtualised,
        a_replaced_operator_new_serves_the_library,
        a_c_function_of_the_program_may_be_named_log,
        a_replaced_operator_delete_sees_the_last_stores,
        a_function_of_a_library_can_be_replaced_by_one_that_throws,
        globals_may_be_aligned_to_huge_pages,
        unused_libraries_are_left_out,
        a_duplicate_symbol_names_both_files,
        the_cxx_library_can_be_linked_in,
        a_map_says_where_each_symbol_came_from,
        the_linker_tells_its_version,
        a_library_can_forbid_undefined_symbols,
        inline_functions_and_their_statics_are_merged,
    ]
}

fn every_kind_of_executable_runs(sandbox: &Sandbox) {
    let program = r#"#include <stdio.h>
        #include <stdlib.h>
        thread_local int depth = 2;
        int main() {
            atexit([] { puts("end"); });
            try { throw depth; } catch (int thrown) { fprintf(stdout, "%d ", thrown); }
        }"#;
    sandbox.write("a.cpp", program);
    for kind in ["-pie", "-no-pie", "-static"] {
        sandbox.shell(&format!("glassc {kind} a.cpp && ./a.out")).prints("2 end\n");
    }
}

fn a_replaced_operator_delete_sees_the_last_stores(sandbox: &Sandbox) {
    let program = "__attribute__((noinline)) void release(long* p) { *p = 42; ::operator delete(p); }
        int main() { release(static_cast<long*>(::operator new(8))); }";
    let replacement = r#"#include <stdio.h>
        #include <stdlib.h>
        void* operator new(size_t size) { return calloc(1, size); }
        void operator delete(void* p) noexcept { printf("%ld", *static_cast<long*>(p)); free(p); }"#;
    sandbox.write("a.cpp", program);
    sandbox.write("b.cpp", replacement);
    sandbox.shell("glassc -O2 a.cpp b.cpp && ./a.out").prints("42");
}

fn a_function_of_a_library_can_be_replaced_by_one_that_throws(sandbox: &Sandbox) {
    let library = r#"#include <stdio.h>
        struct Guard { ~Guard() { printf("released "); } };
        void hook() {}
        void work() { try { Guard guard; hook(); } catch (int) { printf("caught"); } }"#;
    sandbox.write("work.cpp", library);
    sandbox.write("main.cpp", "void work(); void hook() { throw 1; } int main() { work(); }");
    for level in ["-O0", "-O2"] {
        let line = format!("glassc {level} -shared -fPIC work.cpp -o work.so && glassc main.cpp ./work.so && ./a.out");
        sandbox.shell(&line).prints("released caught");
    }
}

fn globals_may_be_aligned_to_huge_pages(sandbox: &Sandbox) {
    let program = r#"#include <stdio.h>
        extern const char* words[2];
        alignas(1 << 18) static char zeros[10];
        int main() {
            void* volatile addresses[] = {zeros, words};
            printf("%ld %ld %s", long(addresses[0]) % (1 << 18), long(addresses[1]) % (1 << 20), words[1]);
        }"#;
    sandbox.write("a.cpp", program);
    sandbox.write("b.cpp", r#"int before = 1; alignas(1 << 20) const char* words[2] = {"one", "two"};"#);
    for kind in ["-pie", "-no-pie", "-static", "-s"] {
        sandbox.shell(&format!("g++ -c b.cpp && glassc {kind} a.cpp b.o && ./a.out")).prints("0 0 two");
    }
}

fn an_archive_gives_only_what_is_needed(sandbox: &Sandbox) {
    sandbox.write("used.cpp", "int used() { return 7; }");
    sandbox.write("unused.cpp", "int missing(); int unused = missing();");
    sandbox.write("main.cpp", "int used(); int main() { return used(); }");
    sandbox.shell("glassc -c used.cpp unused.cpp && ar rc libparts.a used.o unused.o").is_quiet();
    sandbox.shell("glassc main.cpp -L. -lparts && ./a.out").exits(7);
}

fn a_library_can_derive_from_a_class_that_was_devirtualised(sandbox: &Sandbox) {
    let header = "struct Shape { virtual int sides() const { return 0; } virtual ~Shape() {} };
        struct Named { virtual ~Named() {} int letters = 6; };
        Shape* make(); extern thread_local int made;";
    let library = "#include \"shape.h\"
        struct Square : Named, Shape { int sides() const override { return 4; } };
        thread_local int made;
        Shape* make() { ++made; return new Square; }";
    let program = r#"#include <stdio.h>
        #include "shape.h"
        int main() {
            Shape* shapes[] = {new Shape, make(), new Shape, make()};
            for (Shape* shape : shapes) {
                Named* named = dynamic_cast<Named*>(shape);
                printf("%d:%d ", shape->sides(), named ? named->letters : -1);
            }
            printf("%d", made);
        }"#;
    sandbox.write("shape.h", header);
    sandbox.write("square.cpp", library);
    sandbox.write("main.cpp", program);
    sandbox.glassc("-O2 -fPIC -shared square.cpp -o libsquare.so").is_quiet();
    sandbox.shell("glassc -O2 main.cpp -L. -lsquare '-Wl,-rpath,$ORIGIN' && ./a.out").prints("0:-1 4:6 0:-1 4:6 2");
}

fn a_replaced_operator_new_serves_the_library(sandbox: &Sandbox) {
    let program = "#include <stdlib.h>
        int calls;
        void* operator new(size_t size) { ++calls; return malloc(size); }
        int* volatile kept;
        int main() { kept = new int[3]; return calls; }";
    sandbox.write("a.cpp", program);
    for level in ["-O0", "-O2"] {
        sandbox.shell(&format!("glassc {level} a.cpp && ./a.out")).exits(1);
    }
}

fn a_c_function_of_the_program_may_be_named_log(sandbox: &Sandbox) {
    let program = r#"extern "C" void log(const char*);
        int lines;
        int main(int count, char**) {
            int sum = 0;
            for (int i = 0; i < 3 * count; ++i) { sum += lines; log("step"); }
            return sum;
        }"#;
    sandbox.write("main.cpp", program);
    sandbox.write("log.cpp", r#"extern int lines; extern "C" void log(const char*) { ++lines; }"#);
    sandbox.shell("glassc -O2 main.cpp log.cpp && ./a.out").exits(3);
}

fn unused_libraries_are_left_out(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "#include <stdio.h>\nint main() { puts(\"C\"); }");
    sandbox.shell("glassc a.cpp -lm && readelf -d a.out | grep -o 'lib[a-z+_]*\\.so'").prints("libc.so\n");
}

fn the_cxx_library_can_be_linked_in(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "#include <iostream>\nint main() { try { throw 1; } catch (int n) { std::cout << n; } }");
    for (flags, needed) in [
        ("-static-libstdc++", "libgcc_s.so libc.so"),
        ("-static-libstdc++ -static-libgcc", "libc.so"),
        ("-Wl,-Bstatic -lstdc++ -Wl,-Bdynamic", "libgcc_s.so libc.so"),
    ] {
        let list = "readelf -d a.out | grep -o 'lib[a-z+_]*\\.so' | xargs";
        sandbox.shell(&format!("glassc a.cpp {flags} && ./a.out && {list}")).prints(format!("1{needed}\n"));
    }
}

fn a_map_says_where_each_symbol_came_from(sandbox: &Sandbox) {
    sandbox.write("part.cpp", "int part(int n) { return n; }");
    sandbox.write("main.cpp", "int part(int); int main() { return part(0); }");
    sandbox.shell("glassc -c part.cpp && ar rc libpart.a part.o").is_quiet();
    for option in ["-Map=a.map", "-Map,a.map", "--print-map > a.map"] {
        sandbox.shell(&format!("rm -f a.map; glassc -no-pie main.cpp libpart.a -Wl,{option}")).is_quiet();
        let map = String::from_utf8(sandbox.read("a.map")).unwrap();
        let address = sandbox.shell("nm a.out | grep _Z4parti | cut -c-16").succeeds().text();
        let rows: Vec<_> = map.lines().filter(|row| row.contains(address.trim())).collect();
        assert!(
            matches!(rows[..], [.., input, symbol] if input.ends_with("libpart.a(part.o)") && symbol.ends_with("part(int)")),
            "{map}"
        );
    }
    assert!(!sandbox.files().iter().any(|name| name.ends_with(".layout")));
}

fn the_linker_tells_its_version(sandbox: &Sandbox) {
    assert!(sandbox.glassc("-Wl,--version").is_quiet().text().contains("compatible with GNU"));
}

fn a_library_can_forbid_undefined_symbols(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "int missing(); int call() { return missing(); }");
    sandbox.glassc("-shared -fPIC a.cpp").is_quiet();
    for option in ["--no-undefined", "-z,defs"] {
        sandbox.glassc(&format!("-shared -fPIC a.cpp -Wl,{option}")).refuses("undefined reference to `missing()`");
    }
}

fn a_duplicate_symbol_names_both_files(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "int twice(int n) { return 2 * n; } int main() { return twice(0); }");
    sandbox.write("b.cpp", "int twice(int n) { return n + n; }");
    sandbox.glassc("a.cpp b.cpp").refuses("multiple definition of `twice(int)`").says("in a.cpp").says("in b.cpp");
}

fn inline_functions_and_their_statics_are_merged(sandbox: &Sandbox) {
    let shared = "inline int next() { static int count; try { throw ++count; } catch (int n) { return n; } }\n";
    sandbox.write("a.cpp", format!("{shared}int other(); int main() {{ other(); return next(); }}"));
    sandbox.write("b.cpp", format!("{shared}int other() {{ return next(); }}"));
    for linker in ["glassc", "g++"] {
        sandbox.shell(&format!("glassc -g -c a.cpp b.cpp && {linker} a.o b.o && ./a.out")).exits(2);
    }
}
