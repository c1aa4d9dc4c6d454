//! The picture of what the library holds for the program, under both libraries.

use libtest_mimic::Trial;

use super::replay::Recording;
use crate::support::Sandbox;

pub fn trials() -> Vec<Trial> {
    trials![
        shows_the_target_of_a_function,
        shows_a_copy_in_the_library,
        shows_exceptions_and_streams,
        shows_adaptors,
        is_raw_until_it_is_built,
        a_holder_keeps_its_type,
        a_view_has_an_arrow,
        text_that_cannot_be_seen_is_escaped,
        shows_what_has_no_block
    ]
}

fn recordings(sandbox: &Sandbox, source: &str) -> [Recording; 2] {
    ["", "-stdlib=libstdc++"].map(|flags| Recording::of(sandbox, flags, source))
}

fn shows_the_target_of_a_function(sandbox: &Sandbox) {
    let source = "#include <functional>
        std::function<int()> counter() { int n = 0; return [&n] { return ++n; }; }
        int main() {
            long a = 1, b = 2, c = 3;
            std::function<int()> small = counter(), large, copy, empty;
            large = [a, b, c] { return 0; }; copy = large;
            return 0;
        }";
    for picture in recordings(sandbox, source).map(|it| it.at("line", 7)) {
        assert!(picture.find("small.target.n").dangles());
        assert_eq!(["large.c", "copy.b", "empty"].map(|path| picture.find(path).text("value")), ["3", "2", "empty"]);
    }
}

fn shows_a_copy_in_the_library(sandbox: &Sandbox) {
    let source = "#include <algorithm>
        int main() {
            int numbers[] = {1, 2}, sum = 10;
            std::for_each(numbers, numbers + 2, [sum](int n) mutable {
                sum += n;
            });
        }";
    for recording in recordings(sandbox, source) {
        assert_eq!(recording.at("return", 6).find("its closure.sum").text("value"), "11");
        assert!(recording.at("return", 7).cells().all(|cell| cell.text("name") != "in the library"));
    }
}

fn shows_exceptions_and_streams(sandbox: &Sandbox) {
    let source = "#include <iostream>
        #include <vector>
        int main() { std::ostream& out = std::cout;
            try { throw std::runtime_error(\"no\"); } catch (const std::exception& error) {
                out << 1; }
            try { std::vector<int>().at(0); } catch (const std::exception& error) {
                out << 2; }
        }";
    for recording in recordings(sandbox, source) {
        let (own, library) = (recording.at("line", 5), recording.at("line", 7));
        assert_eq!(own.find("out").text("value"), "std::cout");
        let thrown = own.find("error").to().map(|it| (it.text("type"), it.text("value")));
        assert_eq!(thrown, Some(("std::runtime_error", "\"no\"")));
        assert_eq!(library.find("error").to().map(|it| it.text("type")), Some("std::out_of_range"));
    }
}

fn shows_adaptors(sandbox: &Sandbox) {
    let source = "#include <queue>
        #include <stack>
        int main() {
            std::stack<int> stack; stack.push(1); stack.push(2);
            std::priority_queue<int> heap; heap.push(3); heap.push(4);
            std::queue<int> drained; drained.push(5); drained.pop();
            return 0;
        }";
    for picture in recordings(sandbox, source).map(|it| it.at("line", 7)) {
        assert_eq!(["stack", "heap", "drained"].map(|name| picture.find(name).summary()), ["{1 2}", "{4 3}", "{}"]);
        assert!(picture.cells().all(|cell| cell.text("kind") != "array" || cell.number("owner").is_some()));
    }
}

fn is_raw_until_it_is_built(sandbox: &Sandbox) {
    let source = "#include <vector>
        std::vector<int> none() {
            int before = 0;
            std::vector<int> result;
            return result;
        }
        std::vector<int> nothing() { return {}; }
        int main() {
            std::vector<int> first = none(), second = nothing();
            return 0;
        }";
    for recording in recordings(sandbox, source) {
        let state = |event, line, name| recording.at(event, line).find(name).text("state").to_owned();
        assert!(recording.at("line", 4).cells().all(|cell| cell.text("name") != "result"));
        assert_eq!([state("line", 4, "first"), state("line", 7, "second")], ["raw", "raw"]);
        assert_eq!(
            [state("line", 5, "result"), state("return", 7, "second"), state("line", 10, "first")],
            ["", "", ""]
        );
    }
}

fn a_holder_keeps_its_type(sandbox: &Sandbox) {
    let source = "#include <any>
        #include <optional>
        struct Item { int n = 1; Item() {} Item(const Item& other) noexcept : n(other.n) {} };
        int main() {
            Item item; std::optional<Item> maybe = item, copy = maybe; std::any anything = item;
            return 0;
        }";
    for picture in recordings(sandbox, source).map(|it| it.at("line", 6)) {
        assert_eq!(["copy", "anything"].map(|it| picture.find(it).text("type")), ["std::optional<Item>", "std::any"]);
        assert_eq!(picture.find("copy.value.n").text("value"), "1");
    }
}

fn a_view_has_an_arrow(sandbox: &Sandbox) {
    let source = "#include <initializer_list>
        #include <string>
        int main() {
            std::string_view gone = std::string(20, 'x'), literal = \"words\", empty;
            std::initializer_list<int> numbers = {7, 8};
            return 0;
        }";
    for picture in recordings(sandbox, source).map(|it| it.at("line", 6)) {
        let views = ["gone", "literal", "empty", "numbers"].map(|name| picture.find(name));
        assert_eq!(views.map(|view| view.text("value"))[1..], ["\"words\"", "\"\"", "{7, 8}"]);
        assert_eq!(views.map(|view| view.to().is_some()), [true, true, false, true]);
        assert_eq!(views.map(|view| view.dangles()), [true, false, false, false]);
    }
}

fn text_that_cannot_be_seen_is_escaped(sandbox: &Sandbox) {
    let literal = r#""é\r\x1b\xff\u202e\ufeff\"""#;
    let source = format!("#include <string>\nint main() {{ std::string text = {literal};\nreturn 0; }}");
    assert_eq!(Recording::of(sandbox, "", &source).at("line", 3).find("text").text("value"), literal);
}

fn shows_what_has_no_block(sandbox: &Sandbox) {
    let source = "#include <bitset>
        #include <cstdlib>
        #include <vector>
        int main(int, char** arguments) {
            const char* name = arguments[0]; int (*parse)(const char*) = std::atoi;
            std::bitset<6> bits(5); std::vector<bool> flags{true, false, false};
            std::vector<int> numbers{1, 2}; auto last = numbers.rbegin();
            return 0;
        }";
    for picture in recordings(sandbox, source).map(|it| it.at("line", 8)) {
        let values =
            ["arguments", "name", "parse", "bits", "flags", "last.current"].map(|it| picture.find(it).text("value"));
        assert_eq!(values, ["{\"./program\"}", "\"./program\"", "atoi", "000101", "{100}", "past the end"]);
    }
}
