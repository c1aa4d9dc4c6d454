//! A whole project: its build beside clang's, and its views beside its build and at ten times its size.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use serde_json::{Value, json};

use crate::generate;
use crate::table::Table;
use crate::workshop::{Result, Workshop};

const SOURCES: usize = 30;
const VIEWS: [&str; 3] = ["layout", "lower", "explain"];
/// These make a compiler write into the project's own build folder. Those of the first kind have a value.
const OUTPUT_FLAGS: [&[&str]; 2] = [&["-o", "-MF", "-MT", "-MQ"], &["-MD", "-MMD"]];

/// Measures the projects in those build folders, or else a generated one. Each is compiled once.
pub fn builds(workshop: &Workshop, folders: &[PathBuf]) -> Result<()> {
    let mut table = Table::new("Processor time to compile a project", &["glassc s", "clang s", "faster by"]);
    let mut databases = folders.iter().map(|folder| database_in(folder)).collect::<Result<Vec<_>>>()?;
    if databases.is_empty() {
        databases.push(generated(workshop, SOURCES)?);
    }
    for database in databases {
        let mut entries = entries(&database)?;
        entries.retain(|entry| workshop.wants(&entry.file.to_string_lossy()));
        let seconds = |compiler| workshop.processor_time(&build(workshop, compiler, &entries)?);
        let times @ [ours, clang] = [seconds(workshop.binary())?, seconds(workshop.clang_binary())?];
        table.row(&format!("{} sources of {}", entries.len(), database.display()), &times, clang / ours);
    }
    Ok(())
}

/// Takes the same projects.
pub fn views(workshop: &Workshop, folders: &[PathBuf]) -> Result<()> {
    if folders.is_empty() {
        let [small, large] = [SOURCES, SOURCES * 10].map(|count| generated(workshop, count));
        return measure(workshop, "a generated project", &small?, &large?);
    }
    folders.iter().try_for_each(|folder| {
        let database = database_in(folder)?;
        measure(workshop, &folder.display().to_string(), &database, &tenfold(workshop, &database)?)
    })
}

fn database_in(folder: &Path) -> Result<PathBuf> {
    let database = folder.join("compile_commands.json");
    Ok(database.canonicalize().map_err(|error| format!("{}: {error}", database.display()))?)
}

fn measure(workshop: &Workshop, name: &str, small: &Path, large: &Path) -> Result<()> {
    let entries = entries(small)?;
    let [layout, lower, explain] = VIEWS.map(|view| workshop.glassc_on_project(view, small));
    let [times @ .., build] = workshop.race([layout, lower, explain, build(workshop, workshop.binary(), &entries)?])?;
    let title = format!("The views of {name}, with {} sources", entries.len());
    let mut table = Table::new(&title, &["view ms", "build ms", "of a build"]);
    for (view, time) in VIEWS.into_iter().zip(times) {
        table.row(&format!("{view} -p"), &[time, build], time / build);
    }
    let mut table = Table::new("Ten times the sources, in one run", &["1x", "10x", "more by"]);
    for (view, time) in VIEWS.into_iter().zip(times).filter(|(view, _)| workshop.wants(view)) {
        let memory = workshop.peak_memory(&workshop.glassc_on_project(view, small))?;
        let start = Instant::now();
        let more_memory = workshop.peak_memory(&workshop.glassc_on_project(view, large))?;
        let more_time = start.elapsed().as_secs_f64() * 1000.0;
        table.row(&format!("{view} -p, milliseconds"), &[time, more_time], more_time / time);
        table.row(&format!("{view} -p, megabytes"), &[memory, more_memory], more_memory / memory);
    }
    Ok(())
}

/// One source of a compilation database.
struct Entry {
    directory: PathBuf,
    file: PathBuf,
    command: String,
}

fn entries(database: &Path) -> Result<Vec<Entry>> {
    let entry = |entry: &Value| {
        let directory = database.parent()?.join(entry["directory"].as_str()?);
        let file = directory.join(entry["file"].as_str()?);
        Some(Entry { directory, file, command: entry["command"].as_str()?.to_owned() })
    };
    let all: Vec<Value> = serde_json::from_slice(&std::fs::read(database)?)?;
    let all: Option<Vec<_>> = all.iter().map(entry).collect();
    let mut all = all.ok_or("each entry needs a directory, a file and a command, as CMake writes them")?;
    all.retain(|entry| entry.file.extension().is_some_and(|extension| extension != "c"));
    Ok(all)
}

/// Compiles each source by its own command with this compiler in the place of its own, one on each core. Nothing is linked.
fn build(workshop: &Workshop, compiler: &Path, entries: &[Entry]) -> Result<Command> {
    let mut jobs = String::new();
    for (number, entry) in entries.iter().enumerate() {
        let (mut words, mut kept) = (entry.command.split(' ').filter(|word| !word.is_empty()).skip(1), Vec::new());
        while let Some(word) = words.next() {
            if OUTPUT_FLAGS[0].contains(&word) {
                words.next();
            } else if !OUTPUT_FLAGS[1].contains(&word) {
                kept.push(word);
            }
        }
        let (directory, object) = (quoted(&entry.directory), quoted(&workshop.path(&format!("{number}.o"))));
        jobs += &format!("cd {directory} && exec {} {} -w -o {object}\0", quoted(compiler), kept.join(" "));
    }
    let mut command = workshop.command("xargs");
    command.arg(format!("-P{}", std::thread::available_parallelism()?));
    command.arg("-a").arg(workshop.write("jobs", &jobs)?).args(["-0", "-n1", "sh", "-c"]);
    Ok(command)
}

fn quoted(path: &Path) -> String {
    format!("'{}'", path.to_string_lossy().replace('\'', r"'\''"))
}

/// A database in which ten sources include each of the project's.
fn tenfold(workshop: &Workshop, database: &Path) -> Result<PathBuf> {
    let mut copies = Vec::new();
    for (number, entry) in entries(database)?.iter().flat_map(|entry| [entry; 10]).enumerate() {
        let file =
            workshop.write(&format!("copy-{number}.cpp"), &format!("#include \"{}\"\n", entry.file.display()))?;
        copies.push(json!({"directory": entry.directory, "file": file, "command": entry.command}));
    }
    workshop.write("tenfold.json", &Value::from(copies).to_string())
}

/// Gives the project's compilation database.
fn generated(workshop: &Workshop, count: usize) -> Result<PathBuf> {
    let folder = format!("project-{count}");
    std::fs::create_dir_all(workshop.path(&folder))?;
    let mut entries = Vec::new();
    for (name, text) in generate::project(count) {
        workshop.write(&format!("{folder}/{name}"), &text)?;
        if name.ends_with(".cpp") {
            entries.push(json!({"directory": ".", "file": name, "command": format!("c++ -c {name}")}));
        }
    }
    workshop.write(&format!("{folder}/compile_commands.json"), &Value::from(entries).to_string())
}
