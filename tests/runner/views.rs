//! Snapshots of what the views show. Each line `// show: COMMAND OPTIONS` is one run of glassc on the file.

use libtest_mimic::Trial;

use crate::golden::Golden;
use crate::support::{Finish, Sandbox, trial};

pub fn trials() -> Vec<Trial> {
    let make = |golden: Golden| trial(&golden.name.clone(), move |sandbox| check(&golden, sandbox));
    let mut trials: Vec<_> = ["tests/views", "examples/lessons"].into_iter().flat_map(Golden::all).map(make).collect();
    trials.extend(trials![
        wrong_names_get_the_nearest,
        other_encodings_name_the_flag,
        page_escapes_markup,
        page_has_a_limit
    ]);
    trials
}

fn check(golden: &Golden, sandbox: &Sandbox) {
    let show = |line: &str| {
        let (command, options) = line.split_once(' ').unwrap_or((line, ""));
        let outcome = golden.glassc(sandbox, command).args(options.split_whitespace()).outcome();
        format!("$ glassc {line}\n{}{}", outcome.succeeds().text(), outcome.stderr)
    };
    let shown: Vec<_> = golden.settings("show").map(show).collect();
    assert!(!shown.is_empty(), "the file has no line `// show: ...`");
    golden.snapshot("snap", shown.join("\n").as_bytes());
}

fn wrong_names_get_the_nearest(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "namespace plant { struct Pump { void open() {} }; } struct Valve {};");
    sandbox.glassc("layout a.cpp Pmup").refuses("no complete class is named 'Pmup'; did you mean 'plant::Pump'?");
    sandbox.glassc("lower a.cpp --only opne").refuses("did you mean 'plant::Pump::open'?");
}

fn other_encodings_name_the_flag(sandbox: &Sandbox) {
    sandbox.write("a.cpp", b"struct A {}; // \xb6\xd4\xcf\xf3");
    for view in ["lower", "layout", "explain"] {
        sandbox.glassc(&format!("{view} a.cpp")).succeeds().says("-finput-charset=GBK");
        sandbox.glassc(&format!("{view} a.cpp -finput-charset=GBK")).is_quiet();
    }
}

fn page_escapes_markup(sandbox: &Sandbox) {
    sandbox.write("a.cpp", "struct img {}; template <class> struct Box {}; Box<img> box; int main() {} // </script>");
    for command in ["explain --run a.cpp", "layout a.cpp --format svg"] {
        let markup = sandbox.glassc(command).is_quiet().text();
        assert!(markup.contains("Box&lt;img&gt;") && !markup.contains("<img") && !markup.contains("// </script>"));
    }
}

fn page_has_a_limit(sandbox: &Sandbox) {
    for (count, is_cut) in [(200, false), (201, true)] {
        sandbox.write("a.cpp", (0..count).map(|number| format!("struct C{number} {{}};")).collect::<String>());
        assert_eq!(sandbox.glassc("explain a.cpp").is_quiet().text().contains("Only the first 200 classes"), is_cut);
    }
}
