//! glassc in the place of g++: under make, CMake, ccache and distcc, and as an installed binary.

use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::time::Duration;

use libtest_mimic::Trial;
use rustix::process::{Pid, Signal, kill_process};

use crate::golden::repository;
use crate::support::{Finish, GLASSC, Sandbox, needing_packages};

pub fn trials() -> Vec<Trial> {
    let mut trials = trials![the_binary_needs_no_other_tool, the_repository_shows_one_binary];
    let with_tools = trials![
        make_rebuilds_what_a_header_touches,
        cmake_builds_for_debugging,
        cmake_builds_for_release,
        ccache_hits_until_a_header_changes,
        distcc_compiles_on_a_server,
        the_packages_hold_what_the_build_reads,
    ];
    trials.extend(with_tools.into_iter().map(needing_packages));
    trials
}

/// A library of shapes, and a program that derives from its class and catches its exception.
fn write_project(sandbox: &Sandbox) {
    let header = "#pragma once\n#include <string>\n#include \"sides.h\"\n\
        struct Shape { virtual ~Shape(); virtual int sides() const = 0; std::string describe() const; };\n";
    let library = r#"#include "shape.h"
        #include <stdexcept>
        Shape::~Shape() {}
        std::string Shape::describe() const {
            if (sides() < 3) throw std::domain_error("flat");
            return std::to_string(sides()) + " sides";
        }"#;
    let program = r#"#include <iostream>
        #include "shape.h"
        struct Polygon : Shape { int count = SIDES; int sides() const override { return count; } };
        int main() {
            Polygon polygon;
            std::cout << polygon.describe();
            polygon.count = 2;
            try { polygon.describe(); } catch (const std::exception& error) { std::cout << ", " << error.what(); }
        }"#;
    for (name, text) in
        [("sides.h", "#define SIDES 4\n"), ("shape.h", header), ("shape.cpp", library), ("main.cpp", program)]
    {
        sandbox.write(name, text);
    }
}

fn the_binary_needs_no_other_tool(sandbox: &Sandbox) {
    write_project(sandbox);
    std::fs::create_dir(sandbox.path("bin")).unwrap();
    sandbox.command("cp").args([GLASSC, "bin/glassc"]).outcome().succeeds();
    let alone = |arguments: &str| sandbox.shell(&format!("env -i PATH=bin glassc {arguments}"));
    alone("run main.cpp shape.cpp").prints("4 sides, flat");
    alone("main.cpp shape.cpp -O2 -g -o app && ./app").prints("4 sides, flat");
    alone("run --trace main.cpp shape.cpp").succeeds().says("Polygon");
    assert!(alone("completions bash").succeeds().text().contains("explain"));
    for view in ["lower", "layout", "explain", "explain --run -include shape.cpp"] {
        assert!(alone(&format!("{view} main.cpp")).succeeds().text().contains("Polygon"), "{view}");
    }
}

fn make_rebuilds_what_a_header_touches(sandbox: &Sandbox) {
    write_project(sandbox);
    let rules = "CXXFLAGS = -std=c++17 -g -Wall -Wextra -Werror -MMD -MP\n\
        app: main.o shape.o\n\t$(CXX) $^ -o $@\n-include main.d shape.d\n";
    sandbox.write("Makefile", rules);
    sandbox.shell("CXX=glassc make -s && make -q && ./app").is_quiet().prints("4 sides, flat");
    sandbox.write("sides.h", "#define SIDES 5\n");
    sandbox.shell("CXX=glassc make -s -W sides.h && ./app").is_quiet().prints("5 sides, flat");
}

fn cmake_builds_for_debugging(sandbox: &Sandbox) {
    cmake(sandbox, "Debug");
}

fn cmake_builds_for_release(sandbox: &Sandbox) {
    cmake(sandbox, "Release");
}

fn cmake(sandbox: &Sandbox, configuration: &str) {
    write_project(sandbox);
    let lists = "cmake_minimum_required(VERSION 3.16)
        project(shapes CXX)
        set(CMAKE_CXX_STANDARD 17)
        find_package(Threads REQUIRED)
        if(NOT CMAKE_SIZEOF_VOID_P EQUAL 8 OR NOT CMAKE_LIBRARY_ARCHITECTURE)
            message(FATAL_ERROR \"the platform was not recognised\")
        endif()
        foreach(kind STATIC SHARED)
            add_library(shape_${kind} ${kind} shape.cpp)
            set_target_properties(shape_${kind} PROPERTIES VERSION 1.2 SOVERSION 1)
            add_executable(app_${kind} main.cpp)
            target_link_libraries(app_${kind} shape_${kind} Threads::Threads)
        endforeach()";
    sandbox.write("CMakeLists.txt", lists);
    let configure = format!("cmake -B build -DCMAKE_CXX_COMPILER=glassc -DCMAKE_BUILD_TYPE={configuration}");
    sandbox.shell(&format!("{configure} && cmake --build build")).is_quiet();
    for kind in ["STATIC", "SHARED"] {
        sandbox.shell(&format!("build/app_{kind}")).prints("4 sides, flat");
    }
}

fn ccache_hits_until_a_header_changes(sandbox: &Sandbox) {
    write_project(sandbox);
    // ccache distrusts a header that is as new as the build.
    let ccache = "CCACHE_DIR=cache CCACHE_SLOPPINESS=include_file_mtime,include_file_ctime ccache";
    let build = || sandbox.shell(&format!("{ccache} glassc -c main.cpp && glassc run main.o shape.cpp"));
    let hits = || sandbox.shell(&format!("{ccache} --print-stats | grep direct_cache_hit"));
    build().is_quiet().prints("4 sides, flat");
    build().is_quiet().prints("4 sides, flat");
    hits().prints("direct_cache_hit\t1\n");
    sandbox.write("sides.h", "#define SIDES 5\n");
    build().is_quiet().prints("5 sides, flat");
    hits().prints("direct_cache_hit\t1\n");
}

/// The server is this test's own. It listens on the loopback interface, and may run nothing but glassc.
fn distcc_compiles_on_a_server(sandbox: &Sandbox) {
    write_project(sandbox);
    // A server that root starts runs as another user, who must be able to reach the compiler.
    sandbox.shell("chmod 755 . && cp \"$(command -v glassc)\" glassc && echo \"$PWD/glassc\" > allowed").succeeds();
    let address = TcpListener::bind("127.0.0.1:0").and_then(|free| free.local_addr()).unwrap();
    let options =
        "--daemon --no-detach --log-stderr --jobs 1 --lifetime 120 --listen 127.0.0.1 --allow 127.0.0.1 --port";
    let mut command = Command::new("distccd");
    command.args(options.split(' ')).arg(address.port().to_string()).env("DISTCC_CMDLIST", sandbox.path("allowed"));
    let mut server = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while TcpStream::connect(address).is_err() && server.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(20));
    }
    let client = format!("DISTCC_DIR=\"$PWD\" DISTCC_HOSTS={address} DISTCC_FALLBACK=0 distcc");
    let outcome = sandbox.shell(&format!("{client} \"$PWD/glassc\" -c main.cpp -o remote.o"));
    kill_process(Pid::from_child(&server), Signal::TERM).unwrap();
    server.wait().unwrap();
    outcome.succeeds();
    sandbox.shell("glassc -c main.cpp && cmp main.o remote.o && glassc run remote.o shape.cpp").prints("4 sides, flat");
}

/// `cargo install --git` reads every manifest outside hidden folders, and must find just one with a binary.
fn the_repository_shows_one_binary(sandbox: &Sandbox) {
    let mut grep = sandbox.command("grep");
    grep.args(["-rlF", "[[bin]]", "--include=Cargo.toml", "--exclude-dir=.?*", "--exclude-dir=target"]);
    grep.arg("--exclude-dir=node_modules").current_dir(repository()).outcome().prints("Cargo.toml\n");
}

/// Cargo silently leaves out of a package whatever git ignores, and whatever lies outside the package's folder.
fn the_packages_hold_what_the_build_reads(sandbox: &Sandbox) {
    let packages: [(&str, &[&str]); 9] = [
        (".", &["driver"]),
        ("backend", &["src"]),
        ("backend/link", &["src"]),
        ("frontend", &["src", "build.rs"]),
        ("lowering", &["src"]),
        ("preprocessor", &["src"]),
        ("runtime", &["src", "build", "compiler", "include"]),
        ("runtime/support", &["src", "build.rs", "embed.rs"]),
        ("views", &["src", "templates"]),
    ];
    for (package, inputs) in packages {
        let output_of = |program, arguments: &[&str]| {
            sandbox.command(program).args(arguments).current_dir(repository().join(package)).outcome().succeeds().text()
        };
        let name = if package == "." {
            "glassc".to_owned()
        } else {
            format!("glassc-{}", package.trim_start_matches("backend/").trim_start_matches("runtime/"))
        };
        let held = output_of(env!("CARGO"), &["package", "--list", "--allow-dirty", "--package", &name]);
        let needed = output_of("find", &[inputs, &["-type", "f"]].concat());
        for file in needed.lines().chain(["LICENSE-MIT", "LICENSE-APACHE"]) {
            assert!(held.lines().any(|line| line == file), "{name} lacks {file}");
        }
    }
}
