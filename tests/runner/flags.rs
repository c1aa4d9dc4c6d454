//! Flags and environment variables do what they do for g++.

use libtest_mimic::Trial;

use crate::support::Sandbox;

pub fn trials() -> Vec<Trial> {
    trials![
        macros_follow_the_flags,
        what_build_systems_pass_is_accepted,
        no_builtin_calls_the_programs_own_function,
        no_rtti_links_with_gxx,
        the_baseline_processor_gets_no_newer_instruction,
        the_environment_adds_folders,
        the_environment_asks_for_dependencies,
        the_time_is_local,
        fortified_calls_abort_on_overflow,
        paths_are_mapped,
        fast_math_flushes_denormals,
        pedantic_errors_forbids_extensions,
        symbols_are_bound_as_by_gxx,
        an_inline_static_is_one_among_opened_libraries,
    ]
}

/// Runs a line with each compiler for `CXX`, and demands the same output.
#[track_caller]
fn as_gxx(sandbox: &Sandbox, line: &str) {
    let expected = sandbox.shell(&line.replace("CXX ", "g++ "));
    assert!(!expected.succeeds().stdout.is_empty(), "`{line}` prints nothing");
    sandbox.shell(&line.replace("CXX ", "glassc ")).prints(&expected.stdout);
}

fn macros_follow_the_flags(sandbox: &Sandbox) {
    let names = "__OPTIMIZE__ __OPTIMIZE_SIZE__ __NO_INLINE__ __FAST_MATH__ __FINITE_MATH_ONLY__ __PIC__ __PIE__ \
        __EXCEPTIONS __GXX_RTTI __cpp_rtti __cpp_sized_deallocation __cpp_aligned_new __cpp_threadsafe_static_init \
        __cpp_constexpr __STRICT_ANSI__ __SSE4_2__ __POPCNT__ _REENTRANT __GCC_ATOMIC_INT_LOCK_FREE __INT_FAST16_TYPE__";
    sandbox.write("a.cpp", names);
    for flags in [
        "-fPIE",
        "-O2 -fPIC -pthread -march=x86-64-v2",
        "-Os -fpie -fno-inline -std=c++11",
        "-Og -fno-pie -fno-exceptions -fno-rtti -std=gnu++14 -faligned-new",
        "-Ofast -fpic -fno-rtti -frtti -fno-sized-deallocation -fno-threadsafe-statics",
        "-fno-fast-math -Ofast -fPIE -std=c++11 -fsized-deallocation -msse4.2",
    ] {
        as_gxx(sandbox, &format!("CXX -std=gnu++17 -E -P {flags} a.cpp | xargs"));
    }
}

fn what_build_systems_pass_is_accepted(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "int main() { return 3; }");
    let flags = "-pipe -m64 -march=native -mtune=generic -O3 -ggdb3 -gz -grecord-gcc-switches -flto=auto \
        -ffat-lto-objects -fno-plt -fexceptions -fno-omit-frame-pointer -fasynchronous-unwind-tables -fno-common \
        -ffunction-sections -fdata-sections -fno-semantic-interposition -funroll-loops -fno-inline-functions \
        -fdiagnostics-color=auto -fno-diagnostics-show-option -ftemplate-depth-256 -ffile-prefix-map=/a=. \
        -Wp,-D_FORTIFY_SOURCE=2 -Wdate-time -Werror=format-security -Wl,-z,relro,-z,now -Wl,--gc-sections -Wl,-O1";
    sandbox.shell(&format!("glassc {flags} a.cpp")).is_quiet();
    sandbox.shell("./a.out").exits(3);
    for flag in ["-march=z80", "-garbage", "-Owl", "-fdiagnostics-format=json", "-ftrapv", "-fconstexpr-fp-except"] {
        sandbox.glassc(&format!("{flag} a.cpp")).refuses(&format!("'{flag}' is not supported"));
    }
}

fn no_builtin_calls_the_programs_own_function(sandbox: &Sandbox) {
    let head = "extern \"C\" { double floor(double); int toupper(int); extern int calls; }\n";
    let library = "int calls; double floor(double x) { ++calls; return x; } int toupper(int c) { ++calls; return c; }";
    let program = "int main(int n, char**) { int before = calls; double d = floor(n + 0.5); toupper(n);
        return 10 * (calls - before) + 2 * d; }";
    sandbox.write("library.cpp", [head, library].concat());
    sandbox.write("main.cpp", [head, program].concat());
    for flags in ["-fno-builtin", "-O2 -fno-builtin", "-O2 -fno-builtin-floor -fno-builtin-toupper"] {
        sandbox.shell(&format!("glassc {flags} main.cpp library.cpp && ./a.out")).exits(23);
    }
}

fn no_rtti_links_with_gxx(sandbox: &Sandbox) {
    let head = "struct Base { virtual ~Base(); virtual int f(); };\n";
    sandbox.write("base.cpp", [head, "Base::~Base() {} int Base::f() { return 1; }"].concat());
    let program = "struct Mine : Base { int f() override { return 2; } };
        int main() { Base* base = new Mine; if (base->f() != 2) throw Mine(); }";
    sandbox.write("main.cpp", [head, program].concat());
    sandbox.shell("g++ -fno-rtti -c base.cpp && glassc -fno-rtti main.cpp base.o && ./a.out").is_quiet();
}

fn the_baseline_processor_gets_no_newer_instruction(sandbox: &Sandbox) {
    let program = "#include <cmath>
        int mixed(int n) { return __builtin_popcount(n) + std::floor(n / 2.0) + std::ceil(n / 4.0f); }
        int main(int n, char**) { return mixed(n + 6); }";
    sandbox.write("a.cpp", program);
    for (flag, is_newer) in [("-march=x86-64-v2", true), ("-march=x86-64", false), ("-mno-sse4", false)] {
        let code = sandbox.glassc(&format!("lower --emit asm -O2 {flag} a.cpp")).succeeds().text();
        assert_eq!(["popcnt", "roundsd"].map(|instruction| code.contains(instruction)), [is_newer; 2], "{flag}");
        sandbox.glassc(&format!("run -O2 {flag} a.cpp")).exits(8);
    }
}

fn the_environment_adds_folders(sandbox: &Sandbox) {
    for (folder, names) in [("flag", "a"), ("path", "ab"), ("system", "abc")] {
        names.chars().for_each(|name| sandbox.write(&format!("{folder}/{name}.h"), format!("\"{folder} \"")));
    }
    let program = "#include <cstdio>\nint n();\nint main() { std::printf(\n#include <a.h>\n#include <b.h>\n\
        #include <c.h>\n\"%d\", n()); }";
    sandbox.write("a.cpp", program);
    sandbox.write("lib/n.cpp", "int n() { return 4; }");
    sandbox.glassc("-shared -fPIC lib/n.cpp -o lib/libn.so").is_quiet();
    let variables = "CPATH=none:path CPLUS_INCLUDE_PATH=system LIBRARY_PATH=none:lib LD_RUN_PATH=$PWD/lib";
    as_gxx(sandbox, &format!("{variables} CXX -Iflag a.cpp -ln && ./a.out"));
}

fn the_environment_asks_for_dependencies(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "#include \"a.h\"\n");
    sandbox.write("a.h", "");
    as_gxx(sandbox, "echo old > rules; DEPENDENCIES_OUTPUT='rules goal' CXX -c a.cpp && tr -d '\\\\' < rules | xargs");
}

/// Two zones that are a whole day apart always disagree on the date.
fn the_time_is_local(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "__DATE__");
    let date =
        |zone| sandbox.shell(&format!("env -u SOURCE_DATE_EPOCH TZ={zone} glassc -E -P a.cpp")).succeeds().text();
    assert_ne!(date("WEST12"), date("EAST-13"));
}

fn fortified_calls_abort_on_overflow(sandbox: &Sandbox) {
    let program = r#"#include <cstdio>
        #include <cstdlib>
        #include <cstring>
        struct { char first[4], rest[60]; } both;
        struct Open { int length; char text[1]; };
        static void fill(void* to, int count) { std::memset(to, 'x', count); }
        int main(int, char** words) {
            char small[8] = "", format[] = "%n";
            int length = std::strlen(words[2]);
            switch (words[1][0]) {
            case 'm': std::strcpy(both.first, words[2]); break;
            case 'w': std::memcpy(both.first, words[2], length); break;
            case 's': std::sprintf(small + 2, "%s", words[2]); break;
            case 'i': fill(small, length); break;
            case 'o': std::strcpy(static_cast<Open*>(std::malloc(64))->text, words[2]); break;
            case 'n': std::printf(format, &length); break;
            }
            std::fwrite(small, 1, 8, stderr);
        }"#;
    sandbox.write("a.cpp", program);
    let runs = "for run in 'm abc' 'm abcd' 'w abcdefgh' 's abcde' 's abcdef' 'i 12345678' 'i 123456789' 'o abcdefgh' 'n n'; \
        do ./a.out $run 2> /dev/null; echo $run $?; done";
    for level in [1, 2] {
        as_gxx(sandbox, &format!("ulimit -c 0; CXX -O2 -D_FORTIFY_SOURCE={level} a.cpp && {runs}"));
    }
}

fn paths_are_mapped(sandbox: &Sandbox) {
    sandbox.write("src/a.cpp", "#include <cstdio>\nint main() { std::puts(__FILE__); std::puts(__builtin_FILE()); }");
    as_gxx(sandbox, "CXX -g -ffile-prefix-map=$PWD=/top $PWD/src/a.cpp && ./a.out && ! grep -q $PWD a.out");
}

fn fast_math_flushes_denormals(sandbox: &Sandbox) {
    sandbox
        .write("a.cpp", "#include <cstdio>\nvolatile float x = 1e-37f;\nint main() { std::printf(\"%g\", x / 64); }");
    as_gxx(sandbox, "CXX -Ofast a.cpp && ./a.out && CXX -O2 a.cpp && ./a.out");
}

fn pedantic_errors_forbids_extensions(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "char* text = \"constant\";");
    sandbox.glassc("-c -pedantic-errors a.cpp").refuses("write-strings");
}

fn symbols_are_bound_as_by_gxx(sandbox: &Sandbox) {
    let source = r#"#define SEEN __attribute__((visibility("default")))
        struct SEEN Open { int get() { static int n; return ++n; } virtual void key(); };
        struct __attribute__((visibility("hidden"))) Closed {};
        void Open::key() {}
        template <class T> struct Box { static int count; int size(); };
        template <class T> int Box<T>::count;
        template <class T> int Box<T>::size() { return count; }
        template struct SEEN Box<char>;
        extern template struct SEEN Box<bool>;
        template struct Box<bool>;
        template SEEN int Box<short>::size();
        template <> SEEN int Box<long>::count = 1;
        template <> SEEN int Box<long>::size() { return 1; }
        template <class T> T twice(T value) { return value + value; }
        template SEEN int twice(int);
        template <> SEEN char twice(char) { return 0; }
        template <class T> T unit = 1;
        template SEEN int unit<int>;
        template <> SEEN long unit<long> = 2;
        template <class T> struct Outer { struct Inner; int late(); };
        template <class T> SEEN int Outer<T>::late() { return 0; }
        template <class T> struct SEEN Outer<T>::Inner { int get(); };
        template <class T> int Outer<T>::Inner::get() { return 0; }
        template struct Outer<int>;
        template <class T> SEEN T first(T);
        template <class T> T first(T value) { return value; }
        template <class T> T second(T);
        template <class T> SEEN T second(T value) { return value; }
        template int first(int);
        template int second(int);
        inline int start = Open().get();
        inline thread_local int depth;
        inline int free_inline() { return depth; }
        __attribute__((visibility("protected"))) int guarded() { return 0; }
        #pragma GCC visibility push(default)
        int declared_inside();
        #pragma GCC visibility pop
        int declared_inside() { return Box<Open>().size() + Box<Closed*>().size() + Box<int>().size() + free_inline(); }
        #include "push.h"
        void between_headers() {}
        #include "pop.h"
        namespace twice_opened __attribute__((visibility("hidden"))) {
            void first();
            #pragma GCC visibility push(default)
            void inner() {}
            #pragma GCC visibility pop
            namespace nested SEEN { void seen() {} }
            int variable;
        }
        namespace twice_opened { void first() {} void second() {} }
        template <int*> void pointing() {}
        template void pointing<&twice_opened::variable>();
        auto trailing() -> int __attribute__((weak));
        auto trailing() -> int { return 0; }
        auto trailing_pointer() -> int* __attribute__((weak));
        auto trailing_pointer() -> int* { return 0; }
        void* operator new(unsigned long) { throw 0; }
        extern "C" void weakened() {}
        #pragma weak weakened"#;
    sandbox.write("a.cpp", source);
    sandbox.write("push.h", "#pragma GCC visibility push(hidden)\n");
    sandbox.write("pop.h", "#pragma GCC visibility pop\n");
    let list = "readelf -sW a.o | awk '$5 != \"LOCAL\" && $7 ~ /[0-9]/ && $8 !~ /^DW/ { print $8, $4, $5, $6 }' | sort";
    sandbox.write("b.cpp", "void hidden() {}\n#include \"pop.h\"\nvoid seen() {}");
    as_gxx(sandbox, &format!("CXX -include push.h -c b.cpp -o a.o && {list}"));
    for flags in ["", "-fvisibility=hidden", "-fvisibility-inlines-hidden", "-fvisibility=protected -fno-gnu-unique"] {
        as_gxx(sandbox, &format!("CXX -std=c++17 -fPIC {flags} -c a.cpp && {list}"));
    }
}

fn an_inline_static_is_one_among_opened_libraries(sandbox: &Sandbox) {
    sandbox.write(
        "library.cpp",
        "inline int& counter() { static int n; return n; }\nextern \"C\" int next() { return ++counter(); }",
    );
    let program = r#"#include <dlfcn.h>
        int next(const char* library) { return ((int (*)())dlsym(dlopen(library, RTLD_NOW), "next"))(); }
        int main() { next("./liba.so"); return next("./libb.so"); }"#;
    sandbox.write("main.cpp", program);
    for level in ["-O0", "-O2"] {
        let build = format!("glassc {level} -shared -fPIC library.cpp -o liba.so && cp liba.so libb.so");
        sandbox.shell(&format!("{build} && glassc main.cpp && ./a.out")).exits(2);
    }
}
