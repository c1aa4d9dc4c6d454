//! The preprocessor where it meets files: the search for headers, encodings, `-E` and dependencies.

use libtest_mimic::Trial;

use crate::support::{Sandbox, assert_same};

pub fn trials() -> Vec<Trial> {
    trials![
        headers_are_searched_in_order,
        guarded_headers_are_read_once,
        a_guard_must_cover_its_whole_file,
        command_line_macros_apply_in_order,
        missing_headers_are_explained,
        character_sets_are_converted,
        full_width_punctuation_is_explained,
        preprocessed_system_headers_are_valid_for_gxx,
        preprocessed_text_keeps_its_lines,
        dependencies_are_written_for_make,
    ]
}

/// The tokens that preprocessing gives, with one blank between lines.
#[track_caller]
fn preprocessed(sandbox: &Sandbox, arguments: &str) -> String {
    sandbox.glassc(&format!("-E -P {arguments}")).is_quiet().text().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn headers_are_searched_in_order(sandbox: &Sandbox) {
    sandbox.write("source/main.cpp", "#include \"a.h\"\n#define NAME <a.h>\n#include NAME\n");
    sandbox.write("source/a.h", "beside\n");
    sandbox.write("user/a.h", "user\n#include_next <a.h>\n");
    sandbox.write("system/a.h", "system\n#if __has_include_next(<a.h>)\nmore\n#endif\n");
    sandbox.write("first.h", "first\n");
    assert_eq!(
        preprocessed(sandbox, "-isystem system -Iuser -include first.h source/main.cpp"),
        "first beside user system"
    );
}

fn guarded_headers_are_read_once(sandbox: &Sandbox) {
    sandbox.write("d/once.h", "#pragma once\nonce\n");
    sandbox.write("guarded.h", "// comment\n#ifndef G\n#define G\nguarded\n#endif\n");
    let guarded = "#include \"guarded.h\"\n";
    sandbox.write(
        "a.cpp",
        format!("#include \"d/once.h\"\n#include \"d/../d/once.h\"\n{guarded}{guarded}#undef G\n{guarded}"),
    );
    assert_eq!(preprocessed(sandbox, "a.cpp"), "once guarded guarded");
}

fn a_guard_must_cover_its_whole_file(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "#include \"a.h\"\n#include \"a.h\"\n");
    for header in [
        "x\n#ifndef G\n#define G\n#endif",
        "#ifndef G\n#define G\n#endif\nx",
        "#ifndef G\n#define G\nx\n#else\nx\n#endif",
    ] {
        sandbox.write("a.h", header);
        assert_eq!(preprocessed(sandbox, "a.cpp"), "x x");
    }
}

fn command_line_macros_apply_in_order(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "A B C(2) __cplusplus linux\n");
    assert_eq!(preprocessed(sandbox, "-DA -D B=2 -UB -DC(x)=x+x -std=c++11 a.cpp"), "1 B 2+2 201103L linux");
}

fn missing_headers_are_explained(sandbox: &Sandbox) {
    let cases = [
        ("<bits/nothing.h>", "the installed libstdc++ has no header <bits/nothing.h>"),
        ("<iostream.h>", "did you mean <iostream>?"),
        ("\"StdAfx.h\"", "-fms-extensions"),
        ("<conio.h>", "belongs to Windows"),
        ("\"mine.h\"", "a.cpp:1:10: error: cannot find the header 'mine.h'"),
    ];
    for (header, message) in cases {
        sandbox.write("a.cpp", format!("#include {header}\n"));
        sandbox.glassc("-E a.cpp").refuses(message);
    }
}

fn character_sets_are_converted(sandbox: &Sandbox) {
    sandbox.write("gbk.cpp", b"\xc0\xe0 \"\xc0\xe0\"\r\n");
    assert_eq!(preprocessed(sandbox, "-finput-charset=GBK gbk.cpp"), "类 \"类\"");
    sandbox.glassc("-fsyntax-only gbk.cpp").refuses("-finput-charset=GBK");
    sandbox.write("utf16.cpp", "\u{feff}类\r__LINE__".encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    assert_eq!(preprocessed(sandbox, "utf16.cpp"), "类 2");
}

fn full_width_punctuation_is_explained(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "int 数量；\n");
    sandbox.glassc("-fsyntax-only a.cpp").refuses("a.cpp:1:7: error: stray '；'").says("C++ needs the plain ';'");
}

fn preprocessed_system_headers_are_valid_for_gxx(sandbox: &Sandbox) {
    let headers = "stdio string time pthread unistd signal wchar ctype assert inttypes limits float setjmp sys/stat";
    let includes: String = headers.split(' ').map(|header| format!("#include <{header}.h>\n")).collect();
    sandbox.write("a.cpp", includes + "int main() { printf(\"%\" PRId64 \" %d %g\", INT64_MIN, PATH_MAX, DBL_MAX); }");
    sandbox.shell("glassc -E a.cpp -o a.ii && g++ a.ii && ./a.out").prints("-9223372036854775808 4096 1.79769e+308");
}

fn preprocessed_text_keeps_its_lines(sandbox: &Sandbox) {
    sandbox.write("a.h", format!("#define PAIR(a, b) a b\nPAIR(int,\nx);{}int @;\n", "\n".repeat(20)));
    sandbox.write("a.cpp", "#include \"a.h\"\n");
    sandbox.shell("glassc -E a.cpp -o a.ii && glassc -c a.ii").refuses("a.h:23:5: error: stray '@'");
}

fn dependencies_are_written_for_make(sandbox: &Sandbox) {
    sandbox.write("a b.h", "#include <stdio.h>\n");
    sandbox.write("a.cpp", "#include \"a b.h\"\n");
    sandbox.glassc("-MM a.cpp").prints("a.o: a.cpp \\\n a\\ b.h\n");
    assert!(sandbox.glassc("-M a.cpp").text().contains("/stdio.h"));
    sandbox.glassc("-E -MMD -MP -MT x -MQ $y -MF rule a.cpp").is_quiet();
    assert_same(&sandbox.read("rule"), b"x $$y: a.cpp \\\n a\\ b.h\na\\ b.h:\n", "the rule");
}
