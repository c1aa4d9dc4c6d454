//! `glassc run --trace`, beyond the snapshots in tests/views/trace.

use libtest_mimic::Trial;
use serde_json::{Value, json};

use crate::support::{Finish, Sandbox, assert_same};

pub fn trials() -> Vec<Trial> {
    trials![
        matches_the_manual,
        leaves_the_program_alone,
        follows_objects_across_files_and_threads,
        tells_of_slices_and_of_owners_that_the_library_makes,
        is_a_flag_of_any_build,
        a_full_disk_is_an_error,
        writes_json_up_to_a_limit,
    ]
}

/// The first block of this language in docs/trace.md.
fn example(language: &str) -> &'static str {
    let manual = include_str!("../../docs/trace.md");
    let (_, rest) = manual.split_once(&format!("```{language}\n")).expect("the manual has such a block");
    rest.split_once("```").expect("the block ends").0
}

fn matches_the_manual(sandbox: &Sandbox) {
    sandbox.write("shop.cpp", example("cpp"));
    let outcome = sandbox.glassc("run -w --trace shop.cpp");
    assert_same(outcome.succeeds().stderr.as_bytes(), example("text").as_bytes(), "the trace");
}

fn leaves_the_program_alone(sandbox: &Sandbox) {
    sandbox.write(
        "a.cpp",
        r#"#include <cerrno>
        #include <cstdio>
        #include <cstdlib>
        int allocations;
        void* operator new(std::size_t size) { ++allocations; return std::malloc(size); }
        struct Job { Job() { errno = 7; } virtual ~Job() {} };
        int main() { Job job; std::printf("%d %d\n", allocations, errno); return 3; }"#,
    );
    let outcome = sandbox.glassc("run --trace a.cpp");
    assert_eq!(outcome.exits(3).says("destroy Job#1 (job)").text(), "0 7\n");
}

fn follows_objects_across_files_and_threads(sandbox: &Sandbox) {
    sandbox
        .write("job.h", "namespace work { template <class T> struct Job { virtual void run(); virtual ~Job() {} }; }");
    let job = "#include \"job.h\"\ntemplate <> void work::Job<int>::run() {}\n\
        work::Job<int>* make() { return new work::Job<int>; }";
    sandbox.write("job.cpp", job);
    sandbox.write(
        "main.cpp",
        "#include <thread>\n#include \"job.h\"\nwork::Job<int>* make();\nstruct Other { Other() {} } other;\n\
         int main() { auto job = make(); std::thread([=] { job->run(); delete job; }).join(); }",
    );
    let outcome = sandbox.glassc("run --trace=Job main.cpp job.cpp");
    outcome.succeeds().says("on work::Job<int>#1: vptr[0] is work::Job<int>::run()").says("destroy work::Job<int>#1");
    assert!(!outcome.stderr.contains("Other") && !outcome.stderr.contains("never"), "{}", outcome.stderr);
}

fn tells_of_slices_and_of_owners_that_the_library_makes(sandbox: &Sandbox) {
    sandbox.write(
        "a.cpp",
        "#include <memory>
        struct Pet { int age = 1; }; struct Dog : Pet {};
        int main() {
            auto dog = std::make_shared<Dog>(); std::weak_ptr<Pet> watcher = dog;
            auto locked = watcher.lock(); auto cast = std::static_pointer_cast<Dog>(locked);
            Pet slice = *dog; Dog twin = *dog;
        }",
    );
    for library in ["", "-stdlib=libstdc++"] {
        let outcome = sandbox.glassc(&format!("run -w --trace {library} a.cpp"));
        outcome.says("'locked' shares Dog#1, which makes 2 owners").says("'cast' shares Dog#1, which makes 3 owners");
        outcome.says("(slice), bit by bit; the rest of Dog#1 is sliced off").says("(twin), bit by bit\n");
        assert!(!outcome.stderr.contains("'dog' shares"), "{}", outcome.stderr);
    }
}

fn is_a_flag_of_any_build(sandbox: &Sandbox) {
    sandbox.write(
        "job.cpp",
        "struct Job { Job() {} }; struct Other { Other() {} }; void work() { Job job; Other other; }",
    );
    sandbox.write("main.cpp", "void work(); int main() { work(); }");
    sandbox.glassc("--trace=Job -c job.cpp").succeeds().is_quiet();
    sandbox.glassc("--trace main.cpp job.o -o app").succeeds().is_quiet();
    let outcome = sandbox.command("./app").outcome();
    assert!(!outcome.succeeds().says("construct Job#1 (job)").stderr.contains("Other"));
}

fn a_full_disk_is_an_error(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "struct Job { Job() {} }; int main() { Job job; }");
    sandbox.glassc("--trace a.cpp").succeeds();
    sandbox
        .shell("GLASSC_TRACE_JSON=/dev/full ./a.out")
        .refuses("cannot write the trace to '/dev/full': No space left");
    sandbox.shell("GLASSC_TRACE_JSON=missing/trace ./a.out").refuses("cannot write the trace to 'missing/trace'");
}

fn writes_json_up_to_a_limit(sandbox: &Sandbox) {
    sandbox.write(
        "a\"b.cpp",
        "struct A { virtual void a() {} }; struct B { virtual void b() {} }; struct C : A, B {};\n\
         int main() { for (int i = 0; i < 100; ++i) C c; }",
    );
    let mut command = sandbox.command(env!("CARGO_BIN_EXE_glassc"));
    command.args(["run", "--trace", "a\"b.cpp"]).env("GLASSC_TRACE_JSON", "trace").env("GLASSC_TRACE_LIMIT", "10");
    command.outcome().succeeds().is_quiet();
    let events: Result<Vec<Value>, _> =
        serde_json::Deserializer::from_slice(&sandbox.read("trace")).into_iter().collect();
    let events = events.expect("each line is JSON");
    assert_eq!((events.len(), &events[10]["event"]), (11, &json!("cut")));
    let expected = json!({"event": "vptr", "depth": 1, "file": "a\"b.cpp", "object": "C#1", "class": "C", "part": "B",
        "offset": 8, "vtable": "_ZTV1C", "index": 5});
    for (key, value) in expected.as_object().into_iter().flatten() {
        assert_eq!(&events[8][key], value, "{key}");
    }
}
