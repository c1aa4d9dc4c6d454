//! Flags, inputs and outputs, and `glassc run`.

use libtest_mimic::Trial;

use crate::support::{Sandbox, needing_packages};

pub fn trials() -> Vec<Trial> {
    let mut trials = trials![
        help_and_version,
        wrong_command_lines_are_refused,
        sources_objects_and_libraries_link,
        a_shared_library_exports_what_gxx_would,
        response_files_and_standard_input,
        inputs_are_never_overwritten,
        a_failed_build_keeps_the_old_output,
        a_full_disk_leaves_nothing_behind,
        a_closed_pipe_is_quiet,
        devices_and_links_are_written_through,
        warnings_follow_their_flags,
        errors_are_limited_and_in_order,
        colour_can_be_forced,
        run_passes_on_input_arguments_and_status,
        run_names_a_fatal_signal,
        killing_run_ends_the_program,
        undefined_symbols_are_explained,
        the_output_does_not_depend_on_threads,
        preprocessed_text_gives_the_same_code,
        each_standard_is_accepted,
        interrupting_explain_leaves_no_file,
    ];
    trials.extend(trials![colour_is_for_terminals].into_iter().map(needing_packages));
    trials
}

const HELLO: &str = "#include <cstdio>\nint main() { std::puts(\"hello\"); }\n";

fn help_and_version(sandbox: &Sandbox) {
    sandbox.glassc("--version").prints(concat!("glassc ", env!("CARGO_PKG_VERSION"), "\n"));
    for shell in ["bash", "zsh", "fish"] {
        assert!(sandbox.glassc(&format!("completions {shell}")).is_quiet().text().contains("mangled"), "{shell}");
    }
    for (arguments, part) in [("--help", "-isystem"), ("help lower", "--mangled"), ("run -h", "--trace")] {
        assert!(sandbox.glassc(arguments).is_quiet().text().contains(part), "{arguments}");
    }
}

fn wrong_command_lines_are_refused(sandbox: &Sandbox) {
    sandbox.write("a.cpp", HELLO);
    let cases = [
        ("", "no input files"),
        ("b.cpp", "cannot read 'b.cpp': No such file or directory"),
        ("a.cpp -o", "'-o' needs a value"),
        ("a.cpp -o missing/a", "cannot write 'missing/a'"),
        ("a.cpp -funsigned-char", "'-funsigned-char' is not supported"),
        ("a.cpp -fsanitize=thread", "not supported"),
        ("a.cpp -m32", "not supported"),
        ("a.cpp --coverage", "'--coverage'"),
        ("a.cpp -std=c11", "no C++ standard"),
        ("-x c a.cpp", "only C++"),
        ("-c a.cpp a.cpp -o a.o", "'-o' names one file"),
        ("lower a.cpp --emit pdf", "possible values: c, clif, asm"),
    ];
    for (arguments, message) in cases {
        sandbox.glassc(arguments).refuses(message);
    }
    assert_eq!(sandbox.files(), ["a.cpp"]);
}

fn sources_objects_and_libraries_link(sandbox: &Sandbox) {
    for (value, name) in (1..).zip(["one", "two", "three", "four"]) {
        sandbox.write(&format!("{name}.cpp"), format!("int {name}() {{ return {value}; }}\n"));
    }
    sandbox.write("all.h", "int one(), two(), three(), four();\n");
    sandbox.write("main.cpp", "#include \"all.h\"\nint main() { return one() + two() + three() + four(); }\n");
    sandbox
        .shell("glassc -c two.cpp three.cpp && ar rc libthree.a three.o && glassc -fPIC -shared four.cpp -o libfour.so")
        .is_quiet();
    for kind in ["-pie", "-no-pie -pthread"] {
        sandbox
            .glassc(&format!("{kind} main.cpp all.h one.cpp two.o -L. -lthree -l four -Wl,-rpath,$ORIGIN -o app"))
            .is_quiet();
        sandbox.shell("./app").exits(10);
    }
}

fn a_shared_library_exports_what_gxx_would(sandbox: &Sandbox) {
    let source = r#"#define API __attribute__((visibility("default")))
        #define LOCAL __attribute__((visibility("hidden")))
        struct API Open { Open(); virtual ~Open(); static int count; LOCAL void detail(); struct Inner { void f(); }; };
        struct Plain { virtual void f(); API void g(); };
        Open::Open() {} Open::~Open() {} int Open::count; void Open::detail() {} void Open::Inner::f() {}
        void Plain::f() {} void Plain::g() {}
        API extern int shown; int shown, unmarked; LOCAL int secret;
        namespace outer API { int inside() { return 0; } }
        #pragma GCC visibility push(default)
        #include "pushed.h"
        #pragma GCC visibility pop
        void popped() {}"#;
    sandbox.write("a.cpp", source);
    sandbox.write("pushed.h", "void pushed() {}\n");
    for flag in ["-fvisibility=default", "-fvisibility=hidden"] {
        let exports =
            |compiler| sandbox.shell(&format!("{compiler} {flag} -fPIC -shared a.cpp && nm -Dj --defined-only a.out"));
        exports("glassc").prints(&exports("g++").succeeds().stdout);
    }
}

fn response_files_and_standard_input(sandbox: &Sandbox) {
    sandbox.write("outer", "-E -P\r\n@inner\r\n");
    sandbox.write("inner", "'-DA=\"a b\"' -DB=c\\ d");
    sandbox.shell("echo A B | glassc @outer -x c++ -").prints("\"a b\" c d\n");
    sandbox.write("loop", "@loop");
    sandbox.glassc("@loop").refuses("response files");
}

fn inputs_are_never_overwritten(sandbox: &Sandbox) {
    let source = "#include \"a.h\"\n";
    sandbox.write("a.cpp", source);
    sandbox.write("a.h", HELLO);
    sandbox.shell("ln -s a.cpp link").succeeds();
    for arguments in
        ["a.cpp -o a.cpp", "-c a.cpp -o link", "-E a.cpp -o ./a.h", "lower a.cpp -o a.cpp", "-c a.cpp -MD -MF a.h"]
    {
        sandbox.glassc(arguments).refuses("would overwrite the input");
    }
    assert_eq!((sandbox.read("a.cpp"), sandbox.read("a.h")), (source.into(), HELLO.into()));
}

fn a_failed_build_keeps_the_old_output(sandbox: &Sandbox) {
    sandbox.write("app", "old");
    for source in ["#error no\n", "int main() { return x; }", "int f(); int main() { return f(); }"] {
        sandbox.write("a.cpp", source);
        sandbox.glassc("a.cpp -o app").refuses("error");
        assert_eq!(sandbox.read("app"), b"old");
        assert_eq!(sandbox.files(), ["a.cpp", "app"]);
    }
}

/// A limit on the size of files stands in for the disk. Its signal, when not ignored, stands in for Ctrl-C.
fn a_full_disk_leaves_nothing_behind(sandbox: &Sandbox) {
    sandbox.write("a.cpp", HELLO);
    sandbox.write("out", "old");
    sandbox.shell("trap '' XFSZ; ulimit -f 1; glassc -E a.cpp -o out").refuses("cannot write 'out'");
    assert!(sandbox.shell("ulimit -c 0; ulimit -f 1; glassc -E a.cpp -o out").status > 128);
    assert_eq!(sandbox.read("out"), b"old");
    assert_eq!(sandbox.files(), ["a.cpp", "out"]);
    sandbox.shell("glassc -E a.cpp > /dev/full").refuses("No space left");
}

fn a_closed_pipe_is_quiet(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "word\n".repeat(50_000));
    sandbox.shell("glassc -E -P a.cpp | head -n 1").is_quiet().prints("word\n");
}

fn devices_and_links_are_written_through(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "text\n");
    sandbox.write("target", "old");
    sandbox.shell("mkfifo pipe; glassc -E -P a.cpp -o pipe & cat pipe; wait; test -p pipe").prints("text\n");
    sandbox.shell("ln -s target link && glassc -E -P a.cpp -o link && test -L link && cat target").prints("text\n");
}

fn warnings_follow_their_flags(sandbox: &Sandbox) {
    let ordered =
        "#define BOTH(one, two) first(two), second(one)\nstruct A { int first, second; A() : BOTH(1, 2) {} } a;";
    sandbox.write("ordered.cpp", ordered);
    sandbox.glassc("-c -Wall ordered.cpp").is_quiet();
    sandbox.write("a.cpp", "#warning careful\n");
    for flags in ["", "-Wno-cpp -Wcpp", "-Werror -Wno-error=cpp"] {
        sandbox.glassc(&format!("-E a.cpp {flags}")).succeeds().says("a.cpp:1:1: warning: #warning careful [-Wcpp]");
    }
    for flags in ["-w -Werror", "-Wall -Wno-cpp", "-Wno-cpp -Wno-such-warning"] {
        sandbox.glassc(&format!("-E a.cpp {flags}")).is_quiet();
    }
    for flags in ["-Werror", "-Werror=cpp"] {
        sandbox.glassc(&format!("-E a.cpp {flags}")).refuses("error: #warning careful [-Werror=cpp]");
    }
    let source = r#"#pragma GCC diagnostic push
        #pragma GCC diagnostic ignored "-Wcpp"
        #warning one
        #pragma GCC diagnostic pop
        #warning two"#;
    sandbox.write("b.cpp", source);
    assert!(!sandbox.glassc("-fsyntax-only b.cpp").says("#warning two").stderr.contains("one"));
}

fn errors_are_limited_and_in_order(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "#error a\n".repeat(30));
    sandbox.write("b.cpp", "#error b\n");
    let files = |flags: &str| -> String {
        let outcome = sandbox.glassc(&format!("a.cpp b.cpp {flags}"));
        outcome.exits(1).stderr.lines().filter(|line| line.contains(": error: ")).map(|line| &line[..1]).collect()
    };
    assert_eq!(files(""), "a".repeat(20) + "b");
    assert_eq!(files("-fmax-errors=0"), "a".repeat(30) + "b");
}

/// `script` gives its command a terminal.
fn colour_is_for_terminals(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "#error no\n");
    for (environment, is_coloured) in [("TERM=xterm", true), ("TERM=xterm NO_COLOR=1", false), ("TERM=dumb", false)] {
        let outcome = sandbox.shell(&format!("script -qec 'env -u NO_COLOR {environment} glassc a.cpp' /dev/null"));
        assert_eq!(outcome.exits(1).text().contains("\x1b["), is_coloured, "{environment}");
    }
}

fn colour_can_be_forced(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "#error \"\x1b[2J\"\n");
    assert!(!sandbox.glassc("a.cpp").refuses("#error").stderr.contains('\x1b'));
    sandbox.glassc("a.cpp -fdiagnostics-color").refuses("\x1b[1m");
}

fn run_passes_on_input_arguments_and_status(sandbox: &Sandbox) {
    let source = r#"#include <cstdio>
        int main(int count, char** words) {
            std::printf("%c %s %s", std::getchar(), words[1], words[2]);
            return count;
        }"#;
    sandbox.write("a.cpp", source);
    assert_eq!(sandbox.shell("echo x | glassc run a.cpp -O2 -- -o @word").exits(3).text(), "x -o @word");
    assert_eq!(sandbox.files(), ["a.cpp"]);
}

fn run_names_a_fatal_signal(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "int main() { int* volatile nowhere = nullptr; return *nowhere; }");
    sandbox.shell("ulimit -c 0; glassc run a.cpp").exits(139).says("SIGSEGV");
}

/// `cat` ends only when the program, which holds its pipe, has.
fn killing_run_ends_the_program(sandbox: &Sandbox) {
    let source = r#"#include <csignal>
        #include <cstdio>
        #include <unistd.h>
        int main() { std::puts("started"); std::fflush(stdout);
            sleep(2); kill(getppid(), SIGKILL); sleep(60); std::puts("outlived"); }"#;
    sandbox.write("a.cpp", source);
    sandbox.shell("glassc run a.cpp | cat").prints("started\n");
}

fn interrupting_explain_leaves_no_file(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "#include <csignal>\n#include <unistd.h>\nint main() { kill(getppid(), SIGINT); }");
    sandbox.shell("TMPDIR=. env --default-signal=INT glassc explain --run a.cpp -o a.html").exits(130);
    assert_eq!(sandbox.files(), ["a.cpp"]);
}

fn each_standard_is_accepted(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "#include <iostream>\n#include <vector>\nint main() { std::cout << __cplusplus; }");
    for (standard, year) in [("c++98", "199711"), ("gnu++11", "201103"), ("c++14", "201402"), ("c++23", "202302")] {
        sandbox.glassc(&format!("run -std={standard} a.cpp")).is_quiet().prints(year);
    }
    sandbox.glassc("run a.cpp").is_quiet().prints("202002");
    sandbox.write("later.cpp", "template <class T> concept Small = sizeof(T) < 4;");
    sandbox.glassc("-std=c++17 -c later.cpp").refuses("concepts need -std=c++20");
    sandbox.write("lax.cpp", "int* pointer = 1 + 1;");
    sandbox.glassc("-c lax.cpp").refuses("error: ");
    sandbox.glassc("-c lax.cpp -fpermissive").succeeds().says("[-Wpermissive]");
}

fn undefined_symbols_are_explained(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "struct A { static int count; virtual void f(); }; int main() { A a; return A::count; }");
    sandbox
        .glassc("a.cpp")
        .refuses("A::count")
        .says("static data member")
        .says("vtable for A")
        .says("virtual function");
}

fn the_output_does_not_depend_on_threads(sandbox: &Sandbox) {
    sandbox.write("a.cpp", include_str!("../programs/classes/abstract-expression-tree.cpp"));
    let build = |threads| sandbox.shell(&format!("GLASSC_THREADS={threads} glassc -g -O2 a.cpp && cat a.out"));
    build(5).prints(&build(1).is_quiet().stdout);
}

fn preprocessed_text_gives_the_same_code(sandbox: &Sandbox) {
    sandbox.write("a.cpp", include_str!("../programs/object-model/packing-alignment-and-bit-fields.cpp"));
    sandbox
        .shell("glassc -c a.cpp -o direct.o && glassc -E a.cpp -o text.ii && glassc -c text.ii && cmp direct.o text.o")
        .is_quiet();
}
