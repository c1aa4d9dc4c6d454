//! Where glassc meets the system's assembler: `asm`, and `-S`.

use libtest_mimic::Trial;

use crate::golden::{read_expected, repository};
use crate::support::{Finish, GLASSC, Sandbox};

pub fn trials() -> Vec<Trial> {
    trials![
        only_real_assembly_needs_an_assembler,
        a_fault_in_assembly_names_its_line,
        the_output_of_capital_s_assembles_to_the_program,
    ]
}

fn only_real_assembly_needs_an_assembler(sandbox: &Sandbox) {
    let barriers = r#"inline void unused() { asm("pause"); }
        int main(int n, char**) { asm volatile("" : "+r"(n) : : "memory"); if (n > 9) asm("int $3"); return n; }"#;
    sandbox.write("barriers.cpp", barriers);
    sandbox.write("real.cpp", r#"int main() { asm("pause"); }"#);
    let build = |file| sandbox.command("env").args(["PATH=/nowhere", GLASSC, file]).outcome();
    build("barriers.cpp").is_quiet();
    sandbox.shell("./a.out").exits(1);
    build("real.cpp").refuses("binutils");
}

fn a_fault_in_assembly_names_its_line(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "int main() {\n\n    asm(\"frobnicate %eax\");\n}");
    sandbox.glassc("a.cpp").refuses("a.cpp:3").says("frobnicate");
    sandbox.write("a.cpp", r#"int main() { asm("incl %1" : : "r"(1)); }"#);
    sandbox.glassc("a.cpp").refuses("an operand that it does not have");
}

fn the_output_of_capital_s_assembles_to_the_program(sandbox: &Sandbox) {
    let builds = [
        ("gnu/assembly", "-O0"),
        ("machine/growing-frames", "-O2 -g"),
        ("library/threaded-bank", "-O2"),
        ("machine/static-aligned-tls", "-fPIC"),
    ];
    for (name, flags) in builds {
        let source = repository().join(format!("tests/programs/{name}.cpp"));
        sandbox.write("a.cpp", read_expected(&source));
        sandbox.shell(&format!("glassc -S {flags} a.cpp && g++ a.s")).is_quiet();
        sandbox.shell("./a.out").prints(read_expected(&source.with_extension("out")));
    }
    assert!(sandbox.glassc("-S a.cpp -o -").text().contains("push    rbp"));
}
