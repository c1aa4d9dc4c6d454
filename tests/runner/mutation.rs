//! The golden programs with a few tokens changed. glassc may accept or refuse each, but never crash or hang.
//!
//! `GLASSC_SEEDS=FIRST..END` chooses other seeds than the quick run's. A failure leaves its program in `target/tmp`.

use fastrand::Rng;
use libtest_mimic::Trial;

use crate::golden::Golden;
use crate::support::{Finish, Sandbox, compiler, keep, seeded_trials};
use crate::tokens::{is_word_character, split};

const SEEDS_PER_TRIAL: usize = 25;

/// Tokens to bring in, besides those of the program itself.
const VOCABULARY: &str = "virtual static const volatile template typename operator auto void decltype sizeof this \
    friend inline extern constexpr using typedef union enum struct new delete throw noexcept return break 0 -1 1.5 \
    nullptr \"\" 4294967296 :: ... * & && ~ < > = , ; : ? . -> () [] {} <> [0] (0) # ##";

const COMMANDS: &[&str] = &["-c", "-c -O2", "-c -g -Wall", "lower", "layout"];

pub fn trials() -> Vec<Trial> {
    seeded_trials("mutation", 0..200, SEEDS_PER_TRIAL, check)
}

fn check(seeds: &[u64], sandbox: &Sandbox) {
    let programs: Vec<_> = ["tests/programs", "tests/rejected"].into_iter().flat_map(Golden::all).collect();
    let crash = |&seed: &u64| {
        let mut random = Rng::with_seed(seed);
        let program = &programs[random.usize(..programs.len())];
        let (mutant, command) = (mutate(&program.text, &mut random), COMMANDS[random.usize(..COMMANDS.len())]);
        sandbox.write("mutant.cpp", &mutant);
        let outcome = sandbox
            .command(compiler())
            .args(command.split(' '))
            .args(program.words("flags"))
            .arg("mutant.cpp")
            .outcome();
        // An error that points at no line is a later phase stumbling over what analysis let through.
        if outcome.status == 0 || outcome.status == 1 && outcome.stderr.contains("mutant.cpp:") {
            return None;
        }
        let kept = keep(&format!("mutant-{seed}.cpp"), mutant);
        Some(format!("glassc {command} {kept}: status {}: {:.300}", outcome.status, outcome.stderr.trim()))
    };
    let crashes: Vec<_> = seeds.iter().filter_map(crash).collect();
    assert!(crashes.is_empty(), "\n{}", crashes.join("\n"));
}

fn mutate(text: &str, random: &mut Rng) -> String {
    let mut tokens = split(text);
    // An unpaired bracket would be refused at once, and test nothing more.
    let is_movable =
        |token: &str| !token.trim().is_empty() && !token.starts_with(['(', ')', '[', ']', '{', '}', '#', '/']);
    let movable: Vec<usize> = (0..tokens.len()).filter(|&index| is_movable(tokens[index])).collect();
    let words: Vec<usize> =
        movable.iter().copied().filter(|&index| tokens[index].starts_with(is_word_character)).collect();
    let vocabulary: Vec<_> = VOCABULARY.split(' ').collect();
    let mut insertions = Vec::new();
    for _ in 0..random.usize(1..=2) {
        let (Some(&place), Some(&word)) = (random.choice(&movable), random.choice(&words)) else { break };
        let near = words.partition_point(|&index| index < word) + random.usize(..40);
        let (neighbour, novelty) =
            (words[near.saturating_sub(20).min(words.len() - 1)], vocabulary[random.usize(..vocabulary.len())]);
        match random.u8(..6) {
            0 => tokens[place] = " ",
            1 => tokens[place] = novelty,
            2 => insertions.push((place, novelty)),
            3 => tokens.swap(word, neighbour),
            _ => tokens[word] = tokens[neighbour],
        }
    }
    for (place, token) in insertions {
        tokens.splice(place..place, [" ", token, " "]);
    }
    tokens.concat()
}
