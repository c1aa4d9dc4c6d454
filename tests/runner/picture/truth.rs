//! The recorded picture against what the program itself prints, at every step.
//!
//! The generated programs end each line with calls of witness.h, whose claims the next step must bear out.

use fastrand::Rng;
use libtest_mimic::Trial;

use super::replay::{Cell, Picture, Recording};
use crate::hierarchies::generate::{COVARIANT, Field, Hierarchy, Oracle, RESULTS};
use crate::support::{Sandbox, keep, seeded_trials};

pub fn trials() -> Vec<Trial> {
    let hierarchies = seeded_trials("picture/hierarchies", 44..56, 4, |seeds, sandbox| {
        hold_to_claims(sandbox, "", &format!("picture-hierarchies-{}.cpp", seeds[0]), &hierarchies(seeds));
    });
    let containers = seeded_trials("picture/containers", 0..4, 1, |seeds, sandbox| {
        let flags = ["", "-stdlib=libstdc++", "-O2"][seeds[0] as usize % 3];
        hold_to_claims(sandbox, flags, &format!("picture-containers-{}.cpp", seeds[0]), &containers(seeds[0]));
    });
    hierarchies.into_iter().chain(containers).collect()
}

fn hold_to_claims(sandbox: &Sandbox, flags: &str, name: &str, source: &str) {
    sandbox.write("witness.h", include_str!("witness.h"));
    let (recording, mut count) = (Recording::of(sandbox, flags, source), 0);
    recording.play(|step, picture, printed| {
        assert!(!["fault", "crash", "cut"].iter().any(|kind| step["event"] == *kind), "{}: {step}", keep(name, source));
        for claim in printed.lines() {
            let words: Vec<_> = claim.split('|').collect();
            let (truth, shown) = (words[words.len() - 1], shown_for(picture, &words));
            assert!(shown == truth, "{}:{}: the picture has '{shown}' for {claim}", keep(name, source), step["line"]);
            count += 1;
        }
    });
    assert!(
        recording.status == 0 && count > 0,
        "{} made {count} claims, and gave {}",
        keep(name, source),
        recording.status
    );
}

/// What the picture has in place of a claim's last word.
fn shown_for(picture: &Picture, claim: &[&str]) -> String {
    let address = |word: &str| word.parse::<u64>().expect("it is an address");
    match *claim {
        ["variable", name, _] => picture.find(name).summary(),
        ["member", object, ty, name, _] => {
            picture.object(address(object), ty).part(name).map(Cell::summary).unwrap_or_default()
        }
        ["state", object, ty, _] => picture.object(address(object), ty).text("state").to_owned(),
        ["pointer", name, object, _] => {
            let target = picture.find(name).to().filter(|target| target.number("address") == Some(address(object)));
            target.map_or("", |target| target.text("type")).to_owned()
        }
        ["vptr", object, _] => {
            // A class shares its vptr with a virtual primary base, which may be raw or destroyed.
            let mut vptrs =
                picture.cells().filter(|it| it.text("kind") == "vptr" && it.number("address") == Some(address(object)));
            // One that points just past its table has an arrow to the whole.
            let slot =
                |to: Cell| Some(to.number("address")? + if to.text("kind") == "slot" { 0 } else { to.number("size")? });
            vptrs.find_map(Cell::to).and_then(slot).unwrap_or(0).to_string()
        }
        _ => panic!("{claim:?} is no claim"),
    }
}

fn hierarchies(seeds: &[u64]) -> String {
    let mut text = format!("#include <vector>\n#include \"witness.h\"\n{RESULTS}int next;\n");
    for &seed in seeds {
        let hierarchy = Hierarchy::new(seed, Oracle::Gxx);
        let classes = 0..hierarchy.classes.len();
        text += &format!("namespace s{seed} {{\n");
        text.extend(classes.clone().map(|class| witnessed_class(&hierarchy, seed, class)));
        let uses: String =
            classes.filter(|&it| !hierarchy.is_abstract(it)).map(|it| uses_of(&hierarchy, seed, it)).collect();
        text += &format!("void run() {{\n{uses}}}\n}}\n");
    }
    text + &format!("int main() {{\n{}}}\n", seeds.iter().map(|seed| format!("s{seed}::run();\n")).collect::<String>())
}

/// Its `fill` gives its own members and those of its bases new values, and testifies to each.
fn witnessed_class(hierarchy: &Hierarchy, seed: u64, index: usize) -> String {
    let (class, ty) = (&hierarchy.classes[index], format!("\"s{seed}::C{index}\""));
    let vptr =
        if hierarchy.is_polymorphic(index) || hierarchy.has_virtual_bases(index) { "witness::vptr(this);" } else { "" };
    let mut fill = format!("{vptr}\n");
    for (position, field) in class.fields.iter().enumerate() {
        let name = format!("m{index}_{position}");
        let (store, copy) = match *field {
            Field::Scalar(_) | Field::Aligned(_) => {
                (format!("{name} = 'a' + next++ % 26;"), format!("auto seen = {name};"))
            }
            Field::Bits { is_named: true, .. } => (format!("{name} = next++ * -7;"), format!("auto seen = {name};")),
            Field::Array(ty, length) => (
                (0..length).map(|at| format!("{name}[{at}] = 'A' + next++ % 26;")).collect(),
                format!("{ty} seen[{length}]; __builtin_memcpy(seen, {name}, sizeof seen);"),
            ),
            Field::Object { .. } | Field::Objects(_) => {
                fill += &format!("{name}{}.fill();\n", if matches!(field, Field::Objects(_)) { "[1]" } else { "" });
                continue;
            }
            Field::Bits { .. } | Field::DataPointer(_) | Field::FunctionPointer(_) => continue,
        };
        fill += &format!("{{ {store} {copy} witness::member(this, {ty}, \"{name}\", seen); }}\n");
    }
    for base in class.bases.iter().filter(|base| hierarchy.unique_base(index, base.class).is_some()) {
        fill += &format!("static_cast<s{seed}::C{}*>(this)->fill();\n", base.class);
    }
    let mut members = format!("void fill() {{\n{fill}}}\n");
    if !class.is_plain {
        members += &format!("C{index}() {{\nwitness::state(this, {ty}, \"building\"); {vptr}\nfill();\n}}\n");
    }
    if !class.is_plain || class.has_virtual_destructor {
        let sharing = if class.has_virtual_destructor { "virtual " } else { "" };
        members += &format!("{sharing}~C{index}() {{\nwitness::state(this, {ty}, \"destroying\"); {vptr}\n}}\n");
    }
    let body = |index| if index == COVARIANT { " { return nullptr; }" } else { " {}" }.to_owned();
    hierarchy.definition(seed, index, &members, |function| body(function.index))
}

/// An object in each kind of storage, and a pointer to each base that it has once.
fn uses_of(hierarchy: &Hierarchy, seed: u64, index: usize) -> String {
    let (name, ty) = (format!("C{index}"), format!("\"s{seed}::C{index}\""));
    let (make, end) = match (seed as usize + index) % 4 {
        0 => (format!("{name} object;"), ""),
        1 => (format!("{name}& object = *new {name};"), "delete &object;"),
        2 => (format!("static {name} object;"), ""),
        _ => (format!("std::vector<{name}> list(1);\n{name}& object = list[0];"), ""),
    };
    let mut text = format!("{{\n{make}\nobject.fill();\nwitness::state(&object, {ty}, \"\");\n");
    for base in
        (0..index).filter(|&base| hierarchy.unique_base(index, base).is_some() && hierarchy.is_public_base(index, base))
    {
        text +=
            &format!("C{base}* as{base} = &object; witness::pointer(\"as{base}\", as{base}, \"s{seed}::C{base}\");\n");
    }
    text + "next++;\n" + end + "\n}\n"
}

/// Each type of variable, with what can be done to the variables `A` and `B` of that type with the number `N`.
const VARIABLES: &[(&str, &[&str])] = &[
    ("int", &["A = N;", "A -= B;"]),
    ("std::string", &["A += \"word N \";", "A = B;", "A = std::move(B); B.clear();", "A.resize(A.size() / 2);"]),
    (
        "std::vector<int>",
        &[
            "A.push_back(N);",
            "A.insert(A.begin(), 3, N);",
            "A.swap(B);",
            "if (A.size()) A.pop_back();",
            "A.shrink_to_fit();",
        ],
    ),
    (
        "std::vector<std::string>",
        &["A.push_back(std::string(N % 30, 'x'));", "A = B;", "if (A.size()) A.erase(A.begin());"],
    ),
    (
        "std::vector<std::vector<int>>",
        &["A.emplace_back(N % 3, N);", "if (A.size()) A[0].push_back(N);", "A = std::move(B); B.clear();"],
    ),
    ("std::deque<long>", &["A.push_back(N);", "A.push_front(N);", "if (A.size()) A.pop_front();", "A.resize(70, N);"]),
    ("std::list<int>", &["A.push_back(N);", "A.splice(A.begin(), B);", "A.sort();", "if (A.size()) A.pop_front();"]),
    ("std::forward_list<std::string>", &["A.push_front(\"N\");", "A.reverse();", "A.swap(B);"]),
    ("std::set<int>", &["A.insert({N, -N, 2 * N});", "if (A.size()) A.erase(A.begin());", "A.merge(B);"]),
    ("std::map<std::string, int>", &["A[\"key N\"] = N;", "A = B;", "if (A.size()) A.begin()->second = N;"]),
    ("std::unordered_map<int, std::string>", &["A[N] = \"a value that is long, N\";", "A.rehash(N);", "A.swap(B);"]),
    ("std::optional<std::string>", &["A = \"N\";", "A.reset();", "A = B;"]),
    ("std::variant<char, std::string>", &["A = 'v';", "A = \"the alternative N, at length\";"]),
    ("std::tuple<short, std::string>", &["A = {N, \"N\"};", "A.swap(B);"]),
    ("std::unique_ptr<int>", &["A = std::make_unique<int>(N);", "A = std::move(B);", "A.reset();"]),
    (
        "std::shared_ptr<Node>",
        &["A = std::make_shared<Node>();", "A.reset(new Node{N, nullptr});", "A = B;", "A = nullptr;"],
    ),
    ("Node", &["A.number = N;", "A.next = &B;", "A = B;", "A.next = nullptr;"]),
];

/// Random operations on two variables of each type, and after each the values of both.
fn containers(seed: u64) -> String {
    let headers = ["deque", "forward_list", "list", "map", "set", "unordered_map", "vector"];
    let mut text: String = headers.map(|header| format!("#include <{header}>\n")).concat();
    text += "#include \"witness.h\"\nstruct Node { int number; Node* next; };\nint main() {\n";
    for (index, (ty, _)) in VARIABLES.iter().enumerate() {
        let value = if ty.contains("variant") { "{'a'}" } else { "{}" };
        text += &format!("{ty} a{index}{value}, b{index}{value};\n");
    }
    let mut random = Rng::with_seed(seed);
    for _ in 0..150 {
        let index = random.usize(..VARIABLES.len());
        let (mut names, operations) = ([format!("a{index}"), format!("b{index}")], VARIABLES[index].1);
        random.shuffle(&mut names);
        let operation = operations[random.usize(..operations.len())].replace("Node", "node");
        let operation =
            operation.replace('A', &names[0]).replace('B', &names[1]).replace('N', &random.u32(1..100).to_string());
        let claims: String = names.iter().map(|name| format!(" witness::variable(\"{name}\", {name});")).collect();
        text += &format!("{}\n{claims}\n", operation.replace("node", "Node"));
    }
    text + "}\n"
}
