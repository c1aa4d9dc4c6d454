//! The steps of the memory picture: the states that they show, and the limits of a recording.

mod golden;
mod library;
mod replay;
mod truth;

use libtest_mimic::Trial;

use self::replay::Recording;
use crate::support::{Sandbox, needing_packages};

pub fn trials() -> Vec<Trial> {
    let mut trials = trials![
        follows_the_states_of_objects_and_their_parts,
        an_abandoned_object_is_gone,
        a_library_base_has_its_own_vptr,
        shows_a_growing_vector,
        shows_what_was_moved_from,
        shows_a_suspended_coroutine,
        shows_what_is_returned,
        shows_each_member_of_a_union_and_no_added_variable,
        a_fault_is_the_last_step,
        a_crash_recalls_its_fault,
        ends_on_a_damaged_heap,
        leaks_are_told_at_the_end,
        a_crash_is_the_last_step,
        output_comes_in_true_order,
        survives_wild_pointers,
        a_long_run_keeps_both_ends,
        a_large_heap_and_a_deep_stack_are_abridged,
        follows_threads_and_not_children,
        explain_takes_arguments_and_input,
        explain_keeps_both_ends_of_long_output,
        explain_needs_no_disk,
    ];
    trials.extend(trials![explain_reads_the_terminal].into_iter().map(needing_packages));
    trials.into_iter().chain(library::trials()).chain(truth::trials()).chain(golden::trials()).collect()
}

fn follows_the_states_of_objects_and_their_parts(sandbox: &Sandbox) {
    let source = "struct Engine { int hp = 1; virtual ~Engine() {} };
        struct Car { int id; Engine spare[2]; Car(int i) {
            id = i; } };
        int main() {
            Car* car = new Car(5);
            Car other(6);
            other = *car;
            delete car;
            return 0;
        }";
    let recording = Recording::of(sandbox, "", source);
    let states = |event, line, paths: &[&str]| {
        let picture = recording.at(event, line);
        paths.iter().map(|path| picture.find(path).text("state").to_owned()).collect::<Vec<_>>()
    };
    let fresh = recording.at("new", 5);
    assert!(fresh.cells().filter(|cell| cell.text("type") == "Car").map(|car| car.text("state")).eq(["raw"]));
    let building = recording.at("line", 3);
    assert_eq!(building.find("this").to().map(|car| car.text("state")), Some("building"));
    assert_eq!(states("line", 3, &["this.id", "this.spare.[1]", "this.spare.[1].hp"]), ["raw", "", ""]);
    assert_eq!(building.find("this.spare.[1].vptr").text("value"), "slot 2");
    assert_eq!(states("line", 8, &["other", "other.spare.[0]", "car.id"]), ["", "", ""]);
    assert_eq!(recording.at("line", 8).find("other.id").text("value"), "5");
    assert_eq!(states("line", 9, &["car.id"]), ["freed"]);
    assert!(recording.at("line", 9).find("car").dangles());
    assert!(recording.steps.iter().any(|it| it["event"] == "constructed" && it["part"] == "Car" && it["line"] == 5));
}

fn an_abandoned_object_is_gone(sandbox: &Sandbox) {
    let source = "#include <stdexcept>
        struct Error : std::runtime_error { Error() : std::runtime_error(\"no\") {} };
        struct Account { Account() { throw Error(); } };
        int main() {
            try { Account account; } catch (const Error& error) {
                return 0;
            }
        }";
    let caught = Recording::of(sandbox, "", source).at("line", 6);
    assert!(caught.cells().all(|cell| cell.text("type") != "Account"));
    assert_eq!(caught.find("error.runtime_error").text("state"), "");
    assert_eq!(caught.find("error.runtime_error.exception.vptr").text("value"), "slot 2");
}

fn a_library_base_has_its_own_vptr(sandbox: &Sandbox) {
    let source = "#include <exception>
        struct Loggable { virtual void log() {} virtual ~Loggable() {} };
        struct Error : Loggable, std::exception { const char* what() const noexcept override { return \"\"; } };
        int main() { Error error; }";
    let picture = Recording::of(sandbox, "", source).at("return", 4);
    assert_eq!(
        ["error.Loggable.vptr", "error.exception.vptr"].map(|it| picture.find(it).text("value")),
        ["slot 2", "slot 8"]
    );
}

fn shows_a_growing_vector(sandbox: &Sandbox) {
    let source = "#include <vector>
        struct Item { int n; Item(int n) : n(n) {} Item(const Item& other) : n(other.n) {} ~Item() {} };
        int main() {
            std::vector<Item> items; items.emplace_back(1); Item* first = &items[0];
            items.emplace_back(2);
            return 0;
        }";
    for flags in ["", "-stdlib=libstdc++"] {
        let recording = Recording::of(sandbox, flags, source);
        let growing = recording.at("grow", 5);
        let new_buffer = growing.cells().find(|cell| cell.text("type") == "Item[2]").expect("the new buffer shows");
        assert!(new_buffer.number("owner").is_none() && new_buffer.parts().all(|slot| slot.text("state") == "raw"));
        assert_eq!(growing.find("items").summary(), "{{1}}");
        let grown = recording.at("line", 6);
        assert_eq!(grown.find("items").summary(), "{{1} {2}}");
        assert!(grown.find("first").dangles());
    }
}

fn shows_what_was_moved_from(sandbox: &Sandbox) {
    let source = "#include <string>
        #include <vector>
        int main() {
            std::string text = \"some words\"; std::vector<std::string> all;
            all.push_back(std::move(text));
            text += \"again\";
            return 0;
        }";
    let recording = Recording::of(sandbox, "", source);
    assert_eq!([6, 7].map(|line| recording.at("line", line).find("text").text("state").to_owned()), ["moved", ""]);
}

fn shows_a_suspended_coroutine(sandbox: &Sandbox) {
    let source = "#include <coroutine>
        struct Task { struct promise_type {
            Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
            std::suspend_never initial_suspend() { return {}; } std::suspend_always final_suspend() noexcept { return {}; }
            void return_void() {} void unhandled_exception() {} }; std::coroutine_handle<> handle; };
        Task count(int limit) { for (int i = 0; i < limit; ++i) co_await std::suspend_always{}; }
        int main() {
            Task task = count(5);
            task.handle.resume();
            task.handle.destroy();
        }";
    let recording = Recording::of(sandbox, "-std=c++20", source);
    for (line, i) in [(9, "0"), (10, "1")] {
        let picture = recording.at("line", line);
        assert_eq!(picture.find("task.handle").to().map(|frame| frame.text("state")), Some("suspended"));
        assert_eq!(picture.find("task.handle").to().and_then(|frame| frame.number("line")), Some(6));
        assert_eq!(["task.handle.limit", "task.handle.i"].map(|path| picture.find(path).text("value")), ["5", i]);
    }
    assert!(recording.at("return", 11).find("task.handle").dangles());
}

fn shows_what_is_returned(sandbox: &Sandbox) {
    let source = "#include <string>
        struct Large { long a, b, c; }; struct Small { char c; }; struct Empty {};
        Large large() { return {1, 2, 3}; }
        Small small() { return {'x'}; }
        std::string text() { std::string it = \"hi\"; return it; }
        int& same(int& n) { return n; }
        void nothing() { return void(Empty()); }
        int main() { int n = 4; large(); small(); text(); same(n); nothing(); return n - 4; }";
    let recording = Recording::of(sandbox, "", source);
    let expected = [
        "large() returns Large#1",
        "small() returns {c = 'x'}",
        "text() returns \"hi\"",
        "same(int&) returns 4",
        "nothing() returns",
        "main() returns 0",
    ];
    assert_eq!(recording.texts("return"), expected);
}

fn shows_each_member_of_a_union_and_no_added_variable(sandbox: &Sandbox) {
    let source = "struct Point { int x; }; union Either { Point a, b; int one[1], two[2]; };
        struct Flags { int low : 3; };
        int main(int count, char**) {
            Either either{{7}}; int varying[count + 1]; varying[1] = 5; auto [low] = Flags{1}; Point points[1] = {};
            for (auto& [x] : points)
                return x;
        }";
    let picture = Recording::of(sandbox, "", source).at("line", 6);
    assert_eq!(
        ["a.x", "b.x", "one.[0]", "two.[0]"].map(|it| picture.find(&format!("either.{it}")).text("value")),
        ["7"; 4]
    );
    assert_eq!(picture.find("varying").summary(), "{? 5}");
    let names: Vec<_> = picture.frame().into_iter().flat_map(|frame| frame.parts()).map(|it| it.text("name")).collect();
    assert_eq!(names, ["count", "either", "varying", "the bound object", "points", "x"]);
}

fn a_fault_is_the_last_step(sandbox: &Sandbox) {
    let source = "int main() {
            int* numbers = new int[3]{1, 2, 3};
            delete[] numbers;
            int second = numbers[1];
            numbers = nullptr;
            return 5;
        }";
    let recording = Recording::of(sandbox, "", source);
    let (last, picture) = (recording.last(), recording.last_picture());
    assert!(recording.status == 5 && last["event"] == "fault" && last["line"] == 4, "{last}");
    assert!(picture.find("numbers").dangles());
    assert_eq!(last["about"][1].as_u64(), picture.find("numbers").number("id"));
}

fn a_crash_recalls_its_fault(sandbox: &Sandbox) {
    let source = "int main() { int* gone = new int(1); delete gone;
            int* nowhere = nullptr; int n = *gone;
            return *nowhere; }";
    let recording = Recording::of(sandbox, "", source);
    let last = recording.last();
    assert!(last["line"] == 3 && recording.texts("crash")[0].ends_with("which is null"), "{last}");
    assert_eq!(last["notes"][0]["line"], 2);
}

fn ends_on_a_damaged_heap(sandbox: &Sandbox) {
    let source = "int main() { int* numbers = new int[3]; numbers = new int[3];
            for (int i = -8; i < 0; ++i) numbers[i] = 1 << 30;
        }";
    let recording = Recording::of(sandbox, "", source);
    assert!(recording.status == 0 && recording.last()["event"] == "fault", "{}", recording.last());
}

fn leaks_are_told_at_the_end(sandbox: &Sandbox) {
    let source = "#include <memory>
        struct Node { std::shared_ptr<Node> next; };
        int* kept = new int;
        int main() {
            auto node = std::make_shared<Node>(); node->next = node;
            new int[5];
        }";
    let recording = Recording::of(sandbox, "", source);
    let expected = [
        "never destroyed: Node#1, which is in a cycle of shared_ptr through 'next'",
        "a leak: an array of 5 int made here is never deleted",
    ];
    assert_eq!(recording.texts("leak"), expected);
    assert_eq!(recording.texts("end"), ["the program ends, with 2 leaks"]);
}

fn a_crash_is_the_last_step(sandbox: &Sandbox) {
    for (statement, status, cause) in [
        ("*nowhere = 1;", 139, "which is null"),
        ("assert(nowhere);", 134, "aborts, in 'assert(nowhere)"),
        ("throw 1;", 134, "nothing catches the int"),
        ("std::string().at(1);", 134, "nothing catches the std::out_of_range"),
        ("std::raise(SIGXCPU);", 152, "is stopped here"),
    ] {
        let source = format!(
            "#include <cassert>\n#include <csignal>\n#include <iostream>
            int main() {{ int* nowhere = nullptr; std::cout << \"last words\";\n{statement}\n}}"
        );
        let recording = Recording::of(sandbox, "", &source);
        let last = recording.last();
        assert!(last["event"] == "crash" && last["line"] == 5 && last["output"] == recording.output.len(), "{last}");
        assert!(recording.status == status && recording.output.starts_with(b"last words"), "{statement}");
        assert!(recording.texts("crash")[0].contains(cause), "{last}");
    }
}

fn output_comes_in_true_order(sandbox: &Sandbox) {
    let source = "#include <cstdio>
        #include <iostream>
        int main() {
            std::printf(\"1\"); std::fputs(\"2\", stderr);
            std::ios::sync_with_stdio(false);
            std::cout << 3;
            std::fputs(\"4\", stderr);
        }";
    let mut printed = Vec::new();
    Recording::of(sandbox, "", source)
        .play(|step, _, text| printed.extend((!text.is_empty()).then(|| format!("{text} before {}", step["line"]))));
    assert_eq!(printed, ["12 before 5", "3 before 7", "4 before 8"]);
}

fn survives_wild_pointers(sandbox: &Sandbox) {
    let source = r#"#include <bits/stdc++.h>
        struct All { std::string s; std::vector<std::string> v; std::list<int> l; std::map<int, int> m; std::deque<int> d;
            std::unordered_set<int> u; std::shared_ptr<All> p; std::string_view w; std::vector<bool> b; const char* t;
            std::variant<int, std::string> a; std::forward_list<int> f; All* next; virtual void g() {} };
        int main() {
            All* all = new All;
            unsigned long words[] = {0, 1, 8, ~0ul, 1ul << 47, 1ul << 63, (unsigned long)all, (unsigned long)all + 80, (unsigned long)"text"};
            std::mt19937 random(1);
            for (int round = 0; round < 2000; ++round)
                ((unsigned long*)all)[random() % (sizeof(All) / 8)] = words[random() % 9];
            std::_Exit(7);
        }"#;
    let recording = Recording::of(sandbox, "", source);
    recording.play(|_, _, printed| assert_eq!(printed, ""));
    assert_eq!((recording.status, recording.steps.len() > 4000), (7, true));
}

fn a_long_run_keeps_both_ends(sandbox: &Sandbox) {
    let source = "int main() {
            long sum = 0;
            for (int i = 0; i < 30000; ++i)
                sum += i;
            return *(int*)(sum * 0);
        }";
    let recording = Recording::of(sandbox, "", source);
    let cuts: Vec<_> = recording.steps.iter().filter(|step| step["event"] == "cut").collect();
    let skipped = cuts[0]["skipped"].as_u64().unwrap_or(0) as usize;
    assert!(cuts.len() == 1 && (60_000..60_010).contains(&(skipped + recording.steps.len())), "{cuts:?}");
    assert_eq!(recording.at("crash", 5).find("sum").text("value"), "449985000");
}

fn a_large_heap_and_a_deep_stack_are_abridged(sandbox: &Sandbox) {
    let source = "#include <list>
        void descend(int depth) { if (depth > 0) return descend(depth - 1);
            __builtin_abort(); }
        int main() { std::list<int> many(5000, 7); descend(100); }";
    let picture = Recording::of(sandbox, "", source).at("crash", 3);
    assert_eq!(["many", "depth"].map(|name| picture.find(name).text("value")), ["5000 elements", "0"]);
    let mut more: Vec<_> =
        picture.cells().filter(|cell| cell.text("kind") == "more").map(|it| it.text("value")).collect();
    more.sort();
    assert_eq!(more, ["4000 more blocks", "54 more calls"]);
}

fn follows_threads_and_not_children(sandbox: &Sandbox) {
    let source = "#include <sys/wait.h>\n#include <thread>\n#include <unistd.h>
        int main() { int shared = 0;
            std::thread([&] { shared = 1;
                shared = 2; }).join();
            if (fork() == 0)
                return 0;
            wait(nullptr);
        }";
    let recording = Recording::of(sandbox, "", source);
    let frames = |line| recording.at("line", line).cells().filter(|cell| cell.number("line").is_some()).count();
    assert_eq!((frames(6), frames(7)), (2, 1));
    assert_eq!(recording.at("line", 6).find("shared").text("value"), "1");
    assert!(recording.steps.iter().all(|step| step["line"] != 8) && recording.last()["event"] == "end");
}

const GREETER: &str = "#include <iostream>\n#include <string>
    int main(int, char** arguments) { std::string name; std::cout << \"who? \"; std::cin >> name;
        std::cout << arguments[1] << '_' << name << '\\n'; }";

fn page(sandbox: &Sandbox) -> String {
    String::from_utf8_lossy(&sandbox.read("a.html")).into_owned()
}

fn explain_takes_arguments_and_input(sandbox: &Sandbox) {
    sandbox.write("a.cpp", GREETER);
    sandbox.write("input", "Ada\nunread_line\n");
    sandbox.shell("glassc explain --run a.cpp -o a.html -- hello < input").is_quiet();
    assert!(page(sandbox).contains("who? hello_Ada") && page(sandbox).contains("unread_line"));
}

fn explain_reads_the_terminal(sandbox: &Sandbox) {
    sandbox.write("a.cpp", GREETER);
    let outcome = sandbox.shell("echo Ada | script -qec 'glassc explain --run a.cpp -o a.html -- hello' /dev/null");
    assert!(outcome.succeeds().text().contains("who? hello_Ada"), "{}", outcome.text());
    let page = page(sandbox);
    let (_, output) = page.rsplit_once("who? ").expect("the page has the prompt");
    assert!(output.find("Ada").zip(output.find("hello_Ada")).is_some_and(|(typed, answer)| typed < answer));
}

fn explain_keeps_both_ends_of_long_output(sandbox: &Sandbox) {
    sandbox
        .write("a.cpp", "#include <cstdio>\nint main() { std::printf(\"%s_x%900000d%s_x\", \"first\", 1, \"last\"); }");
    sandbox.glassc("explain --run a.cpp -o a.html").is_quiet();
    let page = page(sandbox);
    assert!(["first_x", "last_x", "The output is cut"].iter().all(|part| page.contains(part)));
    assert!(!page.contains("900013"), "the steps count the output that is kept");
}

fn explain_needs_no_disk(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "int main() { int forty_two = 6 * 7; return forty_two - 42; }");
    assert!(
        sandbox.shell("TMPDIR=/dev/full glassc explain --run a.cpp").is_quiet().text().contains("\"event\":\"end\"")
    );
    sandbox.glassc("explain --run a.cpp -o /dev/full").refuses("No space left");
}
