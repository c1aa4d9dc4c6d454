//! `--check`. Each program of `tests/bugs` is reported at its `// bug` line, with each `// cause` line in a note.
//! That correct programs run with no alarm is tested with the golden programs.

use std::collections::BTreeSet;

use libtest_mimic::Trial;

use crate::golden::{Golden, repository};
use crate::support::{Finish, Outcome, Sandbox, needing_packages, trial};

pub fn trials() -> Vec<Trial> {
    let mut trials = trials![
        flushes_the_output_and_exits_with_1,
        is_a_flag_of_any_build,
        reaches_into_shared_libraries,
        trusts_what_gxx_built,
        lets_the_stack_grow_down_on_libstdcxx,
        links_with_objects_that_gcc_sanitized,
        sanitizer_flags_choose_its_parts,
        leaves_an_unchecked_build_alone,
        is_suggested_after_a_crash,
        tells_where_a_program_is_aborted,
        lets_a_traced_program_go_on,
        matches_the_readme,
    ];
    for golden in Golden::all("tests/bugs") {
        let way = |name: &str, flag: &'static str| {
            let golden = golden.clone();
            trial(&format!("{}/{name}", golden.name), move |sandbox| _ = find_bug(&golden, sandbox, flag))
        };
        // Only CI runs these, which keeps `cargo test` quick.
        trials.extend([way("O2", "-O2"), way("libstdc++", "-stdlib=libstdc++")].map(needing_packages));
        trials.push(trial(&format!("{}/O0", golden.name), move |sandbox| {
            let report = without_depths(&find_bug(&golden, sandbox, "-O0").stderr);
            golden.snapshot("stderr", report.as_bytes());
            // Code that can run many times has its tests in line, and any can once the address of `main` is taken.
            sandbox.write("repeated.h", "int main();\nint (*entry)() = main;\n");
            let repeated = find_bug(&golden, sandbox, &format!("-include{}", sandbox.path("repeated.h").display()));
            assert_eq!(without_depths(&repeated.stderr), report);
        }));
    }
    trials
}

fn find_bug(golden: &Golden, sandbox: &Sandbox, flag: &str) -> Outcome {
    let outcome = golden.glassc(sandbox, "run").args(["--check", "-w", flag]).outcome();
    let report = &outcome.exits(1).stderr;
    let line_of = |place: &str| place.split(':').nth(1)?.parse().ok();
    let notes: BTreeSet<usize> = report.lines().filter_map(|line| line_of(line.strip_prefix("note: ")?)).collect();
    assert!(BTreeSet::from_iter(line_of(report)) == golden.marked("bug"), "the bug is on another line:\n{report}");
    assert!(notes.is_superset(&golden.marked("cause")), "no note names the cause:\n{report}");
    outcome
}

/// How deep a recursion gets depends on the machine.
fn without_depths(report: &str) -> String {
    let shorten = |line: &str| match line.strip_suffix(" times over") {
        Some(start) if start.bytes().rev().take_while(u8::is_ascii_digit).count() > 3 => {
            format!("{}many times over\n", start.trim_end_matches(|it: char| it.is_ascii_digit()))
        }
        _ => format!("{line}\n"),
    };
    report.lines().map(shorten).collect()
}

const READER: &str = "int last(const int* values, int count) { return values[count]; }";
const CALLER: &str = "int last(const int*, int);\nint main() { int marks[3] = {}; return last(marks, 3); }";
const OVERRUN: &str = "last.cpp:1:49: error: 'values[count]' reaches past the end of 'marks'";

fn flushes_the_output_and_exits_with_1(sandbox: &Sandbox) {
    sandbox.write(
        "a.cpp",
        r#"#include <cstdio>
#include <iostream>
int main() { std::ios::sync_with_stdio(false); std::cout << "one "; std::printf("two "); int* p = nullptr; return *p; }"#,
    );
    assert!(sandbox.shell("glassc run --check a.cpp 2>&1").exits(1).text().starts_with("one two a.cpp:3:"));
}

fn is_a_flag_of_any_build(sandbox: &Sandbox) {
    sandbox.write("last.cpp", READER);
    sandbox.write("main.cpp", CALLER);
    sandbox.shell("glassc --check -c last.cpp main.cpp && ar rc liblast.a last.o").is_quiet();
    for link in ["--check main.o last.o", "main.o -L. -llast", "-static main.o last.o", "-no-pie main.o last.o"] {
        sandbox.glassc(link).is_quiet();
        sandbox
            .shell("PATH= ./a.out")
            .refuses(OVERRUN)
            .says("note: main.cpp:2:40: last(const int*, int) was called here");
    }
}

fn reaches_into_shared_libraries(sandbox: &Sandbox) {
    sandbox.write("last.cpp", READER);
    sandbox.write("main.cpp", CALLER);
    sandbox.write("heap.cpp", "int last(const int*, int);\nint main() { return last(new int[3], 3); }");
    sandbox.glassc("--check -shared -fPIC last.cpp -o liblast.so").is_quiet();
    sandbox.shell("glassc --check main.cpp ./liblast.so && ./a.out").refuses(OVERRUN);
    sandbox.shell("glassc heap.cpp ./liblast.so && ./a.out").refuses("last.cpp:1:49: error:");
}

fn trusts_what_gxx_built(sandbox: &Sandbox) {
    let header = "#include <vector>\nstruct Item { int id; bool ok; unsigned char code; long* more;\n\
        bool is_good() { return ok; } };\n\
        void fill(Item*, int, std::vector<int>&); void drop(Item*); Item* make();\n";
    sandbox.write(
        "fill.cpp",
        format!(
            "{header}void fill(Item* items, int n, std::vector<int>& ids) {{
                for (int i = 0; i < n; i++) items[i] = {{i, true, (unsigned char)i, nullptr}}, ids.push_back(i);
            }}
            void drop(Item* item) {{ delete item; }}
            Item* make() {{ return new Item{{1}}; }}"
        ),
    );
    sandbox.write(
        "main.cpp",
        format!(
            "{header}int main() {{
                Item* items = new Item[256];
                std::vector<int> ids(256);
                ids.clear();
                fill(items, 256, ids);
                int sum = 0;
                for (int id : ids) sum += items[id].ok && !items[id].more && items[id].code == items[id].id;
                delete[] items;
                drop(new Item);
                delete make();
                return sum != 256;
            }}"
        ),
    );
    sandbox.shell("g++ -O2 -c fill.cpp && glassc --check main.cpp fill.o && ./a.out").is_quiet();
    let late = "int main() { Item* item = make(); drop(item); return item->is_good(); }";
    sandbox.write("late.cpp", format!("{header}{late}"));
    sandbox.shell("glassc --check late.cpp fill.o && ./a.out").refuses("uses an Item after it has been freed");
}

/// Its `std::less` takes pointers by value.
fn lets_the_stack_grow_down_on_libstdcxx(sandbox: &Sandbox) {
    let program = repository().join("tests/programs/no-false-alarm/direction-of-the-stack.cpp");
    sandbox.write("a.cpp", std::fs::read_to_string(program).unwrap());
    assert_eq!(sandbox.glassc("run --check -stdlib=libstdc++ a.cpp").exits(0).text(), "1 1\n");
}

fn links_with_objects_that_gcc_sanitized(sandbox: &Sandbox) {
    sandbox.write("part.c", "int twice(int n) { int pair[2] = {n, n}; return pair[0] + pair[n & 1]; }");
    sandbox.write("main.cpp", "extern \"C\" int twice(int);\nint main(int count, char**) { int* p = new int(twice(2)); delete p; return count > 1 ? *p : 0; }");
    let flags = "-fsanitize=address,undefined";
    sandbox.shell(&format!("gcc {flags} -c part.c && glassc {flags} -w main.cpp part.o && ./a.out")).is_quiet();
    sandbox.shell("./a.out again").refuses("an int that was deleted");
}

fn sanitizer_flags_choose_its_parts(sandbox: &Sandbox) {
    sandbox.write("overflow.cpp", "int main(int count, char**) { return 2147483647 + count > 0; }");
    sandbox.write("deleted.cpp", "int main() { int* p = new int(0); delete p; return *p & 0; }");
    sandbox.write("leak.cpp", "int main() { new int; }");
    for (flags, found) in [
        ("-fsanitize=undefined", "overflow"),
        ("-fsanitize=undefined -fwrapv", ""),
        ("-fsanitize=address", "deleted leak"),
        ("-fsanitize=leak", "leak"),
        ("-fsanitize=address,undefined -fno-sanitize=leak -fno-sanitize-recover=all", "overflow deleted"),
        ("--check -fno-sanitize=all", ""),
    ] {
        for bug in ["overflow", "deleted", "leak"] {
            let outcome = sandbox.glassc(&format!("run -w {flags} {bug}.cpp"));
            assert!(
                outcome.stderr.contains(": error: ") == found.contains(bug),
                "{flags} on {bug}:\n{}",
                outcome.stderr
            );
        }
    }
}

fn leaves_an_unchecked_build_alone(sandbox: &Sandbox) {
    sandbox.write("last.cpp", READER);
    sandbox.write("main.cpp", CALLER);
    sandbox.glassc("main.cpp last.cpp").is_quiet();
    assert!(!String::from_utf8_lossy(&sandbox.read("a.out")).contains("__glassc_"));
}

fn is_suggested_after_a_crash(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "int main() { int* volatile nowhere = nullptr; return *nowhere; }");
    sandbox.glassc("run a.cpp").exits(139).says("'glassc run --check' can name the bug");
}

fn tells_where_a_program_is_aborted(sandbox: &Sandbox) {
    let source = "#include <string>\nint length(const char* text) {\nreturn std::string(text).size();\n}\n\
        int main() {\nreturn length(nullptr);\n}";
    sandbox.write("a.cpp", source);
    let outcome = sandbox.glassc("run --check a.cpp");
    outcome.exits(134).says("std::logic_error").says("note: a.cpp:3:").says("was here when it was aborted");
    outcome.says("note: a.cpp:6:8: length(const char*) was called here");
}

fn lets_a_traced_program_go_on(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "int main() {\nint* p = new int(7);\ndelete p;\nint n = *p;\ndelete p;\nreturn n;\n}");
    sandbox.glassc("run --trace -w a.cpp").exits(7).says("an int that was deleted").says("deleted a second time");
}

fn matches_the_readme(sandbox: &Sandbox) {
    sandbox.write(
        "zoo.cpp",
        std::fs::read_to_string(repository().join("tests/bugs/zoo.cpp")).unwrap().replace(" // bug", ""),
    );
    let report = sandbox.glassc("run --check zoo.cpp").stderr;
    let readme = std::fs::read_to_string(repository().join("README.md")).unwrap();
    assert!(readme.contains(&format!("$ glassc run --check zoo.cpp\n{report}```")), "the README lacks:\n{report}");
}
