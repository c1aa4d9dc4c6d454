//! Any bytes must give diagnostics or a lowered program: never a panic, a hang or a stack overflow.

#![no_main]

use glassc_frontend::{preprocess, sema, warnings};

/// As deep as the driver's.
const STACK_SIZE: usize = 192 << 20;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The result must depend on the input alone, and not on what files there are.
    if !bytes.windows(7).any(|word| word == b"include") {
        let input = preprocess::Input { path: "input.cpp".into(), bytes: bytes.to_vec(), is_preprocessed: false };
        std::thread::Builder::new().stack_size(STACK_SIZE).spawn(|| translate(input)).unwrap().join().unwrap();
    }
});

fn translate(input: preprocess::Input) {
    let (program, diagnostics) = sema::analyze(preprocess::run(&Default::default(), input), &Default::default());
    if !diagnostics.iter().any(|diagnostic| diagnostic.is_error()) {
        warnings::check(&program);
        glassc_lowering::lower(&program, &glassc_lowering::Options { keep_unused: true, ..Default::default() });
    }
}
