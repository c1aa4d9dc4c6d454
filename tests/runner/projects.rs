//! The views of several sources, and of a project that a `compile_commands.json` describes.

use libtest_mimic::Trial;
use serde_json::{Value, json};

use crate::support::{Sandbox, needing_packages};

pub fn trials() -> Vec<Trial> {
    let mut trials = trials![
        sources_share_one_listing,
        full_listing_of_several_sources_runs,
        libraries_may_differ_between_sources,
        empty_class_takes_no_register,
        layouts_are_ranked,
        any_compilers_commands_serve,
        failures_withhold_nothing_else,
        no_input_is_overwritten,
        bad_databases_are_named
    ];
    trials.extend(trials![cmake_project_in_every_view].into_iter().map(needing_packages));
    trials
}

fn write_project(sandbox: &Sandbox) {
    sandbox.write(
        "include/shape.h",
        "#pragma once\n#include <string>\nconst int corners = 4;\n\
         struct Shape {\n    char tag;\n    long side;\n    char mark;\n    Shape(int side);\n    virtual ~Shape();\n\
         long area() const;\n    long area(int times) const;\n    long width() const { return side; }\n};\n\
         struct Label { std::string text; };\nextern int built;\n",
    );
    sandbox.write(
        "shape.cpp",
        "#include <shape.h>\nint built;\nstatic int helper() { return 1; }\nstatic Label label{\"shape\"};\n\
         Shape::Shape(int side) : tag('s'), side(side), mark(0) { built += helper(); }\nShape::~Shape() {}\n\
         long Shape::area() const { return side * width(); }\n\
         long Shape::area(int times) const { return times * area() + label.text.size(); }\n",
    );
    sandbox.write(
        "main.cpp",
        "#include <shape.h>\n#include <cstdio>\nstatic int helper() { return SIDE; }\nstatic Label label{\"main\"};\n\
         struct Square : Shape { using Shape::Shape; };\n\
         int main() {\n    Square square(helper());\n\
         std::printf(\"%ld %ld %d %s\\n\", square.area(2), square.width(), built, label.text.c_str());\n}\n",
    );
}

const SOURCES: &str = "main.cpp shape.cpp -Iinclude -DSIDE=3";
const OUTPUT: &str = "23 3 1 main\n";

fn write_database(sandbox: &Sandbox, commands: &[(&str, &str)]) {
    let entry = |&(file, command): &(&str, &str)| json!({"directory": sandbox.path("build"), "file": format!("../{file}"), "command": command});
    sandbox.write("build/compile_commands.json", Value::from_iter(commands.iter().map(entry)).to_string());
}

#[track_caller]
fn assert_once(text: &str, parts: &[&str]) {
    for part in parts {
        assert_eq!(text.matches(part).count(), 1, "{part} in:\n{text:.6000}");
    }
}

fn assert_every_view(sandbox: &Sandbox, sources: &str) {
    let listing = sandbox.glassc(&format!("lower {sources}")).is_quiet().text();
    let definitions = ["struct Shape {", "/* Shape::width() const */", "/* Shape::area(int) const */", "/* main() */"];
    assert_once(&listing, &definitions);
    assert_once(&listing, &["int corners"]);
    assert!(!listing.contains("Defined elsewhere") && listing.matches("/* helper() */").count() == 2, "{listing}");
    let layout = sandbox.glassc(&format!("layout {sources} Shape Square")).is_quiet().text();
    assert_once(&layout, &["struct Shape ", "struct Square ", "in the order side, tag, mark"]);
    let page = sandbox.glassc(&format!("explain --run {sources}")).is_quiet().text();
    assert!(page.contains(OUTPUT.trim_end()) && page.contains("Shape::area(int) const"));
}

fn sources_share_one_listing(sandbox: &Sandbox) {
    write_project(sandbox);
    assert_every_view(sandbox, SOURCES);
    assert_once(&sandbox.glassc(&format!("lower {SOURCES} --emit asm --only main")).is_quiet().text(), &["ret"]);
    sandbox.glassc(&format!("layout {SOURCES} Sqare")).refuses("did you mean 'Square'");
    sandbox.glassc(&format!("lower {SOURCES} --emit asm --only widht")).refuses("did you mean 'Shape::width'");
}

fn full_listing_of_several_sources_runs(sandbox: &Sandbox) {
    write_project(sandbox);
    sandbox.shell(&format!("glassc lower --full {SOURCES} -o a.c && gcc -w a.c -lstdc++ && ./a.out")).prints(OUTPUT);
}

/// `<regex>` makes its source take libstdc++'s own headers.
fn libraries_may_differ_between_sources(sandbox: &Sandbox) {
    sandbox.write("a.h", "#include <string>\n#include <vector>\nstruct Log { std::vector<std::string> lines; };");
    sandbox.write("a.cpp", "#include \"a.h\"\nvoid fill(Log& log) { log.lines = {\"one\", \"two\"}; }");
    sandbox.write(
        "b.cpp",
        "#include <regex>\n#include \"a.h\"\nvoid fill(Log&);\nint main() { Log log{{\"x\"}}; fill(log); return log.lines.size(); }",
    );
    let listing = sandbox.glassc("lower a.cpp b.cpp").is_quiet().text();
    assert_once(&listing, &["/* Log: 24 bytes */"]);
    assert!(!listing.contains("string_2") && !listing.contains("dtor_2"), "{listing}");
    sandbox.shell("glassc lower --full a.cpp b.cpp -o a.c && gcc -w a.c -lstdc++ && ./a.out").exits(2);
}

fn empty_class_takes_no_register(sandbox: &Sandbox) {
    let shared = "struct Tag {}; int ours(Tag, int a); int theirs(Tag, int a);";
    sandbox.write("a.cpp", format!("{shared} int ours(Tag tag, int a) {{ return theirs(tag, a + 1); }}"));
    sandbox.write(
        "b.cpp",
        format!("{shared} int theirs(Tag, int a) {{ return a * 2; }} int main() {{ return ours({{}}, 20); }}"),
    );
    sandbox.shell("glassc lower --full a.cpp -o a.c && gcc -w -c a.c && g++ b.cpp a.o && ./a.out").exits(42);
}

fn layouts_are_ranked(sandbox: &Sandbox) {
    write_project(sandbox);
    let commands = [
        ("main.cpp", "c++ -I ../include -DSIDE=3 -o m.o -c ../main.cpp"),
        ("shape.cpp", "c++ -I../include -c ../shape.cpp"),
    ];
    write_database(sandbox, &commands);
    sandbox.glassc("layout -p build").is_quiet().prints(
        "padding  size  reordered  class   defined at\n\
         \x20    14    32         24  Shape   include/shape.h:4\n\
         \x20    14    32          -  Square  main.cpp:5\n\
         \x20     0    32          -  Label   include/shape.h:14\n\
         \nClasses under itanium: 3. With padding: 2. Smaller in another order, which naming the class shows: 1.\n",
    );
    let document: Value = serde_json::from_slice(&sandbox.glassc("layout -p build --format json").stdout).unwrap();
    let first = &document["classes"][0];
    assert_eq!((&first["file"], &first["line"]), (&json!("include/shape.h"), &json!(4)));
    // Only the source that has the constructor can vouch for another order.
    assert!(sandbox.glassc("layout -p build main.cpp Shape").is_quiet().text().contains("are not in sight"));
}

fn any_compilers_commands_serve(sandbox: &Sandbox) {
    write_project(sandbox);
    sandbox.write("build/flags.rsp", "-I../include");
    write_database(
        sandbox,
        &[
            ("main.cpp", "cl.exe /nologo /I../include /DSIDE=3 /std:c++17 /EHsc /Fomain.obj /c ../main.cpp"),
            (
                "shape.cpp",
                "ccache clang++ @flags.rsp -Xclang -fno-pch-timestamp -Weverything -stdlib=libc++ -c ../shape.cpp",
            ),
            ("plain.c", "cc -c ../plain.c"),
        ],
    );
    let outcome = sandbox.glassc("layout -p build/compile_commands.json");
    assert_once(&outcome.succeeds().says("left out: -fno-pch-timestamp").text(), &["Shape ", "Square "]);
}

fn failures_withhold_nothing_else(sandbox: &Sandbox) {
    sandbox.write("good.cpp", "struct Good { int a; }; int good() { return 1; }");
    sandbox
        .write("body.cpp", "struct Whole { char c; long l; int f() { return absent; } }; struct Torn { Absent a; };");
    sandbox.write("base.cpp", "struct Orphan : Absent { int a; };");
    sandbox.write("header.cpp", "#include \"absent.h\"\n");
    let outcome = sandbox.glassc("layout header.cpp body.cpp base.cpp good.cpp");
    let text = outcome.refuses("absent.h").says("body.cpp:1").text();
    assert_once(&text, &["size 4,", "size 16,", "the layout of Torn under", "the layout of Orphan under"]);
    assert_once(&sandbox.glassc("lower body.cpp good.cpp").refuses("body.cpp:1").text(), &["/* good() */"]);
}

fn no_input_is_overwritten(sandbox: &Sandbox) {
    sandbox.write("a.h", "struct A {};");
    sandbox.write("sound.cpp", "#include \"a.h\"\n");
    sandbox.write("faulty.cpp", "#include \"a.h\"\n#error no\n");
    sandbox.write("other.cpp", "struct B {};");
    for includer in ["sound.cpp", "faulty.cpp"] {
        sandbox.glassc(&format!("layout {includer} other.cpp -o a.h")).refuses("would overwrite the input 'a.h'");
        assert_eq!(sandbox.read("a.h"), b"struct A {};");
    }
    write_database(sandbox, &[("other.cpp", "c++ -c ../other.cpp")]);
    sandbox.glassc("layout -p build -o build/compile_commands.json").refuses("would overwrite");
}

fn bad_databases_are_named(sandbox: &Sandbox) {
    sandbox.glassc("layout -p build").refuses("CMAKE_EXPORT_COMPILE_COMMANDS");
    for (text, complaint) in [("{", "is no compilation database"), ("[{}]", "lacks its file"), ("[]", "lists no C++")] {
        sandbox.write("build/compile_commands.json", text);
        sandbox.glassc("lower -p build").refuses(complaint);
    }
    write_database(sandbox, &[("a.cpp", "c++ -fshort-enums -c ../a.cpp")]);
    sandbox.glassc("layout -p build").refuses("'-fshort-enums' is not supported");
}

fn cmake_project_in_every_view(sandbox: &Sandbox) {
    write_project(sandbox);
    sandbox.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.16)\nproject(shapes CXX)\nadd_library(shape shape.cpp)\n\
         target_include_directories(shape PUBLIC include)\nadd_executable(app main.cpp)\n\
         target_compile_definitions(app PRIVATE SIDE=3)\ntarget_link_libraries(app shape)\n",
    );
    sandbox.shell("CXX=g++ cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_BUILD_TYPE=Release").succeeds();
    assert_every_view(sandbox, "-p build");
}
