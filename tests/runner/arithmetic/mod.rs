//! Random programs of arithmetic, control flow and small objects, which must print what they print under g++.
//!
//! They have no undefined behaviour, and side effects stand only where the order of evaluation is fixed.

mod expressions;
mod scope;
mod statements;

use libtest_mimic::Trial;

use crate::support::{Finish, Sandbox, compiler, seeded_trials};
use scope::Generator;

const PRELUDE: &str = r#"
#include <stdio.h>
#include <string.h>
typedef unsigned long long u64;
static u64 digest;
unsigned selector = 1, table[41];
static void mix(u64 value) { digest = (digest ^ value) * 1099511628211ULL + 1; }
template <class T> static void exchange(T& a, T& b) { T saved = a; a = b; b = saved; }
template <class T> static const T& least(const T& a, const T& b) { return b < a ? b : a; }
struct Guard {
    unsigned& watched;
    int id;
    Guard(unsigned& watched, int id) : watched(watched), id(id) { mix(id); }
    ~Guard() { mix(watched += id); }
};
struct Rule {
    unsigned state;
    explicit Rule(unsigned state) : state(state) {}
    virtual ~Rule() { mix(state); }
    virtual unsigned apply(unsigned x) { return state ^= x; }
};
struct Extra { unsigned extra = 9; virtual unsigned peek() const { return extra; } virtual ~Extra() {} };
struct Sum : Rule { using Rule::Rule; unsigned apply(unsigned x) override { return state += x; } };
struct Both final : Extra, Rule {
    using Rule::Rule;
    unsigned apply(unsigned x) override { return extra += x * state; }
};
static unsigned use(Rule& rule, unsigned x) {
    Extra* extra = dynamic_cast<Extra*>(&rule);
    unsigned result = rule.apply(x);
    return extra ? result + extra->peek() : result;
}
"#;

pub fn trials() -> Vec<Trial> {
    seeded_trials("arithmetic", 0..50, 25, check)
}

fn check(seeds: &[u64], sandbox: &Sandbox) {
    compare_digests(PRELUDE, Generator::program, seeds, sandbox);
}

/// Each program defines a `run`, which leaves its result in the prelude's `digest`.
pub fn compare_digests(prelude: &str, program: fn(u64) -> String, seeds: &[u64], sandbox: &Sandbox) {
    let cases: String = seeds.iter().map(|&seed| format!("namespace case{seed} {{\n{}}}\n", program(seed))).collect();
    let run = |seed| format!("    digest = 0; case{seed}::run(); printf(\"{seed} %llx\\n\", digest);\n");
    sandbox
        .write("case.cpp", format!("{prelude}{cases}int main() {{\n{}}}\n", seeds.iter().map(run).collect::<String>()));

    sandbox.command("g++").args(["-w", "case.cpp"]).outcome().succeeds();
    let expected = sandbox.command("./a.out").outcome();
    for level in ["-O0", "-O2"] {
        sandbox.command(compiler()).args(["-w", level, "case.cpp"]).outcome().succeeds();
        sandbox.command("./a.out").arg(level).outcome().prints(&expected.succeeds().stdout);
    }
}
