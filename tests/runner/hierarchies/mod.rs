//! Random hierarchies of classes, compared with what g++ makes of them and with clang's layouts.
//!
//! `GLASSC_SEEDS=FIRST..END` chooses other seeds than the quick run's. A failure leaves its program in `target/tmp`.

pub mod generate;
mod layouts;
mod program;

use libtest_mimic::Trial;

use crate::support::{Finish, Sandbox, assert_same, keep, seeded_trials};
use crate::symbols::Symbols;

const SEEDS_PER_PROGRAM: usize = 20;

pub fn trials() -> Vec<Trial> {
    let programs = seeded_trials("hierarchies/programs", 0..40, SEEDS_PER_PROGRAM, compare_with_gxx);
    programs.into_iter().chain(layouts::trials()).collect()
}

fn compare_with_gxx(seeds: &[u64], sandbox: &Sandbox) {
    sandbox.write("a.cpp", program::source(seeds));
    sandbox.shell("g++ -std=c++17 -w -c a.cpp -o gxx.o && g++ gxx.o -o gxx").succeeds();
    sandbox.shell("glassc -w -c a.cpp -o O0.o && glassc O0.o -o O0 && glassc -w -O2 a.cpp -o O2").succeeds();
    for &seed in seeds {
        let run = |program: &str| sandbox.command(sandbox.path(program)).arg(seed.to_string()).outcome();
        let mut expected = run("gxx");
        for level in ["O0", "O2"] {
            let actual = run(level);
            if actual.status == 0 && actual.stdout == expected.stdout {
                continue;
            }
            let kept = keep(&format!("hierarchy-{seed}.cpp"), program::source(&[seed]));
            // g++ 12 calls through null slots of some construction vtables. There, clang says what is right.
            if expected.status != 0 {
                sandbox
                    .command("clang++-22")
                    .args(["-std=c++17", "-fsized-deallocation", "-w", "-o", "clang"])
                    .arg(&kept)
                    .outcome()
                    .succeeds();
                println!("seed {seed}: g++'s program crashes, so clang's is the reference");
                expected = run("clang");
            }
            assert_same(&actual.stdout, &expected.stdout, &format!("at -{level}, the output of {kept} {seed}"));
            actual.succeeds();
        }
    }
    Symbols::read(&sandbox.read("O0.o")).assert_same_tables(&Symbols::read(&sandbox.read("gxx.o")));
}
