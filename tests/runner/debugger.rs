//! Programs built with `-g`, under gdb.

use libtest_mimic::Trial;

use crate::support::{Finish, Sandbox, needing_packages};

const PROGRAM: &str = r#"#include <string>
struct Device { int handle = 1; virtual int speed() const { return 10; } static int count; };
int Device::count = 5;
struct Reader : virtual Device { short read = 2; };
struct Writer : virtual Device { unsigned mode : 3; Writer() : mode(6) {} };
namespace io {
enum class State { closed, open };
struct Duplex : Reader, Writer {
    State state = State::open;
    int speed() const override { return 20; }
    int transfer(int bytes, const Reader& from) {
        int total = bytes + from.read;
        return total;
    }
};
}
std::string label(std::string stem) {
    std::string result = stem;
    result += "!";
    return result;
}
int main() {
    io::Duplex duplex;
    alignas(64) double weights[2] = {0.5, 1.5};
    for (int i = 0; i < 1; ++i)
        duplex.transfer(40, duplex);
    for (char i = 'x'; i == 'x'; ++i)
        label("pump");
    int end = 77;
    for (double weight : weights)
        end += weight;
}
"#;

pub fn trials() -> Vec<Trial> {
    let trials = trials![
        breaks_in_a_method_and_prints_virtual_bases,
        steps_by_line_and_over_the_library,
        prints_strings_and_vectors_by_their_contents,
        shows_the_dynamic_type_and_the_vtable,
        containers_are_shown_as_with_gxx,
        finds_each_variable_in_its_own_scope,
        sees_past_the_hidden_variables_of_a_loop,
        gives_a_backtrace_of_optimised_code,
        finds_the_variables_in_the_frame_of_a_coroutine,
    ];
    trials.into_iter().map(needing_packages).collect()
}

/// Runs the commands, and looks for the expected pieces in order.
#[track_caller]
fn session(sandbox: &Sandbox, level: &str, commands: &[&str], expected: &[&str]) {
    session_on(PROGRAM, sandbox, level, commands, expected);
}

#[track_caller]
fn session_on(program: &str, sandbox: &Sandbox, flags: &str, commands: &[&str], expected: &[&str]) {
    sandbox.write("a.cpp", program);
    sandbox.glassc(&format!("-g {flags} a.cpp")).is_quiet();
    let arguments = commands.iter().flat_map(|command| ["-ex", command]);
    let outcome = sandbox.command("gdb").args(["-batch", "-nx"]).args(arguments).arg("a.out").outcome();
    let transcript = outcome.succeeds().text();
    expected.iter().fold(transcript.as_str(), |rest, piece| match rest.split_once(piece) {
        Some((_, after)) => after,
        None => panic!("gdb did not go on to say \"{piece}\":\n{transcript}{}", outcome.stderr),
    });
}

fn breaks_in_a_method_and_prints_virtual_bases(sandbox: &Sandbox) {
    let commands = [
        "break io::Duplex::transfer",
        "run",
        "bt",
        "next",
        "print total",
        "print *this",
        "print from.handle",
        "print speed()",
    ];
    let expected = [
        "io::Duplex::transfer (this=0x",
        "bytes=40, from=...) at a.cpp:12",
        "in main () at a.cpp:26",
        "$1 = 42",
        "<Reader> = {<Device> = {",
        "handle = 1, static count = 5}",
        "read = 2}",
        "mode = 6}, state = io::State::open}",
        "$3 = 1",
        "$4 = 20",
    ];
    session(sandbox, "-O0", &commands, &expected);
}

fn steps_by_line_and_over_the_library(sandbox: &Sandbox) {
    let commands = ["break 28", "run", "step", "step", "step", "print result", "print stem"];
    let expected = ["28\t", "label (", "18\t", "19\t", "20\t", "\"pump!\"", "\"pump\""];
    session(sandbox, "-O0", &commands, &expected);
}

fn finds_each_variable_in_its_own_scope(sandbox: &Sandbox) {
    let commands = ["break 26", "break 28", "run", "print i", "print weights", "continue", "print i"];
    session(sandbox, "-O0", &commands, &["$1 = 0", "$2 = {0.5, 1.5}", "$3 = 120 'x'"]);
}

fn sees_past_the_hidden_variables_of_a_loop(sandbox: &Sandbox) {
    session(sandbox, "-O0", &["break 31", "run", "print end"], &["$1 = 77"]);
}

fn gives_a_backtrace_of_optimised_code(sandbox: &Sandbox) {
    session(sandbox, "-O2", &["break main", "run", "bt"], &["#0  main () at a.cpp:"]);
}

fn prints_strings_and_vectors_by_their_contents(sandbox: &Sandbox) {
    sandbox.write(
        "a.cpp",
        "#include <string>\n#include <vector>\nint main() {\n\
         std::vector<std::string> names{\"pump\", \"valve\"};\nstd::vector<bool> flags(3);\n\
         auto last = names.end() - 1;\n\
         return last->size();\n}\n",
    );
    sandbox.glassc("-g a.cpp").is_quiet();
    let shown = sandbox.shell("gdb -batch -ex 'break 7' -ex run -ex 'info locals' -ex 'print names[0]' ./a.out 2>&1");
    let shown = shown.succeeds().text();
    for wanted in
        [r#"names = std::vector of length 2, capacity 2 = {"pump", "valve"}"#, r#"last = "valve""#, r#"$1 = "pump""#]
    {
        assert!(shown.contains(wanted) && !shown.contains("Python"), "{wanted} is wanted in {shown}");
    }
}

fn shows_the_dynamic_type_and_the_vtable(sandbox: &Sandbox) {
    let program = "struct Base { virtual int f() { return 0; } };
        namespace { template <class T, class U = long> struct Derived : Base { T extra = 7; int f() { return extra; } }; }
        int main() { Base* p = new Derived<unsigned>;
            return p->f(); }";
    let commands = ["set print object on", "break 4", "run", "print *p", "info vtbl p"];
    let expected = ["Derived<unsigned int, long>) {", "extra = 7}", "[0]: ", "Derived<unsigned int, long>::f()>"];
    session_on(program, sandbox, "-O0", &commands, &expected);
}

fn containers_are_shown_as_with_gxx(sandbox: &Sandbox) {
    let headers = "deque forward_list list map memory optional set stack string string_view tuple unordered_map vector";
    let includes: String = headers.split(' ').map(|header| format!("#include <{header}>\n")).collect();
    let program = r#"struct alignas(16) Wide { int n; };
        void stop() {}
        int main() {
            std::map<int, std::string> map{{1, "one"}, {2, "two"}, {3, "three"}};
            std::multiset<std::tuple<char, long>> set{{'a', 1}};
            std::unordered_map<std::string, Wide> table{{"key", {4}}};
            std::list<Wide> list{{5}, {6}};
            std::forward_list<int> chain{7, 8};
            std::stack<int> stack({9, 10});
            std::vector<bool> bits{true, false};
            std::string_view view = "seen";
            std::optional<int> some = 11, none;
            auto shared = std::make_shared<int>(12);
            std::weak_ptr<int> weak = shared;
            auto unique = std::make_unique<Wide>(Wide{13});
            stop();
        }"#;
    sandbox.write("a.cpp", includes + program);
    let transcript = |compiler: &str| {
        let debug = "gdb -batch -ex 'break stop' -ex run -ex up -ex 'info locals' -ex 'print unique->n' a.out 2>&1";
        sandbox.shell(&format!(
            "{compiler} -g a.cpp && {debug} | sed -n '/^map = /,$s/0x[0-9a-f]*//g;/^map = /,$p' | sort"
        ))
    };
    let expected = transcript("g++ -std=c++17");
    assert!(expected.succeeds().text().contains(r#"[3] = "three""#));
    transcript("glassc").prints(&expected.stdout);
    transcript("glassc -stdlib=libstdc++").prints(&expected.stdout);
}

fn finds_the_variables_in_the_frame_of_a_coroutine(sandbox: &Sandbox) {
    let program = r#"#include <generator>
        struct Counter {
            int step = 5;
            std::generator<int> count(int rounds, const int& base) {
                int total = base, marks[2] = {7, 8};
                for (int i = 0; i < rounds; ++i)
                    co_yield total += step;
                for (char i = 'x'; i == 'x'; ++i) {
                    co_yield marks[0];
                    total += i;
                }
            }
        };
        int main() { Counter counter; int base = 30; for (int each : counter.count(2, base)) {} }"#;
    let prints = ["print i", "print total", "print marks", "print rounds", "print base + 0", "print step"];
    let commands = [&["break 7 if i == 1", "break 10", "run", "print i", "continue"][..], &prints].concat();
    let expected = ["$1 = 1", "$2 = 120 'x'", "$3 = 40", "$4 = {7, 8}", "$5 = 2", "$6 = 30", "$7 = 5"];
    session_on(program, sandbox, "-std=c++23", &commands, &expected);
}
