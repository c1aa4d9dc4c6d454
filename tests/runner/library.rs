//! Which standard library a unit gets, and what happens without the system's.

use libtest_mimic::Trial;

use crate::support::Sandbox;

pub fn trials() -> Vec<Trial> {
    trials![
        a_unit_gets_the_system_s_headers_only_if_it_needs_them,
        missing_system_headers_name_their_package,
        libstdcxx_s_checks_are_made,
        lean_headers_preprocess_to_the_same_program,
        advice_draws_on_declarations_that_were_never_parsed,
    ]
}

fn a_unit_gets_the_system_s_headers_only_if_it_needs_them(sandbox: &Sandbox) {
    for (source, flags, needs_them) in [
        ("#include <bits/stdc++.h>\nint norm;", "", false),
        ("#include <bits/stdc++.h>\nstd::regex pattern;", "", true),
        ("#include <bits/stdc++.h>\nauto z = 2.0i;", "", true),
        ("#include <vector>\n#include <filesystem>", "", true),
        ("#if !__has_include(<filesystem>)\n#error\n#endif\n#include <vector>", "", false),
        ("#include <memory>\nint* block = std::allocator<int>().allocate(1);", "", false),
        ("#include <memory>\nstruct Pool { int* allocate(int); };", "", true),
        ("#include <cstdio>\nint use_facet;", "-std=c++98", false),
        ("#include <vector>", "-std=c++98", true),
        ("#include <string>", "-D_GLIBCXX_USE_CXX11_ABI=0", true),
    ] {
        sandbox.write("a.cpp", source);
        let headers = sandbox.glassc(&format!("-M a.cpp {flags}")).is_quiet().text();
        assert_eq!(headers.contains("c++config.h"), needs_them, "{source} {flags}");
    }
}

fn missing_system_headers_name_their_package(sandbox: &Sandbox) {
    let check = |source: &str, flags: &str| {
        sandbox.write("a.cpp", source);
        sandbox.glassc(&format!("-fsyntax-only --gcc-toolchain=nowhere a.cpp {flags}"))
    };
    check("#include <regex>", "")
        .refuses("a.cpp:1:10: error: <regex> is one of libstdc++'s headers")
        .says("libstdc++-dev");
    check("#include <vector>", "-D_GLIBCXX_DEBUG").refuses("a.cpp:1:10: error").says("libstdc++-dev");
    check("#include <iostream>\nint use_facet = __GLIBCXX__;", "").is_quiet();
}

fn libstdcxx_s_checks_are_made(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "#include <vector>\nint main() { return std::vector<int>(1)[1]; }");
    sandbox.glassc("run -D_GLIBCXX_ASSERTIONS a.cpp").exits(134).says("Assertion");
    sandbox
        .write("b.cpp", "#define _GLIBCXX_DEBUG\n#include <vector>\nint main() { return *std::vector<int>(1).end(); }");
    sandbox.glassc("run b.cpp").exits(134).says("past-the-end");
}

fn lean_headers_preprocess_to_the_same_program(sandbox: &Sandbox) {
    let body = "std::map<std::string, int> all{{\"a\", 256 >> 1}}; std::cout << all[\"a\"] << std::bitset<3>(5);";
    sandbox.write("a.cpp", format!("#include <bits/stdc++.h>\nint main() {{ {body} }}"));
    sandbox.glassc("-E a.cpp -o a.ii").is_quiet();
    sandbox.glassc("run a.ii").prints("128101");
}

fn advice_draws_on_declarations_that_were_never_parsed(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "#include <iostream>\nint main() { std::to_strin(1); prinft(\"\"); stoi(\"1\"); }");
    sandbox.write("b.cpp", "#include <ranges>\nauto all = std::views::iota(1);");
    sandbox.glassc("-std=c++17 -fsyntax-only b.cpp").refuses("not with -std=c++20");
    sandbox.glassc("-fsyntax-only a.cpp").refuses("'to_string'?").says("'printf'?").says("'std::stoi'?");
}
